// Package trade holds the data parts that the orders agent and the stock agent
// exchange, so that neither imports the other.
package trade

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/sales/phrase"
)

// Limits on a request.
const (
	MaxLines = 200
	// MaxItem is the length in bytes of the longest name of an item.
	MaxItem = 700
)

// Line is an item and a quantity.
type Line struct {
	// Reference may also be words of a label.
	Reference string `json:"reference"`
	// Quantity is 0 while it is not known.
	Quantity Quantity `json:"quantity,omitempty"`
}

// Quantity is a whole number of units, from 1 to phrase.MaxQuantity.
type Quantity int64

// UnmarshalJSON reads 500, 500.0, 5e2 and "500" alike. A string with a
// separator is refused, since "1.000" is a thousand to some.
func (q *Quantity) UnmarshalJSON(text []byte) error {
	digits := strings.Trim(string(text), `"`)
	var value float64 // exact for every whole number in range
	if err := json.Unmarshal([]byte(digits), &value); err != nil || value < 1 || value > phrase.MaxQuantity ||
		value != float64(int64(value)) || text[0] == '"' && strings.Contains(digits, ".") {
		return errors.New("the quantity is not a whole number in range")
	}
	*q = Quantity(value)
	return nil
}

// Lines converts what the grammar read.
func Lines(read []phrase.Line) []Line {
	lines := make([]Line, len(read))
	for i, line := range read {
		lines[i] = Line{Reference: line.Item, Quantity: Quantity(line.Quantity)}
	}
	return lines
}

// Problem says why lines cannot be looked up, or returns "".
func Problem(lines []Line, language phrase.Language) string {
	if len(lines) == 0 || len(lines) > MaxLines {
		return language.Say("Une demande compte de 1 à %d lignes. Quels articles voulez-vous ?",
			"A request has 1 to %d lines. Which items do you want?", MaxLines)
	}
	for i, line := range lines {
		if strings.TrimSpace(line.Reference) == "" || len(line.Reference) > MaxItem {
			return language.Say("Quelle est la référence de la ligne %d ?", "What is the reference of line %d?", i+1)
		}
	}
	return ""
}

// Request is the data part that the stock agent takes. With an Action it
// concerns a reservation, and without one it looks the lines up.
type Request struct {
	Lines  []Line `json:"lines,omitempty"`
	Action Action `json:"action,omitempty"`
	// Reservation is the id under which an Action happens once.
	Reservation string `json:"reservation,omitempty"`
	// Goods are what to Reserve.
	Goods    []Good          `json:"goods,omitempty"`
	Language phrase.Language `json:"language,omitempty"`
}

// Good is a quantity of an item that the catalogue named. Its reference travels
// as code points, or the screen would redact a bar code that looks like a card number.
type Good struct {
	Reference []rune `json:"reference"`
	Quantity  int64  `json:"quantity"`
}

// Readable returns the request with its goods as lines, for people to read.
func (r Request) Readable() Request {
	for _, good := range r.Goods {
		r.Lines = append(r.Lines, Line{Reference: string(good.Reference), Quantity: Quantity(good.Quantity)})
	}
	r.Goods = nil
	return r
}

// Action is something to do with a reservation.
type Action string

// The actions.
const (
	Reserve Action = "reserve"
	Release Action = "release"
	Deliver Action = "deliver"
)

// State is where a reservation stands. Only Reserved goods are held.
type State string

// The states. No reservation ever returns to Reserved from another.
const (
	Reserved  State = "reserved"
	Refused   State = "refused"
	Released  State = "released"
	Delivered State = "delivered"
)

// Answer is the data part that the stock agent gives.
type Answer struct {
	// Items has an entry for each line looked up, nil if it is not identified.
	Items []*Offer `json:"items,omitempty"`
	// Suggestions are the references that the first such line may have meant.
	Suggestions []string `json:"suggestions,omitempty"`
	State       State    `json:"state,omitempty"`
	// Shortages are why a reservation is Refused.
	Shortages []Shortage `json:"shortages,omitempty"`
	// Forbidden is true if the caller may not act on reservations.
	Forbidden bool `json:"forbidden,omitempty"`
}

// Shortage is a line that stock cannot cover.
type Shortage struct {
	Reference string `json:"reference"`
	Requested int64  `json:"requested"`
	Available int64  `json:"available"`
	UnitPrice string `json:"unit_price,omitempty"`
}

// Offer is an item as a buyer sees it. Prices are in euros before tax.
type Offer struct {
	Reference string          `json:"reference"`
	Label     string          `json:"label"`
	Available int64           `json:"available"`
	UnitPrice decimal.Decimal `json:"unit_price"`
	VATRate   decimal.Decimal `json:"vat_rate"`
	Breaks    []PriceBreak    `json:"breaks,omitempty"`
}

// PriceBreak prices every unit of a line that has at least From units.
type PriceBreak struct {
	From      int64           `json:"from"`
	UnitPrice decimal.Decimal `json:"unit_price"`
}

// PriceFor returns the unit price of a line of that many units.
func (o Offer) PriceFor(quantity int64) decimal.Decimal {
	price := o.UnitPrice
	for _, b := range o.Breaks {
		if quantity >= b.From {
			price = b.UnitPrice
		}
	}
	return price
}

// Describe says what is available, and at what price.
func (o Offer) Describe(language phrase.Language) string {
	text := language.Say("%s : %d en stock, %s € HT l'unité", "%s: %d in stock, %s € each before VAT",
		Name(o.Reference, o.Label), o.Available, Price(o.UnitPrice))
	for _, b := range o.Breaks {
		text += language.Say(", %s € à partir de %d", ", %s € from %d", Price(b.UnitPrice), b.From)
	}
	return text + language.Say(", TVA %s %%.", ", VAT %s%%.", o.VATRate)
}

// Name returns a reference with its label, if it has one.
func Name(reference, label string) string {
	if label == "" {
		return reference
	}
	return reference + " (" + label + ")"
}

// Price spells a unit price with two decimals, or with more if it has more.
func Price(price decimal.Decimal) string {
	whole, fraction, _ := strings.Cut(price.String(), ".")
	return whole + "." + fraction + "00"[min(len(fraction), 2):]
}
