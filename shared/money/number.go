package money

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"
)

// Number is the exact value of an Amount, without its currency. It counts
// ten-thousandths, which is as fine as any currency is divided. Numbers of one
// currency add and compare as integers do.
type Number int64

// One is one whole unit of a currency.
const One Number = 10_000

const numberDecimals = 4

// MaxNumber is the size of the largest amount: just under a thousand million.
const MaxNumber = 1_000_000_000*One - 1

// The reasons for which an amount is refused. Each completes a sentence that
// starts with the name of a field.
var (
	ErrNotNumber = errors.New("is not a number")
	ErrFraction  = errors.New("has a fraction of a cent")
	ErrTooLarge  = errors.New("is larger than 999,999,999.99")
)

// These bounds keep a number such as 1e999999999 from being expanded.
const (
	maxLength   = 80
	maxExponent = 100
)

// ParseNumber reads a plain decimal number, as JSON spells one.
func ParseNumber(text string) (Number, error) {
	if len(text) > maxLength {
		return 0, ErrNotNumber
	}
	value, err := decimal.NewFromString(text)
	if err != nil {
		return 0, ErrNotNumber
	}
	return NumberOf(value)
}

// NumberOf converts a decimal. The noise of binary floating point, as in
// 19.990000000000002, is rounded away. A true fifth decimal is refused.
func NumberOf(value decimal.Decimal) (Number, error) {
	switch {
	case value.IsZero():
		return 0, nil
	case value.Exponent() > maxExponent:
		return 0, ErrTooLarge
	case value.Exponent() < -maxExponent:
		return 0, ErrFraction
	}
	exact := value.Shift(numberDecimals)
	rounded := exact.Round(0)
	if rounded.Abs().GreaterThan(decimal.NewFromInt(int64(MaxNumber))) {
		return 0, ErrTooLarge
	}
	if value.Exponent() < -numberDecimals {
		// A float64 is good for 15 digits, and sums of them lose a few more.
		noise := decimal.Max(decimal.New(1, -5), rounded.Abs().Shift(-14))
		if exact.Sub(rounded).Abs().GreaterThan(noise) {
			return 0, ErrFraction
		}
	}
	return Number(rounded.IntPart()), nil
}

// Abs returns the size of the number.
func (n Number) Abs() Number { return max(n, -n) }

// String writes the number with two decimals, or more if it has more. Ids of
// expenses are made from this spelling, so it must never change.
func (n Number) String() string { return n.format(2) }

// format writes at least the given decimals, and never drops one that is not zero.
func (n Number) format(decimals int) string {
	whole := strconv.FormatInt(int64(n.Abs()/One), 10)
	if n < 0 {
		whole = "-" + whole
	}
	// Adding One pads the fraction with zeros, behind a 1 that is then cut off.
	fraction := strconv.FormatInt(int64(One+n.Abs()%One), 10)[1:]
	decimals = max(decimals, len(strings.TrimRight(fraction, "0")))
	if decimals == 0 {
		return whole
	}
	return whole + "." + fraction[:decimals]
}

// MarshalJSON writes a JSON number.
func (n Number) MarshalJSON() ([]byte, error) { return []byte(n.String()), nil }

// UnmarshalJSON reads a JSON number.
func (n *Number) UnmarshalJSON(text []byte) error { return n.UnmarshalText(text) }

// UnmarshalText reads a setting.
func (n *Number) UnmarshalText(text []byte) error {
	parsed, err := ParseNumber(string(text))
	if err != nil {
		return fmt.Errorf("the amount %w", err)
	}
	*n = parsed
	return nil
}
