package sales

import (
	"time"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/outbox"
	"example.com/comptoir/shared/sales/catalog"
	"example.com/comptoir/shared/sales/order"
	"example.com/comptoir/shared/sales/quote"
)

// storedSale is a document of schema.Quotes. Format 1 has no State and no Effects.
// Any change to these types needs a new format.
type storedSale struct {
	Owner     string           `json:"owner"`
	Key       string           `json:"key"`
	State     quote.State      `json:"state"`
	Quote     storedQuote      `json:"quote"`
	Shortages []storedShortage `json:"shortages,omitempty"`
	Seller    storedSeller     `json:"seller,omitzero"`
	Language  string           `json:"language,omitempty"`
	Order     storedOrder      `json:"order,omitzero"`
	Effects   outbox.Effects   `json:"effects,omitempty"`
}

type storedQuote struct {
	Number     string       `json:"id"`
	Currency   string       `json:"currency"`
	IssuedOn   storedDay    `json:"issued_on"`
	ValidUntil storedDay    `json:"valid_until"`
	Customer   string       `json:"customer,omitempty"`
	Lines      []storedLine `json:"lines"`
	VAT        []storedVAT  `json:"vat"`
	Net        storedSum    `json:"total_ht"`
	Tax        storedSum    `json:"total_tva"`
	Gross      storedSum    `json:"total_ttc"`
}

type storedLine struct {
	Reference string          `json:"reference"`
	Label     string          `json:"label,omitempty"`
	Quantity  int64           `json:"quantity"`
	UnitPrice decimal.Decimal `json:"unit_price"`
	VATRate   decimal.Decimal `json:"vat_rate"`
	Net       storedSum       `json:"total_ht"`
}

type storedVAT struct {
	Rate decimal.Decimal `json:"rate"`
	Base storedSum       `json:"base"`
	Tax  storedSum       `json:"amount"`
}

type storedShortage struct {
	Reference string          `json:"reference"`
	Requested int64           `json:"requested"`
	Available int64           `json:"available"`
	UnitPrice decimal.Decimal `json:"unit_price,omitzero"`
}

type storedSeller struct {
	Name         string `json:"name,omitempty"`
	Address      string `json:"address,omitempty"`
	Contact      string `json:"contact,omitempty"`
	Registration string `json:"registration,omitempty"`
	VATNumber    string `json:"vat_number,omitempty"`
	Terms        string `json:"terms,omitempty"`
}

type storedOrder struct {
	Status    order.Status     `json:"status"`
	PlacedAt  time.Time        `json:"placed_at"`
	Attempt   int              `json:"attempt"`
	Shortages []storedShortage `json:"shortages,omitempty"`
}

// storedDay is a day, as "2027-01-02".
type storedDay time.Time

func (d storedDay) MarshalText() ([]byte, error) {
	return time.Time(d).AppendFormat(nil, time.DateOnly), nil
}

func (d *storedDay) UnmarshalText(text []byte) error {
	day, err := time.Parse(time.DateOnly, string(text))
	*d = storedDay(day)
	return err
}

// storedSum is an amount in the quote's currency, as "48.00".
type storedSum money.Number

func (s storedSum) MarshalText() ([]byte, error) { return []byte(money.Number(s).String()), nil }

func (s *storedSum) UnmarshalText(text []byte) error {
	value, err := money.ParseNumber(string(text))
	*s = storedSum(value)
	return err
}

func storeSale(sale *Sale) storedSale {
	q, o := &sale.Quote, sale.Order
	return storedSale{
		Owner:     q.Owner,
		Key:       q.RequestKey,
		State:     q.State,
		Quote:     storeQuote(q),
		Shortages: storeShortages(q.Shortages),
		Seller:    storedSeller(q.Seller),
		Language:  q.Language,
		Order:     storedOrder{Status: o.Status, PlacedAt: o.PlacedAt, Attempt: o.Attempt, Shortages: storeShortages(o.Shortages)},
		Effects:   sale.effects,
	}
}

func storeQuote(q *quote.Quote) storedQuote {
	sum := func(amount money.Amount) storedSum { return storedSum(amount.Value) }
	stored := storedQuote{
		Number:     q.Number,
		Currency:   q.Gross.Currency,
		IssuedOn:   storedDay(q.IssuedOn),
		ValidUntil: storedDay(q.ValidUntil),
		Customer:   q.Customer,
		Net:        sum(q.Net),
		Tax:        sum(q.Tax),
		Gross:      sum(q.Gross),
	}
	for _, line := range q.Lines {
		stored.Lines = append(stored.Lines, storedLine{
			Reference: line.Reference, Label: line.Label, Quantity: line.Quantity,
			UnitPrice: line.UnitPrice, VATRate: line.VATRate, Net: sum(line.Net),
		})
	}
	for _, vat := range q.VAT {
		stored.VAT = append(stored.VAT, storedVAT{Rate: vat.Rate, Base: sum(vat.Base), Tax: sum(vat.Tax)})
	}
	return stored
}

func storeShortages(shortages []catalog.Shortage) []storedShortage {
	var stored []storedShortage
	for _, shortage := range shortages {
		stored = append(stored, storedShortage(shortage))
	}
	return stored
}

func (s *storedSale) sale() *Sale {
	return &Sale{
		Quote: quote.Quote{
			Number:     s.Quote.Number,
			State:      s.State,
			Owner:      s.Owner,
			RequestKey: s.Key,
			Customer:   s.Quote.Customer,
			Seller:     quote.Seller(s.Seller),
			Language:   s.Language,
			IssuedOn:   time.Time(s.Quote.IssuedOn),
			ValidUntil: time.Time(s.Quote.ValidUntil),
			Amounts:    s.Quote.amounts(),
			Shortages:  loadShortages(s.Shortages),
		},
		Order: order.Order{
			Status:    s.Order.Status,
			PlacedAt:  s.Order.PlacedAt,
			Attempt:   s.Order.Attempt,
			Shortages: loadShortages(s.Order.Shortages),
		},
		effects: s.Effects,
	}
}

func (q *storedQuote) amounts() quote.Amounts {
	amount := func(sum storedSum) money.Amount { return money.Amount{Value: money.Number(sum), Currency: q.Currency} }
	amounts := quote.Amounts{Net: amount(q.Net), Tax: amount(q.Tax), Gross: amount(q.Gross)}
	for _, line := range q.Lines {
		amounts.Lines = append(amounts.Lines, quote.Line{
			Reference: line.Reference, Label: line.Label, Quantity: line.Quantity,
			UnitPrice: line.UnitPrice, VATRate: line.VATRate, Net: amount(line.Net),
		})
	}
	for _, vat := range q.VAT {
		amounts.VAT = append(amounts.VAT, quote.VAT{Rate: vat.Rate, Base: amount(vat.Base), Tax: amount(vat.Tax)})
	}
	return amounts
}

func loadShortages(stored []storedShortage) []catalog.Shortage {
	var shortages []catalog.Shortage
	for _, shortage := range stored {
		shortages = append(shortages, catalog.Shortage(shortage))
	}
	return shortages
}
