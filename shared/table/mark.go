package table

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Side is the side of an account that an amount is on. Its zero value is neither.
type Side int

// The sides. On a statement, a debit is money going out.
const (
	Debit Side = iota + 1
	Credit
)

// sideMarks are in English, German and Dutch.
var sideMarks = map[string]Side{
	"DR": Debit, "DB": Debit, "D": Debit, "DEBIT": Debit, "S": Debit, "AF": Debit,
	"CR": Credit, "C": Credit, "CREDIT": Credit, "H": Credit, "BIJ": Credit,
}

// sharedSymbols each stand for several currencies, or are also a unit.
var sharedSymbols = []string{"kr", "rs", "fr", "ft", "lei", "rp", "rm"}

// cutMarks takes a percent sign, a side and a shared symbol off a written number. It
// returns the rest, and a figure that has them.
func cutMarks(text string) (number string, figure Figure) {
	text = width.Fold.String(text)
	number = strings.Trim(text, "%")
	figure.Percent = number != text
	if rest, word := cutWord(number, isSideMark); word != "" {
		number, figure.Side = rest, sideMarks[strings.ToUpper(word)]
	}
	if rest, word := cutWord(number, isSharedSymbol); word != "" {
		number, figure.Symbol = rest, strings.ToLower(word)
	}
	return number, figure
}

// isSideMark takes a single letter only as a capital: "12 h" is a number of hours.
func isSideMark(word string) bool {
	return sideMarks[word] != 0 || len(word) > 1 && sideMarks[strings.ToUpper(word)] != 0
}

func isSharedSymbol(word string) bool { return slices.Contains(sharedSymbols, strings.ToLower(word)) }

// cutWord takes the first run of letters that passes a test out of text, with a dot
// after it or brackets around it. The "C" of "C$" is no word of its own.
func cutWord(text string, test func(string) bool) (rest, word string) {
	from := 0
	for {
		start := strings.IndexFunc(text[from:], unicode.IsLetter)
		if start < 0 {
			return text, ""
		}
		before := text[:from+start]
		after := strings.TrimLeftFunc(text[len(before):], unicode.IsLetter)
		from = len(text) - len(after)
		word = text[len(before):from]
		startsCode := len(word) == 1 && strings.TrimSpace(after) != "" && after != "." && after != ")"
		if !test(word) || startsCode {
			continue
		}
		if strings.HasSuffix(before, "(") && strings.HasPrefix(after, ")") {
			before, after = before[:len(before)-1], after[1:]
		}
		return strings.TrimSpace(before + strings.TrimPrefix(after, ".")), word
	}
}
