package importer

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/comptoir/shared/screen"
	"example.com/comptoir/shared/table"
)

// This file settles whether prices include tax. vat.go settles where the rate comes from.

// findTaxBasis looks for a column that says, row by row, whether the price includes
// tax: "TTC" or "HT", or a yes or a no under "Price includes VAT".
func (r *rowReader) findTaxBasis() {
	if r.options.Chose(FieldTaxBasis) {
		return
	}
	for _, column := range r.table.Columns() {
		if r.answersAboutTax(column) || column.All(namesBasis) {
			r.table.Assign(FieldTaxBasis, column)
			others := table.Where(r.table.Candidates(FieldPricePer), func(per *table.Column) bool { return per.Index != column.Index })
			r.table.Assign(FieldPricePer, others...)
			return
		}
	}
}

// answersAboutTax takes 0 and 1 for a no and a yes only under a header about prices with
// tax, and only beside another price. Anywhere else they are sums.
func (r *rowReader) answersAboutTax(column *table.Column) bool {
	if !column.All(isYesOrNo) {
		return false
	}
	if column.Some(table.NumberContent) {
		return words().WithTax.In(column.Header) && r.table.Column(FieldPrice) != nil
	}
	return words().WithTax.In(column.Header) || words().WithoutTax.In(column.Header)
}

func namesBasis(text string) bool {
	const maxWords = 3
	isShort := len(table.Words(text)) <= maxWords && !strings.ContainsAny(text, "0123456789")
	return words().WithTax.Has(text) || words().WithoutTax.Has(text) ||
		isShort && words().Tax.In(text) && (words().WithTax.In(text) || words().WithoutTax.In(text))
}

// includesTax reports whether a row says that its price does. The option and the
// price's own header come first.
func (r *rowReader) includesTax(row table.Row) bool {
	if r.options.Tax != "" || r.priceIsNet || !row.Cell(r.withTax.Column).Empty() {
		return false
	}
	basis := r.table.Column(FieldTaxBasis)
	text := row.Cell(basis).Text
	switch {
	case text == "":
		rate := row.Cell(r.vat.Column).Text
		// Some systems name a rate such as "20% TTC".
		return strings.ContainsFunc(rate, unicode.IsLetter) && words().WithTax.In(rate)
	case words().Yes.Has(text):
		return !words().WithoutTax.In(basis.Header)
	case words().No.Has(text):
		return words().WithoutTax.In(basis.Header)
	}
	return words().WithTax.In(text) && !words().WithoutTax.In(text)
}

// settleTax asks about whatever could make a price or a VAT rate wrong.
func (r *rowReader) settleTax() table.Questions {
	if price := r.price.Column; price != nil {
		r.priceIsNet = words().WithoutTax.In(price.Header)
	}
	r.dropUnreadableVAT()
	r.findRateFlags()
	questions := r.tellAmountsFromRates()
	r.usualRate = r.findUsualRate()
	return slices.Concat(questions, r.askAboutTitles(), r.askAboutBothPrices(), r.askForRate())
}

// askAboutTitles asks if a title says that prices include tax, and the price does not say.
func (r *rowReader) askAboutTitles() table.Questions {
	if r.options.Tax != "" || r.priceIsNet || r.withTax.Column != nil || r.table.Column(FieldTaxBasis) != nil {
		return nil
	}
	for _, title := range r.table.Titles {
		if slices.ContainsFunc(title.Cells, func(cell table.Cell) bool { return words().WithTax.In(cell.Text) }) {
			return table.Questions{{
				Doubt:   UnclearTax,
				Setting: SettingTax,
				Field:   FieldPrice,
				Line:    title.Line,
				Choices: []table.Choice{{Answer: TaxIncluded}, {Answer: TaxExcluded}},
				Message: fmt.Sprintf("line %d suggests that the prices in column %s include tax", title.Line, r.price.Column),
			}}
		}
	}
	return nil
}

// askAboutBothPrices asks if the two prices disagree on most rows. One of the columns is
// then not what it seems, whereas a few such rows are slips, and are left out.
func (r *rowReader) askAboutBothPrices() table.Questions {
	if r.price.Column == nil || r.withTax.Column == nil {
		return nil
	}
	compared, disagreeing := 0, 0
	var first table.Row
	for _, row := range r.sample() {
		if number(r.price, row) == 0 || number(r.withTax, row) == 0 {
			continue
		}
		compared++
		if _, _, err := r.readRate(row); err != nil {
			disagreeing++
			if disagreeing == 1 {
				first = row
			}
		}
	}
	if 2*disagreeing <= compared {
		return nil
	}
	const message = "line %d: the price in column %s is not that of column %s plus VAT, and nor are most others"
	return table.Questions{{
		Doubt:   PricesDisagree,
		Setting: table.SettingColumn,
		Field:   FieldPriceWithTax,
		Line:    first.Line,
		Value:   screen.Redact(first.Cell(r.withTax.Column).Text),
		Choices: []table.Choice{{}},
		Message: fmt.Sprintf(message, first.Line, r.withTax.Column, r.price.Column),
	}}
}
