package lang

import (
	"strconv"
	"strings"

	"example.com/comptoir/shared/money"
)

// Neither of these spaces lets a line break.
const (
	fixedSpace  = "\u00a0"
	narrowSpace = "\u202f"
)

// Number writes a count: 12,500 or 12 500.
func (l Language) Number(n int64) string {
	text := strconv.FormatInt(n, 10)
	firstDigit := 0
	if n < 0 {
		firstDigit = 1
	}
	for at := len(text) - 3; at > firstDigit; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return l.Digits(text)
}

// Digits rewrites a number that is written the English way, such as "1,250.5".
func (l Language) Digits(english string) string {
	if l != French {
		return english
	}
	spaced := strings.ReplaceAll(english, ",", narrowSpace)
	return strings.ReplaceAll(spaced, ".", ",")
}

// Figure writes an amount without its currency: 1,250.00 or 1 250,00.
func (l Language) Figure(amount money.Amount) string { return l.Digits(amount.Grouped()) }

// Amount writes an amount: 1,250.00 EUR or 1 250,00 EUR.
func (l Language) Amount(amount money.Amount) string {
	if l != French {
		return amount.String()
	}
	return l.Figure(amount) + fixedSpace + amount.Currency
}

// PercentSign is what follows the number of a percentage.
func (l Language) PercentSign() string {
	if l != French {
		return "%"
	}
	return narrowSpace + "%"
}

// isSingular reports whether a count takes the singular. In French, zero does.
func (l Language) isSingular(n int) bool { return n == 1 || n == 0 && l == French }
