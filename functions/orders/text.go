package orders

import (
	"strings"
	"time"

	"example.com/comptoir/shared/sales"
	"example.com/comptoir/shared/sales/catalog"
	"example.com/comptoir/shared/sales/order"
	"example.com/comptoir/shared/sales/quote"
	"example.com/comptoir/shared/sales/trade"
	"example.com/comptoir/shared/sales/wording"
)

// quoteText words a quote, and ends with where it stands today.
func quoteText(words wording.Printer, sale *sales.Sale, today time.Time) string {
	q := &sale.Quote
	var lines []string
	say := func(key string, args ...any) { lines = append(lines, words.Say(key, args...)) }
	if len(q.Shortages) > 0 {
		lines = append(lines, shortageText(words, q.Shortages, words.Say("quote.partial")))
	}
	if q.Customer == "" {
		say("quote.heading", q.Number, words.Date(q.ValidUntil))
	} else {
		name, _, _ := strings.Cut(q.Customer, "\n")
		say("quote.heading_for", q.Number, name, words.Date(q.ValidUntil))
	}
	for _, line := range q.Lines {
		name := wording.Name(line.Reference, line.Label)
		say("quote.line", line.Quantity, name, trade.Price(line.UnitPrice), line.Net.Plain())
	}
	say("quote.net", q.Net.Plain())
	for _, vat := range q.VAT {
		say("quote.vat", vat.Rate, vat.Tax.Plain())
	}
	say("quote.gross", q.Gross.Plain())
	switch q.StateOn(today) {
	case quote.Accepted:
		lines = append(lines, orderText(words, sale))
	case quote.Expired:
		say("quote.expired", q.Number, words.Date(q.ValidUntil))
	default:
		say("quote.how_to_order", q.Number)
	}
	return strings.Join(lines, "\n")
}

// shortageText gives a line to each shortage, and a last one to their consequence.
func shortageText(words wording.Printer, shortages []catalog.Shortage, consequence string) string {
	var lines []string
	for _, s := range shortages {
		line := words.Say("shortage.some", s.Reference, s.Available, s.Requested)
		if s.Available == 0 {
			line = words.Say("shortage.none", s.Reference, s.Requested)
		}
		if !s.UnitPrice.IsZero() {
			line += " " + words.Say("shortage.price", trade.Price(s.UnitPrice))
		}
		lines = append(lines, line)
	}
	return strings.Join(append(lines, consequence), "\n")
}

// orderText says where the order of an accepted quote stands.
func orderText(words wording.Printer, sale *sales.Sale) string {
	q := &sale.Quote
	number := quote.OrderNumber(q.Number)
	switch sale.Order.Status {
	case order.Reserving:
		return words.Say("order.reserving", number, q.Number)
	case order.Confirmed:
		return words.Say("order.confirmed", number, q.Number, q.Gross.Plain())
	case order.Refused:
		return shortageText(words, sale.Order.Shortages, words.Say("order.refused", q.Number))
	case order.Cancelling:
		return words.Say("order.cancelling", number)
	case order.Cancelled:
		return words.Say("order.cancelled", number)
	case order.Delivering:
		return words.Say("order.delivering", number)
	}
	return words.Say("order.delivered", number)
}
