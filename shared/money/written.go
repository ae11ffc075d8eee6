package money

import (
	"errors"
	"strings"
	"unicode"

	"github.com/shopspring/decimal"
)

// ErrAmbiguous is returned for a number such as 1,250 or 1.250 when the
// decimal mark is not known.
var ErrAmbiguous = errors.New("is ambiguous: its separator may mark thousands or decimals")

// Written is a number as a person or a spreadsheet wrote it.
type Written struct {
	Value decimal.Decimal
	// Currency is the ISO code that stood beside the number, "$" for a dollar
	// sign that names no country, or empty.
	Currency string
	// Mark is the decimal mark, '.' or ',', if the spelling proves one.
	Mark rune
}

// ParseWritten reads numbers such as "1 234,50 €", "$1,234.50", "(12.00)" and
// "12.00-". mark is the decimal mark to assume where the spelling leaves it
// open; with 0, such a number gives ErrAmbiguous.
func ParseWritten(text string, mark rune) (Written, error) {
	first, last := strings.IndexAny(text, "0123456789"), strings.LastIndexAny(text, "0123456789")
	if first < 0 || len(text) > maxLength {
		return Written{}, ErrNotNumber
	}
	if first > 0 && (text[first-1] == '.' || text[first-1] == ',') {
		first--
	}
	negative, code, ok := readSurround(text[:first] + text[last+1:])
	if !ok {
		return Written{}, ErrNotNumber
	}
	digits, proven, err := readDigits(text[first:last+1], mark)
	if err != nil {
		return Written{}, err
	}
	value, err := decimal.NewFromString(digits)
	if err != nil {
		return Written{}, ErrNotNumber
	}
	if negative {
		value = value.Neg()
	}
	return Written{Value: value, Currency: code, Mark: proven}, nil
}

// ParseWrittenIn is ParseWritten with no mark to assume, for an amount in the usual
// currency unless it names another. The currency settles two spellings: "1,250" is
// thousands where there are no decimals, and "1.250" is not where there are three.
func ParseWrittenIn(text, usual string) (Written, error) {
	written, err := ParseWritten(text, 0)
	if !errors.Is(err, ErrAmbiguous) {
		return written, err
	}
	written, _ = ParseWritten(text, '.') // Only its mark was in doubt.
	decimals := Decimals(InCurrency(written.Currency, usual))
	hasComma := strings.Contains(text, ",")
	if decimals == 0 && hasComma || decimals == 3 && !hasComma {
		return written, nil
	}
	return Written{}, ErrAmbiguous
}

// readSurround reads the sign and the currency that stand around the digits.
func readSurround(text string) (negative bool, code string, ok bool) {
	var sign, unit strings.Builder
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
		case r == '−' || r == '–':
			sign.WriteByte('-')
		case strings.ContainsRune("+-()", r):
			sign.WriteRune(r)
		default:
			unit.WriteRune(r)
		}
	}
	negative = sign.String() == "-" || sign.String() == "()"
	if !negative && sign.Len() > 0 && sign.String() != "+" {
		return false, "", false
	}
	if unit.Len() == 0 {
		return negative, "", true
	}
	code, ok = Currency(unit.String())
	return negative, code, ok
}

// readDigits rewrites a grouped number as a plain one, and returns the decimal
// mark that its spelling proves.
func readDigits(text string, assumed rune) (plain string, proven rune, err error) {
	var (
		groups     = []string{""}
		separators []rune
	)
	for _, r := range text {
		switch {
		case r >= '0' && r <= '9':
			groups[len(groups)-1] += string(r)
			continue
		case unicode.IsSpace(r) || r == '\'' || r == '’':
			r = ' '
		case r != '.' && r != ',':
			return "", 0, ErrNotNumber
		}
		groups, separators = append(groups, ""), append(separators, r)
	}
	if len(separators) == 0 {
		return text, 0, nil
	}
	canLead := len(groups[0]) >= 1 && len(groups[0]) <= 3 && groups[0][0] != '0'
	final, fraction := separators[len(separators)-1], ""
	switch {
	case final == ' ':
	case len(separators) > 1 && separators[0] == final:
		proven = '.' + ',' - final
	case len(separators) == 1 && canLead && len(groups[1]) == 3:
		if assumed == 0 {
			return "", 0, ErrAmbiguous
		}
	default:
		proven, assumed = final, final
	}
	if final == assumed && (proven == 0 || proven == final) {
		fraction = "." + groups[len(groups)-1]
		groups, separators = groups[:len(groups)-1], separators[:len(separators)-1]
	}
	for i, separator := range separators {
		// In India the groups before the last have two digits: 1,23,456.
		isLakh := separator == ',' && len(groups[i+1]) == 2 && len(groups[0]) <= 2 && i < len(separators)-1
		if !canLead || len(groups[i+1]) != 3 && !isLakh || separator != separators[0] {
			return "", 0, ErrNotNumber
		}
	}
	return "0" + strings.Join(groups, "") + fraction, proven, nil
}
