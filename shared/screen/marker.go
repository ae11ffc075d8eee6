package screen

import (
	"regexp"
	"strings"
	"sync"
)

var markerPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[REDACTED [A-Z ]+\]`) })

// CountMarkers adds to r the kinds of number whose markers stand in t. A text that
// was screened once and comes back, as from a corrected form, still held them.
func (r *Report) CountMarkers(t Text) {
	if !t.HasMarker() {
		return
	}
	for k := ssn; k <= nir; k++ {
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
// or another: they are equal, but that t may have a marker where raw has a number.
func (t Text) MayComeFrom(raw string) bool {
	raw = clean(raw)
	if t.s == raw || !t.HasMarker() {
		return t.s == raw
	}
	// A number has a digit, and no word in lower case after a space.
	const word, group = `\S*`, `(?:\s[^\s\p{Ll}]*)*`
	hidden := `(?:` + markerPattern().String() + `|` + word + group + `\pN` + word + group + `)`
	parts := markerPattern().Split(t.s, -1)
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	// A pattern that is too large to compile matches nothing.
	matched, _ := regexp.MatchString(`^`+strings.Join(parts, hidden)+`$`, raw)
	return matched
}
