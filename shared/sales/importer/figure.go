package importer

import (
	"errors"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/sales/catalog"
	"example.com/comptoir/shared/table"
)

// wholeNumber, price and vatRate take both results of reading a figure. Their
// errors complete a sentence that starts with the name of a field.

func wholeNumber(figure table.Figure, err error) (int64, error) {
	switch {
	case err != nil:
		return 0, err
	case figure.Percent || figure.Currency != "" || !figure.Value.IsInteger():
		return 0, errors.New("is not a whole number of units")
	case figure.Value.Abs().GreaterThan(decimal.NewFromInt(catalog.MaxStock)):
		return 0, errors.New("is beyond a million million")
	}
	return figure.Value.IntPart(), nil
}

var errNotEuros = errors.New("is not in euros")

// isForeign reports whether a currency is named, and is not the catalogue's.
func isForeign(currency string) bool { return currency != "" && currency != "EUR" }

// price rounds to the finest price that the catalogue keeps, since a formula
// such as 10/1.2 gives many more decimals than anyone means.
func price(figure table.Figure, err error) (decimal.Decimal, error) {
	switch {
	case err != nil:
		return decimal.Zero, err
	case figure.Percent:
		return decimal.Zero, errors.New("is a percentage")
	case isForeign(figure.Currency):
		return decimal.Zero, errNotEuros
	case figure.Value.Exponent() < -catalog.MaxPriceDecimals:
		return figure.Value.Round(catalog.MaxPriceDecimals), nil
	}
	return figure.Value, nil
}

// exemptions are the keys of the words that stand for a rate of 0.
var exemptions = []string{"exonere", "exoneree", "exo", "exempt", "zerorated"}

func isExempt(text string) bool {
	// Digits sort before letters, so a number is spared the making of a key.
	return text >= "A" && slices.Contains(exemptions, table.Key(text))
}

// usualRates are VAT rates of European countries, as percentages.
var usualRates = strings.Fields(`0 0.9 1.05 1.75 2.1 2.5 2.6 3 3.7 3.8 4 4.8 5 5.5 6 7 7.7 8 8.1 8.5 9 9.5
	10 11 12 12.5 13 13.5 14 15 16 17 17.5 18 19 19.6 20 21 22 23 24 25 25.5 27`)

// vatRate reads 20, 20% and 0.2 alike. With no percent sign a number must be a
// usual rate, because a column headed "VAT" may as well hold amounts or codes.
func vatRate(figure table.Figure, err error) (decimal.Decimal, error) {
	switch {
	case err != nil:
		return decimal.Zero, err
	case figure.Currency != "":
		return decimal.Zero, errors.New("is an amount")
	case figure.Percent:
		return figure.Value, nil
	}
	for _, reading := range []decimal.Decimal{figure.Value, figure.Value.Shift(2)} {
		rate := reading.Round(catalog.MaxPriceDecimals)
		if slices.Contains(usualRates, rate.String()) {
			return rate, nil
		}
	}
	return decimal.Zero, errors.New("is not a usual one: if it is right, write it with a percent sign")
}

// ParseVATRate reads a rate as a cell would be read, and returns a percentage.
func ParseVATRate(text string) (decimal.Decimal, error) {
	if isExempt(text) {
		return decimal.Zero, nil
	}
	return vatRate(table.Numbers{}.Parse(text))
}
