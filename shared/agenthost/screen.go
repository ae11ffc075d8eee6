package agenthost

import (
	"math"
	"slices"
	"strconv"

	"example.com/comptoir/shared/screen"
)

// shortestPersonalNumber is the least number with as many digits as an SSN.
const shortestPersonalNumber = 1e8

// screener redacts the personal numbers in one caller's JSON values.
type screener struct {
	caller string
	// fields are those that may be left as sent.
	fields []Field
}

// redact screens every name, string and long number in a decoded JSON value. path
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
	name := ""
	if len(path) > 0 {
		name = path[len(path)-1]
	}
	return new(screen.Report).ScreenField(name, value).String()
}

// redactNumber returns the number, or a string if it had to be redacted.
func redactNumber(path []string, number float64) any {
	if math.Abs(number) < shortestPersonalNumber {
		return number
	}
	digits := strconv.FormatFloat(number, 'f', -1, 64)
	if screened := redactField(path, digits); screened != digits {
		return screened
	}
	return number
}
