package table

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/money"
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
}

// Numbers reads the numbers of one column, with one decimal mark.
type Numbers struct {
	Column *Column
	// Mark is the decimal mark, or 0 if no cell needs one.
	Mark rune
}

// Numbers returns a reader for each column, of which any may be nil. A
// column's decimal mark is mark, if not 0; else the one that its own cells
// prove; else the one that the other columns prove. The error names a cell,
// such as 1,250, whose value depends on a mark that is still unknown.
func (t *Table) Numbers(mark rune, columns ...*Column) ([]Numbers, error) {
	var (
		proofs    = make([]marks, len(columns))
		ambiguous = make([]*Row, len(columns))
		overall   marks
	)
	for i, column := range columns {
		for at, row := range t.Rows {
			cell := row.Cell(column)
			if mark != 0 || row.Err != nil || cell.Kind != Text || !strings.ContainsAny(cell.Text, ".,") {
				continue
			}
			written, err := money.ParseWritten(strings.Trim(cell.Text, "%"), 0)
			if errors.Is(err, money.ErrAmbiguous) && ambiguous[i] == nil {
				ambiguous[i] = &t.Rows[at]
			}
			proofs[i].see(written.Mark)
			overall.see(written.Mark)
		}
	}
	readers := make([]Numbers, len(columns))
	for i, column := range columns {
		readers[i] = Numbers{column, cmp.Or(mark, cmp.Or(proofs[i], overall).only())}
		if row := ambiguous[i]; row != nil && readers[i].Mark == 0 {
			return nil, fmt.Errorf("line %d: %s %w; say which with --decimal-mark point or --decimal-mark comma",
				row.Line, Quote(row.Cell(column).Text), money.ErrAmbiguous)
		}
	}
	return readers, nil
}

// marks records the decimal marks that spellings have proved.
type marks struct{ point, comma bool }

func (m *marks) see(mark rune) { m.point, m.comma = m.point || mark == '.', m.comma || mark == ',' }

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
func (n Numbers) Read(row Row) (Figure, error) {
	switch cell := row.Cell(n.Column); {
	case cell.Empty():
		return Figure{}, ErrEmpty
	case cell.Kind == Broken:
		return Figure{}, errors.New("is " + cell.Text)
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
		if figure, err := typedFigure(Cell{Text: strings.Replace(text, ",", ".", 1)}); err == nil {
			if figure.Value.Exponent() > -2 {
				return Figure{}, errors.New("is in scientific notation, which may have rounded it")
			}
			return figure, nil
		}
	}
	bare := strings.Trim(text, "%")
	written, err := money.ParseWritten(bare, n.Mark)
	return Figure{Value: written.Value, Percent: bare != text, Currency: written.Currency}, err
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
