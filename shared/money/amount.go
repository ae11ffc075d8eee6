// Package money holds exact amounts and reads them as programs send them and
// as people write them. No amount ever passes through a float, and no error
// quotes its input.
package money

import (
	"fmt"
	"strings"
)

// Amount is a sum of money in one currency.
type Amount struct {
	Value Number
	// Currency is an ISO 4217 code.
	Currency string
}

// New returns an amount. Its error is ErrFraction if the value has more decimals
// than the currency: 12.345 TND is an amount, and 100.55 JPY is not.
func New(value Number, currency string) (Amount, error) {
	decimals := Decimals(currency)
	smallest := One
	for range decimals {
		smallest /= 10
	}
	switch {
	case value%smallest == 0:
		return Amount{Value: value, Currency: currency}, nil
	case decimals == 2:
		return Amount{}, ErrFraction
	}
	return Amount{}, decimalsError{currency}
}

// decimalsError is ErrFraction for a currency that has no cents.
type decimalsError struct{ currency string }

func (e decimalsError) Error() string {
	return fmt.Sprintf("has too many decimals: %s has %d", e.currency, Decimals(e.currency))
}

func (decimalsError) Unwrap() error { return ErrFraction }

// Plain writes the value for programs, with the currency's decimals: 1250.00.
func (a Amount) Plain() string { return a.Value.format(Decimals(a.Currency)) }

// Grouped writes the value for people: 1,250.00.
func (a Amount) Grouped() string {
	text := a.Plain()
	whole, _, _ := strings.Cut(text, ".")
	firstDigit := 0
	if a.Value < 0 {
		firstDigit = 1
	}
	for at := len(whole) - 3; at > firstDigit; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// String writes the whole amount for people: 1,250.00 EUR.
func (a Amount) String() string { return a.Grouped() + " " + a.Currency }

// MarshalJSON writes the value as a JSON number, with the currency's decimals.
// Wherever one is shown, its currency stands in a field beside it.
func (a Amount) MarshalJSON() ([]byte, error) { return []byte(a.Plain()), nil }

// UnmarshalJSON reads the value back, and leaves the currency to its own field.
func (a *Amount) UnmarshalJSON(text []byte) error { return a.Value.UnmarshalJSON(text) }
