package money

import (
	"slices"
	"strings"

	iso "github.com/bojanz/currency"
	"golang.org/x/text/currency"
)

var symbols = map[string]string{
	"$": "$", "US$": "USD", "$US": "USD", "C$": "CAD", "CA$": "CAD", "$CA": "CAD", "A$": "AUD", "AU$": "AUD",
	"NZ$": "NZD", "HK$": "HKD", "S$": "SGD", "R$": "BRL", "€": "EUR", "EURO": "EUR", "EUROS": "EUR", "EUROA": "EUR",
	"£": "GBP", "¥": "JPY", "₹": "INR", "₩": "KRW",
	"ZŁ": "PLN", "KČ": "CZK", "₺": "TRY", "₽": "RUB", "₪": "ILS", "₴": "UAH", "₱": "PHP", "฿": "THB", "₫": "VND", "₦": "NGN",
	"元": "CNY", "円": "JPY",
}

// Currency returns the ISO 4217 code for a code in any letter case or for a
// symbol. A bare dollar sign gives "$": see InCurrency.
func Currency(text string) (code string, ok bool) {
	text = strings.ToUpper(strings.TrimSpace(text))
	if code, ok := symbols[text]; ok {
		return code, true
	}
	if IsCurrent(text) {
		return text, true
	}
	// An old expense may be in a currency that has been withdrawn since.
	_, err := currency.ParseISO(text)
	return text, err == nil
}

// IsCurrent reports whether code is that of a currency in use today.
func IsCurrent(code string) bool {
	_, current := iso.GetDigits(code)
	return current
}

// IsAlsoWord reports whether a code is a common word or name too, such as ALL or BOB.
func IsAlsoWord(code string) bool { return slices.Contains(wordCodes, code) }

var wordCodes = strings.Fields("ALL AMD BAM BOB CHE COP COU CUP GEL KES MAD MOP NAD PEN RON RUB SOS TOP TRY YER")

// Decimals returns how many decimals ISO 4217 gives a currency: 2 for EUR, 0 for
// JPY and 3 for TND. A withdrawn or unknown one has 2.
func Decimals(code string) int {
	if digits, current := iso.GetDigits(code); current {
		return int(digits)
	}
	return 2
}

// InCurrency returns the ISO code of a currency as written, given the one
// that applies when none is. "$" is the usual one if that is a dollar or a
// peso, and USD otherwise.
func InCurrency(written, usual string) string {
	switch written {
	case "":
		return usual
	case "$":
		if strings.Contains("CAD AUD NZD SGD HKD TWD MXN ARS CLP COP", usual) && len(usual) == 3 {
			return usual
		}
		return "USD"
	}
	return written
}
