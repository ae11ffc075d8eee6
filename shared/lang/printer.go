package lang

import (
	"fmt"
	"strconv"
	"strings"

	"example.com/comptoir/shared/money"
)

// Printer writes a catalogue's messages in one language. The zero Printer writes English.
type Printer struct {
	Language
	catalogue *Catalogue
}

// In returns the printer for a language.
func (c *Catalogue) In(l Language) Printer { return Printer{l, c} }

// Text writes a message, in English if the catalogue lacks it. A money.Amount
// among the arguments is written in the language too. A verb that has no argument
// stays as it is, for a script to fill in.
func (p Printer) Text(english string, args ...any) string {
	return p.formatOf(english).fill(func(v verb) string {
		if v.argument >= len(args) {
			return "%" + string(v.letter)
		}
		text := p.plain(args[v.argument])
		switch v.letter {
		case 'q':
			return p.quote(text)
		case 'v':
			return p.Translate(text)
		}
		return text
	})
}

// Plural writes the message that suits a count. The count is its first argument,
// which a form may leave out, and args follow it.
func (p Printer) Plural(n int, one, many string, args ...any) string {
	args = append([]any{p.Number(int64(n))}, args...)
	if p.isSingular(n) {
		return p.Text(one, args...)
	}
	return p.Text(many, args...)
}

func (p Printer) formatOf(english string) format {
	if p.Language == French {
		if e := p.catalogue.french().byEnglish[english]; e != nil {
			return e.french
		}
	}
	if !strings.Contains(english, "%") {
		return format{literals: []string{english}}
	}
	return parseFormat(english)
}

func (p Printer) plain(arg any) string {
	switch amount := arg.(type) {
	case money.Amount:
		return p.Amount(amount)
	case *money.Amount:
		return p.Amount(*amount)
	}
	return fmt.Sprint(arg)
}

func (l Language) quote(text string) string {
	quoted := strconv.Quote(text)
	if l != French {
		return quoted
	}
	return "«" + fixedSpace + quoted[1:len(quoted)-1] + fixedSpace + "»"
}
