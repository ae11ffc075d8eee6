package screen

import (
	"regexp"
	"strings"
	"sync"
)

var markerPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[REDACTED [A-Z ]+\]`) })

// CountMarkers adds to r the kinds of value whose markers stand in t. A text that
// was screened once and comes back, as from a corrected form, still held them.
func (r *Report) CountMarkers(t Text) {
	if !t.HasMarker() {
		return
	}
	for k := ssn; k < kindCount; k++ {
		if strings.Contains(t.s, k.marker()) {
			r.add(1 << k)
		}
	}
}

// WithoutMarkers returns the text with a space in place of each marker.
func (t Text) WithoutMarkers() string {
	if !t.HasMarker() {
		return t.s
	}
	return markerPattern().ReplaceAllString(t.s, " ")
}

// Markers counts the markers in the text.
func (t Text) Markers() int { return strings.Count(t.s, markerPrefix) }

// MayComeFrom reports whether screening raw could have given t, with this vocabulary
// or another: they are equal, but that t may have a marker where raw has a value.
func (t Text) MayComeFrom(raw string) bool {
	raw = clean(raw)
	if t.s == raw || !t.HasMarker() {
		return t.s == raw
	}
	var pattern strings.Builder
	done := 0
	for _, at := range markerPattern().FindAllStringIndex(t.s, -1) {
		pattern.WriteString(regexp.QuoteMeta(t.s[done:at[0]]))
		pattern.WriteString(`(?:` + markerPattern().String() + `|` + hiddenBy(t.s[at[0]:at[1]]) + `)`)
		done = at[1]
	}
	pattern.WriteString(regexp.QuoteMeta(t.s[done:]))
	// A pattern that is too large to compile matches nothing.
	matched, _ := regexp.MatchString(`^`+pattern.String()+`$`, raw)
	return matched
}

// hiddenBy returns a pattern for what a marker can stand for.
func hiddenBy(marker string) string {
	const word, groups, fewWords = `\S*`, `(?:\s[^\s\p{Ll}]*)*`, `(?:\s+\S+){0,5}`
	switch marker {
	case secret.marker():
		return `.+` // A passphrase can be any words.
	case birthDate.marker(), identityNumber.marker():
		return word + fewWords + `\s?` + word + `\pN` + word + `(?:\s\pL)?` // 3rd of March 1984, qq 12 34 56 c
	}
	// A number has a digit, and no word in lower case after a space.
	return word + groups + `\pN` + word + groups
}
