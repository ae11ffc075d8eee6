package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"example.com/comptoir/shared/money"
)

// Content is a set of things that a cell can be read as. 20260601 is both a date
// and a number.
type Content uint8

// The contents.
const (
	DateContent Content = 1 << iota
	NumberContent
	// MoneyContent is a number with cents or a currency.
	MoneyContent
	// PercentContent is a cell with a percent sign.
	PercentContent
	CurrencyContent
	// WordContent is text that has more letters than digits.
	WordContent
	// CodeContent is any other text.
	CodeContent
)

const dateOrNumber = DateContent | NumberContent

var contentNames = map[string]Content{
	"dates": DateContent, "numbers": NumberContent, "percentages": PercentContent,
	"currencies": CurrencyContent, "words": WordContent, "codes": CodeContent,
}

// UnmarshalText reads names such as "numbers percentages".
func (c *Content) UnmarshalText(text []byte) error {
	for name := range strings.FieldsSeq(string(text)) {
		if contentNames[name] == 0 {
			return fmt.Errorf("there is no content %q", name)
		}
		*c |= contentNames[name]
	}
	return nil
}

// Content returns what the cell can be read as. It is 0 for an empty or broken
// cell, and for one such as "-" that has no letter and no digit.
func (c Cell) Content() Content {
	if c.Kind == Broken {
		return 0
	}
	if c.Kind == Date {
		return DateContent
	}
	if _, isCurrency := c.Currency(); isCurrency {
		return CurrencyContent
	}
	letters, digits := countCharacters(c.Text)
	var content Content
	if digits > 0 {
		content = c.figureContent()
	}
	switch {
	case content&dateOrNumber != 0 || letters+digits == 0:
		return content
	case letters > digits:
		return content | WordContent
	}
	return content | CodeContent
}

func (c Cell) figureContent() (content Content) {
	if len(c.Text) <= maxDateBytes && readDate(c.Text, false) != (readings{}) {
		content |= DateContent
	}
	if strings.Contains(c.Text, "%") {
		content |= PercentContent
	}
	figure, err := Glance(nil).readCell(c)
	if err != nil {
		return content
	}
	hasCents := figure.Value.Exponent() == -2 || c.Kind == Number && figure.Value.Exponent() == -1
	switch {
	case figure.Percent:
		content |= PercentContent
	case hasCents || figure.Currency != "" || figure.Symbol != "":
		content |= MoneyContent
	}
	return content | NumberContent
}

func countCharacters(text string) (letters, digits int) {
	for _, r := range text {
		if unicode.IsLetter(r) {
			letters++
		} else if unicode.IsDigit(r) {
			digits++
		}
	}
	return letters, digits
}

// Currency returns the currency that the whole cell names. "Bob" and "top" are words.
func (c Cell) Currency() (code string, ok bool) {
	const longest = len("euros")
	if len(c.Text) > longest {
		return "", false
	}
	code, ok = money.Currency(c.Text)
	isLowerCaseCode := c.Text != code && strings.EqualFold(c.Text, code)
	if !ok || isLowerCaseCode && (money.IsAlsoWord(code) || !money.IsCurrent(code)) {
		return "", false
	}
	return code, true
}

// Profile is what the cells of a column are like.
type Profile struct {
	// Filled counts the cells that hold something.
	Filled int
	// Values has the first different texts, in the order of the file. It has all
	// of them unless Varied is true.
	Values []string
	Varied bool
	// sample has the contents of the first filled cells.
	sample []Content
}

const (
	maxValues = 32
	maxSample = 100
)

func (p *Profile) add(cell Cell) {
	if cell.Empty() {
		return
	}
	if len(p.sample) < maxSample {
		content := cell.Content()
		if content == 0 && cell.Kind != Broken && !isSign(cell.Text) {
			return
		}
		p.sample = append(p.sample, content)
	}
	p.Filled++
	switch {
	case p.Varied || slices.Contains(p.Values, cell.Text):
	case len(p.Values) == maxValues:
		p.Varied = true
	default:
		p.Values = append(p.Values, cell.Text)
	}
}

// isSign holds for the cells that say something with no letter and no digit.
func isSign(text string) bool { return text == "+" || text == "%" || text == "‰" }

// Mostly reports whether at least half of the filled cells have one of some
// contents. With none given, any cell will do.
func (p *Profile) Mostly(contents Content) bool {
	return p.Filled > 0 && (contents == 0 || 2*p.count(contents) >= len(p.sample))
}

// Some reports whether any of the first filled cells has one of some contents.
func (p *Profile) Some(contents Content) bool { return p.count(contents) > 0 }

func (p *Profile) count(contents Content) (count int) {
	for _, content := range p.sample {
		if content&contents != 0 {
			count++
		}
	}
	return count
}

// All reports whether the column has few values, and each passes a test.
func (p *Profile) All(test func(string) bool) bool {
	return p.Filled > 0 && !p.Varied && !slices.ContainsFunc(p.Values, func(text string) bool { return !test(text) })
}
