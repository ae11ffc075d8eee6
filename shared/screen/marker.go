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

// Agrees reports whether t and other could be one text, screened with two
// vocabularies: they are equal, but that one may have a marker where the other
// still has a number.
func (t Text) Agrees(other Text) bool { return t == other || t.hides(other) || other.hides(t) }

func (t Text) hides(other Text) bool {
	if !t.HasMarker() {
		return false
	}
	// A number has a digit, and no word in lower case after a space.
	const word, group = `\S*`, `(?:\s[^\s\p{Ll}]*)*`
	hidden := `(?:` + markerPattern().String() + `|` + word + group + `\pN` + word + group + `)`
	parts := markerPattern().Split(t.s, -1)
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	matched, _ := regexp.MatchString(`^`+strings.Join(parts, hidden)+`$`, other.s) // A pattern too large to compile agrees with nothing.
	return matched
}
