package screen

import (
	"cmp"
	"slices"
	"strings"
)

// finding is a personal number or a secret, and where it is.
type finding struct {
	span
	kind kind
}

// redact replaces each personal number in a cleaned text with its marker.
//
// Taking one number out can change how its neighbour reads, so the result is
// searched again until it is stable, which is what makes screening idempotent.
// A text built to need more passes than any real one is withheld whole.
func (s *scanner) redact(name, text string) (string, kindSet) {
	const maxPasses = 6
	var kinds kindSet
	for pass := 1; ; pass++ {
		found := s.findAll(name, text)
		if len(found) == 0 {
			return text, kinds
		}
		if pass == maxPasses {
			return found[0].kind.marker(), kinds | 1<<found[0].kind
		}
		var out strings.Builder
		out.Grow(len(text))
		done := int32(0)
		for _, f := range found {
			if f.start >= done {
				out.WriteString(text[done:f.start])
				out.WriteString(f.kind.marker())
				kinds |= 1 << f.kind
			}
			done = max(done, f.end)
		}
		text = out.String() + text[done:]
	}
}

// findAll returns the personal numbers in text, written out or encoded, by position.
func (s *scanner) findAll(name, text string) []finding {
	found := s.findWritten(name, text)
	for run, plain := range encodedRuns(text) {
		if inside := s.findAll(name, plain); len(inside) > 0 {
			found = append(found, finding{run, inside[0].kind})
		}
	}
	slices.SortStableFunc(found, compareFindings)
	return found
}

// compareFindings orders findings by position. Of two in one place the first names
// the kind, so the longer goes first, and a card last: "Aadhaar card" says "card"
// too, but its own label says more.
func compareFindings(a, b finding) int {
	rank := func(f finding) int {
		if f.kind == card {
			return 1
		}
		return 0
	}
	return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.end, a.end), cmp.Compare(rank(a), rank(b)))
}

// findWritten returns what is written out in text, with name as the words before it.
func (s *scanner) findWritten(name, text string) (found []finding) {
	name = name[max(0, len(name)-longestName):]
	s.readLabels(text)
	hasNumber := mayHoldNumber(s.text)
	hasClue := s.hasClue() || strings.Contains(s.text, cardMarker)
	if name != "" && !hasNumber && !hasClue {
		s.readLabels(name)
		hasClue = s.hasClue()
	}
	if !hasNumber && !hasClue {
		return nil
	}

	prefix := int32(0)
	if name != "" {
		name = clean(name) + afterName
		prefix = int32(len(name))
		s.readLabels(name + text)
	}
	if hasNumber {
		found = s.findNumbers(prefix)
	}
	for _, value := range s.findByClues() {
		if at := s.source(value.start, value.end); at.start >= prefix {
			found = append(found, finding{span{at.start - prefix, at.end - prefix}, value.kind})
		}
	}
	return found
}

// readLabels cuts text into tokens the way that labels and numbers are read.
func (s *scanner) readLabels(text string) {
	s.fold(text)
	s.tokenise(false)
	s.findPhrases(classSet{}.others())
}

// findNumbers returns the numbers that number.go recognises after the first
// prefix bytes of the source, and counts their positions from there.
func (s *scanner) findNumbers(prefix int32) (found []finding) {
	var previous number
	for i := 0; i < len(s.tokens); i++ {
		if t := s.tokens[i]; s.source(t.start, t.end).start < prefix {
			continue
		}
		if n := s.numberAt(i, previous); n.kind != none {
			at := s.source(n.start, n.end)
			found = append(found, finding{span{max(at.start-prefix, 0), at.end - prefix}, n.kind})
			previous, i = n, n.last
		}
	}
	return found
}

const (
	longestName = 200      // how much of a field's name is read
	afterName   = " \x00 " // parts it from the value; no cleaned text holds this
)

// mayHoldNumber is the quick test that lets most fields through: a number has
// six digits, but for a passport number, which has three mixed with letters.
func mayHoldNumber(text string) bool {
	digits, mixed := 0, false
	for i := range len(text) {
		if isDigit(text[i]) {
			digits++
			mixed = mixed || i > 0 && isLetter(text[i-1])
		}
	}
	return digits >= 6 || digits >= 3 && mixed
}
