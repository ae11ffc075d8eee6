package money

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"
)

// Cents is an amount in hundredths of its currency. In JSON it is a number
// with two decimals.
type Cents int64

// Max is the largest amount that Parse accepts: 999,999,999.99.
const Max Cents = 999_999_999_99

// Parse reads a plain decimal number, as JSON spells one.
func Parse(text string) (Cents, error) {
	if len(text) > maxLength {
		return 0, ErrNotNumber
	}
	value, err := decimal.NewFromString(text)
	if err != nil {
		return 0, ErrNotNumber
	}
	return FromDecimal(value)
}

// FromDecimal converts value to cents. The noise of binary floating point, as
// in 19.990000000000002, is rounded away; a true fraction of a cent is refused.
func FromDecimal(value decimal.Decimal) (Cents, error) {
	switch {
	case value.IsZero():
		return 0, nil
	case value.Exponent() > maxExponent:
		return 0, ErrTooLarge
	case value.Exponent() < -maxExponent:
		return 0, ErrFraction
	}
	exact := value.Shift(2)
	cents := exact.Round(0)
	if cents.Abs().GreaterThan(decimal.NewFromInt(int64(Max))) {
		return 0, ErrTooLarge
	}
	if value.Exponent() < -2 {
		// A float64 is good for 15 digits, and sums of them lose a few more.
		noise := decimal.Max(decimal.New(1, -7), cents.Abs().Shift(-14))
		if exact.Sub(cents).Abs().GreaterThan(noise) {
			return 0, ErrFraction
		}
	}
	return Cents(cents.IntPart()), nil
}

// String returns the amount with two decimals and no grouping.
func (c Cents) String() string {
	sign, size := "", int64(c)
	if size < 0 {
		sign, size = "-", -size
	}
	return sign + strconv.FormatInt(size/100, 10) + string([]byte{'.', byte('0' + size/10%10), byte('0' + size%10)})
}

// Grouped returns the amount for people to read: 1,250.00.
func (c Cents) Grouped() string {
	text := c.String()
	first := len(text) - len(strings.TrimPrefix(text, "-"))
	for at := len(text) - len("000.00"); at > first; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// Abs returns the size of the amount.
func (c Cents) Abs() Cents { return max(c, -c) }

// MarshalJSON implements json.Marshaler.
func (c Cents) MarshalJSON() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (c *Cents) UnmarshalJSON(text []byte) error { return c.UnmarshalText(text) }

// UnmarshalText implements encoding.TextUnmarshaler.
func (c *Cents) UnmarshalText(text []byte) (err error) {
	if *c, err = Parse(string(text)); err != nil {
		return fmt.Errorf("the amount %w", err)
	}
	return nil
}
