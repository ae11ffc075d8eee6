package table

import (
	"regexp"
	"strings"
	"sync"

	"example.com/comptoir/shared/money"
)

// format is what a number format says about the meaning of a value.
type format struct {
	date, percent bool
	currency      string
	digits        int // of a code such as 00042
}

// builtInFormats are those that ECMA-376 lets a workbook use by number alone.
// Its currency formats follow the reader's locale, so they name no currency.
func builtInFormats() map[string]*format {
	formats := map[string]*format{"9": {percent: true}, "10": {percent: true}}
	for _, id := range strings.Fields("14 15 16 17 22 27 28 29 30 31 36 50 51 54 57 58") {
		formats[id] = &format{date: true}
	}
	return formats
}

// formatLiteral matches the parts of a format that are not placeholders: a
// currency tag, quoted text, a colour or condition, an escape, and padding.
var formatLiteral = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\[\$([^\]-]*)[^\]]*\]|"([^"]*)"|\[[^\]]*\]|\\(.)|[_*].|(\p{Sc})`)
})

func parseFormat(code string) *format {
	const maxFormatBytes = 255 // as in Excel
	positive, _, _ := strings.Cut(code[:min(len(code), maxFormatBytes)], ";")
	var literal strings.Builder
	for _, parts := range formatLiteral().FindAllStringSubmatch(positive, -1) {
		literal.WriteString(strings.Join(parts[1:], ""))
	}
	placeholders := strings.ToLower(formatLiteral().ReplaceAllString(positive, ""))
	parsed := &format{
		date:    strings.ContainsAny(placeholders, "dy"),
		percent: strings.Contains(placeholders, "%"),
	}
	if currency, ok := money.Currency(literal.String()); ok {
		parsed.currency = currency
	}
	if strings.Trim(positive, "0") == "" {
		parsed.digits = len(positive)
	}
	return parsed
}
