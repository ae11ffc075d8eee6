package lang

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// These bound the work of matching, whatever a sentence quotes.
const (
	maxSentence = 2000
	maxSteps    = 20_000
)

// Translate translates a finished English sentence, such as a rule's error, by
// finding the format that it was made from. Where none matches whole, it returns
// the English as it stands.
//
// Never give it what a person or a model wrote: it would reword that too.
func (p Printer) Translate(english string) string {
	if p.Language != French || len(english) > maxSentence {
		return english
	}
	m := matcher{entries: p.catalogue.french(), known: map[string]string{}}
	if french := m.translate(english); french != "" {
		return french
	}
	return english
}

// matcher translates one sentence.
type matcher struct {
	*entries
	// known has the parts that were tried. One that has no translation is "".
	known map[string]string
	steps int
}

var amountPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(-?\d[\d,]*(?:\.\d+)?) ([A-Z]{3})$`)
})

// translate returns "" if nothing matches.
func (m *matcher) translate(english string) string {
	if e := m.byEnglish[english]; e != nil && len(e.french.verbs) == 0 {
		return e.french.literals[0]
	}
	if french, tried := m.known[english]; tried {
		return french
	}
	if parts := amountPattern().FindStringSubmatch(english); parts != nil {
		return French.Digits(parts[1]) + fixedSpace + parts[2]
	}
	m.known[english] = ""
	for _, e := range m.sentences {
		rest, starts := strings.CutPrefix(english, e.english.literals[0])
		if !starts {
			continue
		}
		values := map[int]string{}
		if m.match(e, 0, rest, values) {
			m.known[english] = e.french.fill(func(v verb) string { return values[v.argument] })
			break
		}
	}
	return m.known[english]
}

// match reports whether text is the entry's English from its nth verb to its end.
// It puts the French for each argument in values.
func (m *matcher) match(e *entry, n int, text string, values map[int]string) bool {
	if n == len(e.english.verbs) {
		return text == ""
	}
	v, literal := e.english.verbs[n], e.english.literals[n+1]
	shortest := 1
	if n == len(e.english.verbs)-1 {
		shortest = max(len(text)-len(literal), 1)
	}
	for end := shortest; end <= len(text) && m.steps < maxSteps; end++ {
		rest, follows := strings.CutPrefix(text[end:], literal)
		if !follows {
			continue
		}
		m.steps++
		values[v.argument] = m.value(e, v, text[:end])
		if values[v.argument] != "" && m.match(e, n+1, rest, values) {
			return true
		}
	}
	return false
}

// value returns the French for what stands at a verb, or "" if it cannot stand there.
func (m *matcher) value(e *entry, v verb, text string) string {
	switch {
	case v.letter == 'd':
		if _, err := strconv.Atoi(text); err != nil {
			return ""
		}
	case v.letter == 'q':
		plain, err := strconv.Unquote(text)
		if err != nil {
			return ""
		}
		return French.quote(plain)
	case slices.Contains(e.french.verbs, verb{'v', v.argument}):
		return m.translate(text)
	}
	return text
}
