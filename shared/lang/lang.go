// Package lang writes for people in English or French: messages, plurals,
// numbers, amounts and dates.
//
// A message's English text is its key. A package keeps its French in a
// [Catalogue] of its own, and writes through a [Printer]:
//
//	p := catalogue.In(lang.FromHeader(r.Header.Get("Accept-Language")))
//	p.Text("Approved by %s", name)
//	p.Plural(n, "%d row", "%d rows")
//	p.Translate(err.Error())
//
// Package langtest checks a catalogue against the code that uses it.
package lang

import "golang.org/x/text/language"

// Language is one that Comptoir writes. Its value is its BCP 47 code.
// Any other value, and the empty one, writes English.
type Language string

// The languages.
const (
	English Language = "en"
	French  Language = "fr"
)

// Languages lists every Language.
var Languages = []Language{English, French}

// FromHeader returns the language that an Accept-Language header prefers.
// It is English if the header names neither, or cannot be read.
func FromHeader(header string) Language {
	// No browser sends more, and a longer header is not worth parsing.
	const maxLength = 1024
	if len(header) > maxLength {
		return English
	}
	preferred, _, _ := language.ParseAcceptLanguage(header)
	for _, tag := range preferred {
		base, _, _ := tag.Raw()
		switch found := Language(base.String()); found {
		case English, French:
			return found
		}
	}
	return English
}

// FromCode returns the language of a code such as "fr" or "fr-CA", or else English.
func FromCode(code string) Language { return FromHeader(code) }
