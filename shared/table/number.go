package table

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/screen"
)

// ErrEmpty is returned for a cell with no value.
var ErrEmpty = errors.New("is empty")

// Figure is a number with its unit.
type Figure struct {
	// Value is 20 for "20%", and for the 0.2 that a spreadsheet shows so.
	Value   decimal.Decimal
	Percent bool
	// Currency is the one written in the cell or shown by its format, as
	// [money.Written] gives it.
	Currency string
	// Symbol is one that several currencies share, such as "kr", in lower case.
	Symbol string
	// Side is set by a mark beside the number, as in "12.40 CR".
	Side Side
}

// Numbers reads the numbers of one column, with one decimal mark.
type Numbers struct {
	Column *Column
	// Mark is the decimal mark, or 0 if no cell needs one.
	Mark rune
}

// Glance returns a reader that never asks: it takes 1,250 for thousands. It serves to
// compare columns and to look at signs, and never to read a value that is stored.
func Glance(column *Column) Numbers { return Numbers{Column: column, Mark: '.'} }

// Numbers returns a reader for each column, of which any may be nil. A
// column's decimal mark is mark, if not 0; else the one that its own cells
// prove; else the one that the other columns prove. If the value of a cell, such
// as 1,250, is still open, it returns a question and no readers.
func (t *Table) Numbers(mark rune, columns ...*Column) ([]Numbers, Questions) {
	return t.Amounts(mark, nil, columns...)
}

// Amounts is Numbers for sums of money. Where no cell proves a mark, the currency
// may: 12.345 TND has decimals, and 1,250 JPY has none. currencyOf gives a row's
// currency for a cell that names none.
func (t *Table) Amounts(mark rune, currencyOf func(Row) string, columns ...*Column) ([]Numbers, Questions) {
	readers := make([]Numbers, len(columns))
	for i, column := range columns {
		readers[i] = Numbers{Column: column, Mark: mark}
	}
	if mark != 0 {
		return readers, nil
	}
	var overall marks
	surveys := make([]survey, len(columns))
	for i, column := range columns {
		surveys[i] = t.survey(column, currencyOf)
		overall.point = overall.point || surveys[i].proven.point
		overall.comma = overall.comma || surveys[i].proven.comma
	}
	for i, found := range surveys {
		proven := cmp.Or(found.proven, overall)
		switch {
		case found.ambiguous == nil || proven.only() != 0:
			readers[i].Mark = proven.only()
		case proven == marks{} && found.settledByCurrency:
			readers[i].Mark = '.'
		default:
			return nil, askForMark(*found.ambiguous, columns[i])
		}
	}
	return readers, nil
}

// survey is what the cells of a column say about its decimal mark.
type survey struct {
	proven marks
	// ambiguous is the first row whose value depends on the mark.
	ambiguous *Row
	// settledByCurrency is true if, in every such row, the currency calls for a point.
	settledByCurrency bool
}

func (t *Table) survey(column *Column, currencyOf func(Row) string) survey {
	found := survey{settledByCurrency: currencyOf != nil}
	for at, row := range t.Rows {
		cell := row.Cell(column)
		if row.Err != nil || cell.Kind != Text || !strings.ContainsAny(cell.Text, ".,") {
			continue
		}
		text, _ := cutMarks(cell.Text)
		written, err := money.ParseWritten(text, 0)
		found.proven.see(written.Mark)
		if !errors.Is(err, money.ErrAmbiguous) {
			continue
		}
		found.ambiguous = cmp.Or(found.ambiguous, &t.Rows[at])
		if found.settledByCurrency {
			_, err := money.ParseWrittenIn(text, currencyOf(row))
			found.settledByCurrency = err == nil
		}
	}
	return found
}

func askForMark(row Row, column *Column) Questions {
	text := row.Cell(column).Text
	problem := fmt.Sprintf("%s %v", Quote(text), money.ErrAmbiguous)
	question := cellQuestion(AmbiguousNumber, SettingDecimalMark, row, column, problem)
	for _, mark := range ".," {
		figure, _ := Numbers{Mark: mark}.Parse(text) // Only its mark was in doubt.
		value := screen.Redact(figure.Value.String())
		question.Choices = append(question.Choices, Choice{Answer: string(mark), Meaning: value})
	}
	return Questions{question}
}

// marks records the decimal marks that spellings have proved.
type marks struct{ point, comma bool }

func (m *marks) see(mark rune) {
	m.point = m.point || mark == '.'
	m.comma = m.comma || mark == ','
}

// only returns the one mark that was proved, or 0.
func (m marks) only() rune {
	switch {
	case m.point == m.comma:
		return 0
	case m.point:
		return '.'
	}
	return ','
}

// Read returns the number in a row. Its error completes a sentence that
// starts with the field's name, and quotes nothing.
func (n Numbers) Read(row Row) (Figure, error) { return n.readCell(row.Cell(n.Column)) }

func (n Numbers) readCell(cell Cell) (Figure, error) {
	switch {
	case cell.Empty():
		return Figure{}, ErrEmpty
	case cell.Kind == Broken:
		return Figure{}, cell.Err()
	case cell.Kind == Date:
		return Figure{}, errors.New("is a date")
	case cell.Kind == Number:
		return typedFigure(cell)
	default:
		return n.Parse(cell.Text)
	}
}

// Parse reads a written number with the column's decimal mark.
func (n Numbers) Parse(text string) (Figure, error) {
	if strings.ContainsAny(text, "eE") {
		figure, err := typedFigure(Cell{Text: strings.Replace(text, ",", ".", 1)})
		if err == nil && figure.Value.Exponent() > -2 {
			return Figure{}, errors.New("is in scientific notation, which may have rounded it")
		}
		if err == nil {
			return figure, nil
		}
	}
	number, figure := cutMarks(text)
	written, err := money.ParseWritten(number, n.Mark)
	figure.Value, figure.Currency = written.Value, written.Currency
	return figure, err
}

func typedFigure(cell Cell) (Figure, error) {
	// The bound keeps 1e999999999 from being expanded.
	const maxDigits = 80
	if len(cell.Text) > maxDigits {
		return Figure{}, money.ErrNotNumber
	}
	value, err := decimal.NewFromString(cell.Text)
	if err != nil || value.Exponent() > maxDigits || value.Exponent() < -maxDigits {
		return Figure{}, money.ErrNotNumber
	}
	switch {
	case cell.format == nil:
		return Figure{Value: value}, nil
	case cell.format.percent:
		return Figure{Value: value.Shift(2), Percent: true}, nil
	}
	return Figure{Value: value, Currency: cell.format.currency}, nil
}
