package importer

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/sales/catalog"
	"example.com/comptoir/shared/table"
)

// usualRates are VAT rates of European countries, as percentages.
var usualRates = []float64{
	0, 0.9, 1.05, 1.75, 2.1, 2.5, 2.6, 3, 3.7, 3.8, 4, 4.8, 5, 5.5, 6, 7, 7.7, 8, 8.1, 8.5, 9, 9.5,
	10, 11, 12, 12.5, 13, 13.5, 14, 15, 16, 17, 17.5, 18, 19, 19.6, 20, 21, 22, 23, 24, 25, 25.5, 27,
}

// vatRate reads 20, 20% and 0.2 alike. With no percent sign a number must be a
// usual rate, because a column headed "VAT" may as well hold amounts or codes.
// It takes both results of reading a figure.
func vatRate(figure table.Figure, err error) (decimal.Decimal, error) {
	switch {
	case err != nil:
		return decimal.Zero, err
	case figure.Currency+figure.Symbol != "" || figure.Side != 0:
		return decimal.Zero, errors.New("is an amount")
	case figure.Percent:
		return figure.Value, nil
	}
	for _, reading := range []decimal.Decimal{figure.Value, figure.Value.Shift(2)} {
		rate := reading.Round(catalog.MaxPriceDecimals)
		if slices.Contains(usualRates, rate.InexactFloat64()) {
			return rate, nil
		}
	}
	return decimal.Zero, errors.New("is not a usual one: if it is right, write it with a percent sign")
}

// ParseVATRate reads a rate as a cell would be read, and returns a percentage.
func ParseVATRate(text string) (decimal.Decimal, error) {
	rate, err := vatRate(table.Numbers{}.Parse(text))
	if err != nil {
		return rateAmongWords(text, err)
	}
	return rate, nil
}

var (
	numberInText  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-?\d+(?:[.,]\d+)?(?:\p{Zs}?%)?`) })
	percentInText = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+(?:[.,]\d+)?\p{Zs}?%`) })
)

// rateAmongWords reads "Exempt", "20% (FR)" and "TVA 20". It returns err for a text
// that has no rate, or two.
func rateAmongWords(text string, err error) (decimal.Decimal, error) {
	if words().Exempt.Has(text) {
		return decimal.Zero, nil
	}
	numbers := numberInText().FindAllString(text, 2)
	if len(numbers) != 1 {
		return decimal.Zero, err
	}
	if !strings.HasSuffix(numbers[0], "%") && !words().Tax.Has(strings.Replace(text, numbers[0], "", 1)) {
		return decimal.Zero, err
	}
	return vatRate(table.Numbers{}.Parse(numbers[0]))
}

// These complete a sentence that starts with "the VAT rate".
var (
	errRateDisagrees = errors.New("does not agree with the row's prices")
	errNoUsualRate   = errors.New("that the row's prices imply is not a usual one")
)

// readRate returns a row's VAT rate: the one that it states, or else the one that its
// sums imply. known is false if it has neither.
func (r *rowReader) readRate(row table.Row) (rate decimal.Decimal, known bool, err error) {
	net, tax, hasSums := r.netAndTax(row)
	if cell := row.Cell(r.vat.Column); !cell.Empty() {
		rate, err = vatRate(r.vat.Read(row))
		if err != nil && cell.Kind == table.Text {
			rate, err = rateAmongWords(cell.Text, err)
		}
		if err == nil && hasSums && !fits(net, tax, rate.InexactFloat64()) {
			err = errRateDisagrees
		}
		return rate, true, err
	}
	if r.rateFlags != nil {
		for _, flag := range r.rateFlags {
			if words().Yes.Has(row.Cell(flag.column).Text) {
				rate = rate.Add(flag.rate)
			}
		}
		return rate, true, nil
	}
	if !hasSums {
		return decimal.Zero, false, nil
	}
	for _, implied := range []float64{r.usualRate, nearestRate(net, tax)} {
		if fits(net, tax, implied) {
			return decimal.NewFromFloat(implied), true, nil
		}
	}
	return decimal.Zero, true, errNoUsualRate
}

// These sums are floats because they are only compared. No stored price comes from one.

// netAndTax returns a row's price before tax and its tax, if it gives any two of those
// and the price with tax.
func (r *rowReader) netAndTax(row table.Row) (net, tax float64, known bool) {
	if r.withTax.Column == nil && r.vatAmount.Column == nil {
		return 0, 0, false
	}
	net, tax = number(r.price, row), number(r.vatAmount, row)
	gross := number(r.withTax, row)
	if net != 0 && r.includesTax(row) {
		net, gross = 0, net
	}
	hasTax := !row.Cell(r.vatAmount.Column).Empty()
	switch {
	case net != 0 && gross != 0:
		return net, gross - net, true
	case gross != 0:
		return gross - tax, tax, hasTax
	}
	return net, tax, net != 0 && hasTax
}

// number returns a row's number, or 0 if it has none.
func number(numbers table.Numbers, row table.Row) float64 {
	figure, _ := numbers.Read(row)
	return figure.Value.InexactFloat64()
}

// rounding is how far two prices can drift apart when each is rounded to a cent.
const rounding = 0.0115

func fits(net, tax, rate float64) bool { return math.Abs(net*rate/100-tax) <= rounding }

func nearestRate(net, tax float64) float64 {
	nearest := usualRates[0]
	for _, rate := range usualRates {
		if math.Abs(net*rate/100-tax) < math.Abs(net*nearest/100-tax) {
			nearest = rate
		}
	}
	return nearest
}
