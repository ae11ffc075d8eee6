package importer

import (
	"slices"
	"strings"

	"example.com/comptoir/shared/table"
)

// kind is a set of things that a row's own words say it is. words.yaml has the words.
type kind uint8

const (
	// repaid is surely a card's repayment, as "Payment, thank you" is.
	repaid kind = 1 << iota
	// repaying and payment are one if the money comes in.
	repaying
	payment
	refund
	income
	balanceLine
	unpaid
)

func (k kind) has(some kind) bool { return k&some != 0 }

// readKinds returns the kind of each row.
func (r *rowReader) readKinds() []kind {
	statuses := table.Where(r.table.Unread(), func(column *table.Column) bool {
		// The status in Comptoir's own export is another store's decision.
		return r.exportedID == nil && words().StatusHeaders.In(column.Header) && slices.ContainsFunc(column.Values, words().Unpaid.Has)
	})
	// These columns have few values, so each is read once.
	known := map[string]kind{}
	kinds := make([]kind, len(r.table.Rows))
	for at, row := range r.table.Rows {
		kinds[at] = kindOf(r.description(row).Text)
		if merchant := r.cell(row, FieldMerchant); merchant != r.description(row) {
			// "New Balance" and "Payroll Inc" are payees.
			kinds[at] |= kindOf(merchant.Text) & (repaid | repaying)
		}
		for _, field := range []string{FieldDirection, FieldCategory} {
			text := r.cell(row, field).Text
			if _, read := known[text]; !read {
				known[text] = kindOfType(text)
			}
			kinds[at] |= known[text]
		}
		for _, status := range statuses {
			if words().Unpaid.Has(row.Cell(status).Text) {
				kinds[at] |= unpaid
			}
		}
	}
	return kinds
}

func kindOf(text string) (found kind) {
	if text == "" {
		return 0
	}
	parts := table.Words(text)
	vocabulary := &words().Rows
	note := func(k kind, phrases table.Phrases) {
		if phrases.Among(parts) {
			found |= k
		}
	}
	note(repaid, vocabulary.Repaid)
	note(repaying, vocabulary.Repaying)
	note(refund, vocabulary.Refund)
	note(income, vocabulary.Income)
	note(balanceLine, vocabulary.Balance)
	// "Online payment from CHK 1234" repays a card, and "Duplicate payment, Ink Store" does not.
	saysMore := func(word string) bool {
		return !vocabulary.Payment.HasKey(word) && !vocabulary.Channel.HasKey(word) && !strings.ContainsAny(word, "0123456789")
	}
	if vocabulary.Payment.Among(parts) && !slices.ContainsFunc(parts, saysMore) {
		found |= payment
	}
	return found
}

// kindOfType reads a type or a category. "Payment" alone counts, but not "Card payment",
// which is a purchase.
func kindOfType(text string) kind {
	switch {
	case words().Rows.Repaying.Has(text):
		return repaying
	case words().Rows.Payment.Has(text):
		return payment
	}
	return 0
}

// repaysCard reports whether a row settles the card's bill, and so is no expense.
func (k kind) repaysCard(comesIn bool) bool {
	return k.has(repaid) || comesIn && k.has(repaying|payment) && !k.has(refund)
}
