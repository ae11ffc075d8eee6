package importer

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/importing"
	"example.com/comptoir/shared/table"
)

// This file settles, for a whole file, where the VAT rate comes from. rate.go reads it in a row.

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
	if !column.All(isRate) || words().OtherNumbers.In(column.Header) {
		return false
	}
	// One or two cells of 20 may be anything, and so may small whole numbers. 5.5 seldom is.
	const lowestTelling = 7
	isTelling := column.Filled > 2 || column.Some(table.PercentContent) || words().Rate.In(column.Header)
	for _, text := range column.Values {
		rate, _ := ParseVATRate(text)
		percent := rate.InexactFloat64()
		if percent == 5.5 || percent == 2.1 || isTelling && percent >= lowestTelling && slices.Contains(usualRates, percent) {
			return true
		}
	}
	return false
}
