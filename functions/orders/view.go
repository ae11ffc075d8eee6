package orders

import (
	"time"

	"example.com/comptoir/shared/sales"
	"example.com/comptoir/shared/sales/order"
	"example.com/comptoir/shared/sales/quote"
	"example.com/comptoir/shared/sales/trade"
)

// data is the data part of a reply.
type data struct {
	Quote  *Quote   `json:"quote"`
	Order  *Order   `json:"order,omitempty"`
	Orders []*Order `json:"orders,omitzero"`
	// Unreadable has the numbers of the orders that a list had to leave out.
	Unreadable []string         `json:"unreadable,omitempty"`
	Shortages  []trade.Shortage `json:"shortages"`
	// Suggestions are the references that a question offers.
	Suggestions []string `json:"suggestions,omitempty"`
	Tools       []string `json:"tools"`
}

func newData(used tools) data { return data{Shortages: []trade.Shortage{}, Tools: used} }

// Quote is a quote as a caller sees it.
type Quote struct {
	ID       string `json:"id"`
	Currency string `json:"currency"`
	IssuedOn string `json:"issued_on"`
	// ValidUntil is the last day on which the quote can be accepted.
	ValidUntil string `json:"valid_until"`
	Customer   string `json:"customer,omitempty"`
	Amounts
}

// Order is an order as a caller sees it, at the quoted prices.
type Order struct {
	ID       string       `json:"id"`
	QuoteID  string       `json:"quote_id"`
	Status   order.Status `json:"status"`
	PlacedAt time.Time    `json:"placed_at"`
	Currency string       `json:"currency"`
	Customer string       `json:"customer,omitempty"`
	Amounts
}

// Amounts are the lines and totals that a quote and its order share. They are
// text, so that no client reads one as a float.
type Amounts struct {
	Lines    []Line `json:"lines"`
	VAT      []VAT  `json:"vat"`
	TotalHT  string `json:"total_ht"`
	TotalTVA string `json:"total_tva"`
	TotalTTC string `json:"total_ttc"`
}

// Line is one item of a quote.
type Line struct {
	Reference string `json:"reference"`
	Label     string `json:"label,omitempty"`
	Quantity  int64  `json:"quantity"`
	UnitPrice string `json:"unit_price"`
	VATRate   string `json:"vat_rate"`
	TotalHT   string `json:"total_ht"`
}

// VAT is the tax at one rate.
type VAT struct {
	Rate   string `json:"rate"`
	Base   string `json:"base"`
	Amount string `json:"amount"`
}

func showQuote(q *quote.Quote) *Quote {
	return &Quote{
		ID:         q.Number,
		Currency:   q.Gross.Currency,
		IssuedOn:   q.IssuedOn.Format(time.DateOnly),
		ValidUntil: q.ValidUntil.Format(time.DateOnly),
		Customer:   q.Customer,
		Amounts:    showAmounts(q.Amounts),
	}
}

// showOrder returns nil if the sale has no order.
func showOrder(sale *sales.Sale) *Order {
	if !sale.Order.Exists() {
		return nil
	}
	return &Order{
		ID:       quote.OrderNumber(sale.Quote.Number),
		QuoteID:  sale.Quote.Number,
		Status:   sale.Order.Status,
		PlacedAt: sale.Order.PlacedAt,
		Currency: sale.Quote.Gross.Currency,
		Customer: sale.Quote.Customer,
		Amounts:  showAmounts(sale.Quote.Amounts),
	}
}

func showAmounts(amounts quote.Amounts) Amounts {
	shown := Amounts{TotalHT: amounts.Net.Plain(), TotalTVA: amounts.Tax.Plain(), TotalTTC: amounts.Gross.Plain()}
	for _, line := range amounts.Lines {
		shown.Lines = append(shown.Lines, Line{
			Reference: line.Reference,
			Label:     line.Label,
			Quantity:  line.Quantity,
			UnitPrice: trade.Price(line.UnitPrice),
			VATRate:   line.VATRate.String(),
			TotalHT:   line.Net.Plain(),
		})
	}
	for _, vat := range amounts.VAT {
		shown.VAT = append(shown.VAT, VAT{Rate: vat.Rate.String(), Base: vat.Base.Plain(), Amount: vat.Tax.Plain()})
	}
	return shown
}
