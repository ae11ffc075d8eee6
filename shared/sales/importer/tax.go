package importer

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/importing"
	"example.com/comptoir/shared/screen"
	"example.com/comptoir/shared/table"
)

// This file settles, for a whole file, whether prices include tax and where the VAT
// rate comes from. rate.go applies that to a row.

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
		return len(rate) > len("5.5 %") && words().WithTax.In(rate)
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

// dropUnreadableVAT passes over a column that holds no rate at all, such as "taxable".
func (r *rowReader) dropUnreadableVAT() {
	column := r.vat.Column
	if column == nil || column.Match == table.ByUser || column.Filled == 0 || column.Some(table.MoneyContent) {
		return
	}
	if !slices.ContainsFunc(column.Values, isRate) {
		r.table.Assign(FieldVAT)
		r.vat = table.Numbers{}
	}
}

// rateFlag is a column that says yes or no to one rate, as a till's "Tax - VAT (20%)" does.
type rateFlag struct {
	column *table.Column
	rate   decimal.Decimal
}

func (r *rowReader) findRateFlags() {
	if r.vat.Column != nil || r.options.Chose(FieldVAT) {
		return
	}
	for _, column := range r.unread() {
		percents := slices.Compact(percentInText().FindAllString(column.Header, -1))
		if len(percents) != 1 || !words().Tax.In(column.Header) || !column.All(isYesOrNo) {
			continue
		}
		if rate, err := ParseVATRate(percents[0]); err == nil {
			named := *column
			named.Field = FieldVAT
			r.rateFlags = append(r.rateFlags, rateFlag{&named, rate})
		}
	}
}

func isYesOrNo(text string) bool { return words().Yes.Has(text) || words().No.Has(text) }

func isRate(text string) bool {
	_, err := ParseVATRate(text)
	return err == nil
}

// sample returns the rows by which the file as a whole is judged.
func (r *rowReader) sample() []table.Row {
	const size = 500
	return r.table.Rows[:min(len(r.table.Rows), size)]
}

// tellAmountsFromRates decides what a column headed only "VAT" holds. Beside a price of
// 50.00, 10.00 is both a usual rate and the amount at another.
func (r *rowReader) tellAmountsFromRates() table.Questions {
	column := r.vat.Column
	if column == nil || column.Match == table.ByUser || column.Some(table.PercentContent) ||
		words().Rate.In(column.Header) || strings.Contains(column.Header, "%") {
		return nil
	}
	// These count the rows that make sense only as a rate, only as an amount, and as either.
	var asRate, asAmount, either int
	impliedRates := map[float64]bool{}
	for _, row := range r.sample() {
		net, gross, vat := number(r.price, row), number(r.withTax, row), number(r.vat, row)
		if vat == 0 || net+gross == 0 {
			continue
		}
		rate, err := vatRate(r.vat.Read(row))
		fitsRate := err == nil && (net == 0 || gross == 0 || fits(net, gross-net, rate.InexactFloat64()))
		if net == 0 {
			net = gross - vat
		}
		implied := nearestRate(net, vat)
		fitsAmount := fits(net, vat, implied) && (gross == 0 || math.Abs(net+vat-gross) <= rounding)
		switch {
		case fitsRate && fitsAmount && implied != rate.InexactFloat64():
			either++
			impliedRates[implied] = true
		case fitsRate && !fitsAmount:
			asRate++
		case fitsAmount && !fitsRate:
			asAmount++
		}
	}
	// Amounts are the likelier if they need fewer rates than the column has values.
	likeAmounts := len(impliedRates) < len(column.Values) || len(column.Values) == 1 && column.Some(table.MoneyContent)
	isFractions := column.All(func(text string) bool { return strings.HasPrefix(text, "0") && isRate(text) })
	switch {
	case asAmount > asRate:
		r.table.Assign(FieldVATAmount, column)
		r.table.Assign(FieldVAT)
		r.vatAmount, r.vat = r.vat, table.Numbers{}
	case either > 0 && asRate == 0 && likeAmounts && !isFractions:
		return table.Questions{{
			Doubt:   RatesOrAmounts,
			Setting: table.SettingColumn,
			Field:   FieldVAT,
			Choices: table.ColumnChoices(column),
			Message: fmt.Sprintf("column %s may hold rates of VAT or amounts of it", column),
		}}
	}
	return nil
}

// findUsualRate returns the rate that applies to most of the file's value, where the
// file gives the tax only as a sum. It settles a price too small to show its own.
func (r *rowReader) findUsualRate() float64 {
	if r.options.VATRate != nil {
		return r.options.VATRate.InexactFloat64()
	}
	weights := map[float64]float64{}
	usual := float64(StandardVAT)
	for _, row := range r.sample() {
		if net, tax, known := r.netAndTax(row); known {
			rate := nearestRate(net, tax)
			weights[rate] += net
			if weights[rate] > weights[usual] {
				usual = rate
			}
		}
	}
	return usual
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

// askForRate asks before the standard rate is assumed, if an unread column may say
// otherwise, or if a price has tax that must be taken off.
func (r *rowReader) askForRate() table.Questions {
	hasRates := r.vat.Column != nil && r.vat.Column.Filled > 0 || r.rateFlags != nil
	hasBothPrices := r.price.Column != nil && r.withTax.Column != nil
	if r.options.VATRate != nil || hasRates || hasBothPrices || r.vatAmount.Column != nil {
		return nil
	}
	if unread := table.Where(r.unread(), mayHoldRates); len(unread) > 0 && !r.options.Chose(FieldVAT) {
		return table.Questions{importing.AskAboutUnread(FieldVAT, unread...)}
	}
	if r.price.Column == nil || slices.ContainsFunc(r.table.Rows, r.includesTax) {
		return table.Questions{{
			Doubt:   NoRateToRemove,
			Setting: table.SettingDefault,
			Field:   FieldVAT,
			Message: fmt.Sprintf("the prices in column %s include tax, and the file gives no rate to take off", r.priceColumn()),
		}}
	}
	return nil
}

func mayHoldRates(column *table.Column) bool {
	if words().Tax.In(column.Header) {
		return !words().NotRate.In(column.Header) && !column.All(words().StandardRate.Has)
	}
	// One or two cells of 20 are as likely to be anything else.
	isTelling := column.Filled > 2 || column.Some(table.PercentContent) || words().Rate.In(column.Header)
	return column.All(isRate) && !words().OtherNumbers.In(column.Header) &&
		slices.ContainsFunc(column.Values, func(text string) bool {
			rate, _ := ParseVATRate(text)
			percent := rate.InexactFloat64()
			return percent == 5.5 || percent == 2.1 || isTelling && slices.Contains(usualRates, percent) && percent >= 7
		})
}
