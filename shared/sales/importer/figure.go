package importer

import (
	"errors"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/sales/catalog"
	"example.com/comptoir/shared/table"
)

// wholeNumber and price take both results of reading a figure. Their
// errors complete a sentence that starts with the name of a field.

func wholeNumber(figure table.Figure, err error) (int64, error) {
	switch {
	case err != nil:
		return 0, err
	case figure.Percent || figure.Currency+figure.Symbol != "" || figure.Side != 0 || !figure.Value.IsInteger():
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
	case figure.Side != 0:
		return decimal.Zero, money.ErrNotNumber
	case isForeign(figure.Currency) || figure.Symbol != "":
		return decimal.Zero, errNotEuros
	case figure.Value.Exponent() < -catalog.MaxPriceDecimals:
		return figure.Value.Round(catalog.MaxPriceDecimals), nil
	}
	return figure.Value, nil
}
