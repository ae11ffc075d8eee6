package policy

import (
	"cmp"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Person returns one spelling for all the names and numbers of one person.
func (p *Policy) Person(name string) string {
	name = Address(name)
	if person, ok := p.people[name]; ok {
		return person
	}
	return name
}

// Claimant is Person for the rules that limit someone. It also sees through
// respellings such as "ann+2@example.com (Ann)", so it must never grant anything.
// Names that the policy lists as two people stay two.
func (p *Policy) Claimant(name string) string {
	name = Address(name)
	if person, ok := p.people[name]; ok {
		return person
	}
	name = likeness(name)
	return cmp.Or(p.lookalikes[name], name)
}

// Mentions reports whether text is a Claimant's name or holds their address.
func (p *Policy) Mentions(text, person string) bool {
	person = p.Claimant(person)
	for address := range mailboxes(Normal(text)) {
		if p.Claimant(address) == person {
			return true
		}
	}
	return text != "" && p.Claimant(text) == person
}

// likeness returns the first address in a Normal name, or else its Gist.
func likeness(name string) string {
	for address := range mailboxes(name) {
		return address
	}
	return Gist(name)
}

// mailboxes yields each address in text, without its accents or "+tag".
func mailboxes(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range strings.FieldsFuncSeq(unaccented(text), aroundAddress) {
			word = strings.Trim(word, ".'!?")
			user, domain, _ := strings.Cut(word, "@")
			if untagged, _, tagged := strings.Cut(user, "+"); tagged && untagged != "" {
				word = untagged + "@" + domain
			}
			if user != "" && domain != "" && !yield(word) {
				return
			}
		}
	}
}

func aroundAddress(r rune) bool {
	switch r {
	case ' ', '<', '>', '(', ')', '[', ']', '"', ',', ';', ':':
		return true
	}
	return false
}

// Gist is Normal without accents, spaces or punctuation. Two numbers stay apart,
// so that "1.5" is not "15".
func Gist(text string) string {
	text = Normal(text)
	var (
		gist  strings.Builder
		last  rune
		apart bool
	)
	gist.Grow(len(text))
	for _, r := range unaccented(text) {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && (r < utf8.RuneSelf || !unicode.IsMark(r)) {
			apart = true
			continue
		}
		if apart && unicode.IsDigit(last) && unicode.IsDigit(r) {
			gist.WriteByte(' ')
		}
		gist.WriteRune(r)
		last, apart = r, false
	}
	return cmp.Or(gist.String(), text)
}

// unaccented keeps the marks of scripts in which they are vowels.
func unaccented(text string) string {
	if isPlain(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036f' {
			return -1
		}
		return r
	}, norm.NFD.String(text))
}

// Address is Normal, and also reads "Ann <ann@example.com>" as the address.
func Address(name string) string {
	if _, address, found := strings.Cut(name, "<"); found {
		if address, _, closed := strings.Cut(address, ">"); closed && strings.Contains(address, "@") {
			name = address
		}
	}
	return strings.TrimPrefix(Normal(name), "mailto:")
}

// Normal returns text without the differences that a reader would not call
// one: letter case, spacing, invisible characters and compatibility forms.
func Normal(text string) string {
	if isPlain(text) {
		return strings.ToLower(text)
	}
	visible := strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, norm.NFKC.String(text))
	return strings.Join(strings.Fields(visible), " ")
}

// isPlain reports whether text is ASCII words with single spaces between them.
func isPlain(text string) bool {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || (c == ' ' && (i == 0 || i == len(text)-1 || text[i-1] == ' ')) {
			return false
		}
	}
	return true
}
