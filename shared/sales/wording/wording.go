// Package wording holds what the sales agents and the PDF say, in French and in
// English. Each language has a message catalogue, fr.json or en.json, which maps
// a key to a format.
package wording

import (
	"embed"
	"encoding/json"
	"errors"
	"strconv"
	"sync"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	messages "golang.org/x/text/message/catalog"

	"example.com/comptoir/shared/sales/catalog"
	"example.com/comptoir/shared/sales/phrase"
	"example.com/comptoir/shared/sales/trade"
)

//go:embed fr.json en.json
var files embed.FS

// A catalogue is read on first use, so that a function that never speaks the
// language does not pay for it at start.
var (
	french  = sync.OnceValue(func() Printer { return load(language.French) })
	english = sync.OnceValue(func() Printer { return load(language.English) })
)

// load panics on a broken catalogue, which this package's tests rule out.
func load(tag language.Tag) Printer {
	content, err := files.ReadFile(tag.String() + ".json")
	if err != nil {
		panic(err)
	}
	var formats map[string]string
	if err := json.Unmarshal(content, &formats); err != nil {
		panic(err)
	}
	builder := messages.NewBuilder()
	for key, format := range formats {
		if err := builder.SetString(tag, key, format); err != nil {
			panic(err)
		}
	}
	return Printer{message.NewPrinter(tag, message.Catalog(builder))}
}

// Printer words messages in one language. It is safe for concurrent use.
type Printer struct{ printer *message.Printer }

// In returns the printer of a language. Any but English gives French.
func In(spoken phrase.Language) Printer {
	if spoken == phrase.English {
		return english()
	}
	return french()
}

// Say words the message that has a key. Formats take every argument with %s.
// Whole numbers are not grouped, so that they can be copied into a request.
func (p Printer) Say(key string, args ...any) string {
	spelt := make([]any, len(args))
	for i, arg := range args {
		switch number := arg.(type) {
		case int:
			spelt[i] = strconv.Itoa(number)
		case int64:
			spelt[i] = strconv.FormatInt(number, 10)
		default:
			spelt[i] = arg
		}
	}
	return p.printer.Sprintf(key, spelt...)
}

// Date spells a day.
func (p Printer) Date(day time.Time) string { return day.Format(p.Say("format.date")) }

// Offer says what is available of an item, and at what price.
func (p Printer) Offer(offer *catalog.Offer) string {
	breaks := ""
	for _, b := range offer.Breaks {
		breaks += p.Say("offer.break", trade.Price(b.UnitPrice), b.From)
	}
	name := Name(offer.Reference, offer.Label)
	return p.Say("offer.summary", name, offer.Available, trade.Price(offer.UnitPrice), breaks, offer.VATRate)
}

// LinesQuestion asks for what an error of catalog.CheckLines found missing. It
// reports false for any other error.
func (p Printer) LinesQuestion(err error) (string, bool) {
	if unnamed, ok := errors.AsType[*catalog.UnnamedLineError](err); ok {
		return p.Say("lines.unnamed", unnamed.Line+1), true
	}
	if errors.Is(err, catalog.ErrLineCount) {
		return p.Say("lines.count", catalog.MaxLines), true
	}
	return "", false
}

// Name returns a reference with its label, if it has one.
func Name(reference, label string) string {
	if label == "" {
		return reference
	}
	return reference + " (" + label + ")"
}
