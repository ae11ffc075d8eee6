package agenthost

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/comptoir/shared/screen"
)

const (
	// smallestCode has as many digits as a card's security code, the shortest secret.
	smallestCode = 100
	// smallestPersonalNumber has as many digits as an SSN.
	smallestPersonalNumber = 1e8
)

// measures end the names of members that hold a count or a sum of money.
var measures = []string{"quantity", "qty", "count", "amount", "price", "total", "cost", "fee", "balance", "limit", "savings", "cents"}

// screener redacts the personal numbers and secrets in one caller's JSON values.
type screener struct {
	caller string
	// fields are those that may be left as sent.
	fields []Field
}

// redact screens every name, string and number in a decoded JSON value. path
// names the members that lead to it. The last name is evidence of what the value
// holds, as in {"ssn": "078051120"}.
func (s screener) redact(path []string, value any) any {
	switch value := value.(type) {
	case string:
		if s.isDeclared(path, value) {
			return value
		}
		return redactField(path, value)
	case float64:
		return redactNumber(path, value)
	case []any:
		for i, item := range value {
			value[i] = s.redact(path, item)
		}
	case map[string]any:
		screened := make(map[string]any, len(value))
		for name, item := range value {
			screened[screen.Redact(name).String()] = s.redact(append(path, name), item)
		}
		return screened
	}
	return value
}

func (s screener) isDeclared(path []string, value string) bool {
	return slices.ContainsFunc(s.fields, func(field Field) bool {
		return slices.Equal(field.Path, path) && field.Accepts(s.caller, value)
	})
}

func redactField(path []string, value string) string {
	return new(screen.Report).ScreenField(lastName(path), value).String()
}

func lastName(path []string) string {
	if len(path) == 0 {
		return ""
	}
	return path[len(path)-1]
}

// redactNumber returns the number, or a string if it had to be redacted.
func redactNumber(path []string, number float64) any {
	if math.Abs(number) < smallestPersonalNumber && !mayBeCode(lastName(path), number) {
		return number
	}
	digits := strconv.FormatFloat(number, 'f', -1, 64)
	if screened := redactField(path, digits); screened != digits {
		return screened
	}
	return number
}

// mayBeCode reports whether a short number could be a PIN or the like. Only its name
// can make it one, and a name such as "passport_fee" must not.
func mayBeCode(name string, number float64) bool {
	if number < smallestCode || number != math.Trunc(number) {
		return false
	}
	name = strings.ToLower(name)
	isMeasure := slices.ContainsFunc(measures, func(measure string) bool { return strings.HasSuffix(name, measure) })
	// "Account" ends in "count" by chance.
	return !isMeasure || strings.HasSuffix(name, "account")
}
