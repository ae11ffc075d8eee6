// Package phrase cuts French and English sentences into tokens, for the small
// grammars with which the two agents read a request without a model.
package phrase

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Fold returns text in lower case and without accents, with one kind of
// hyphen and of apostrophe, so that two spellings can be compared.
func Fold(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(text)
	}
	folded := strings.Map(func(r rune) rune {
		switch {
		case unicode.In(r, unicode.Mn, unicode.Cf):
			return -1
		case r == '‐' || r == '‑' || r == '–' || r == '—' || r == '−':
			return '-'
		case r == '’' || r == 'ʼ':
			return '\''
		case r == '×':
			return 'x'
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
	return strings.ReplaceAll(folded, "œ", "oe")
}

// Terms returns the words of a label in order: folded, singular and without
// articles. A size gives its parts and itself, so that "6x20" is "6 x 20" and
// is not "20 x 6".
func Terms(text string) []string {
	folded := []rune(strings.ReplaceAll(Fold(text), " x ", " × "))
	digitAt := func(i int) bool { return i >= 0 && i < len(folded) && unicode.IsDigit(folded[i]) }
	var spaced strings.Builder
	for i, r := range folded {
		switch inNumber := digitAt(i-1) && digitAt(i+1); {
		case inNumber && (r == ',' || r == '.'):
			spaced.WriteByte('.')
		case r == '×' || inNumber && r == 'x':
			spaced.WriteString(" x ")
		case unicode.IsLetter(r) || unicode.IsDigit(r) || inNumber && r == '/':
			spaced.WriteRune(r)
		default:
			spaced.WriteByte(' ')
		}
	}
	words := strings.Fields(spaced.String())
	terms := make([]string, 0, len(words))
	for i, word := range words {
		switch last := word[len(word)-1]; {
		case word == "x" && i > 0 && i+1 < len(words) && hasDigit(words[i-1]) && hasDigit(words[i+1]):
			terms = append(terms, words[i-1]+"x"+words[i+1])
		case isLink(word):
		case len(word) > 3 && (last == 's' || last == 'x') && !hasDigit(word):
			terms = append(terms, word[:len(word)-1])
		default:
			terms = append(terms, word)
		}
	}
	return terms
}

// Keywords returns the Terms of text, sorted, each once.
func Keywords(text string) []string {
	terms := Terms(text)
	slices.Sort(terms)
	return slices.Compact(terms)
}

func hasDigit(word string) bool { return strings.ContainsAny(word, "0123456789") }

func isLink(word string) bool {
	switch word {
	case "de", "du", "des", "d", "le", "la", "les", "en", "x", "the", "of":
		return true
	}
	return false
}
