package importing

import (
	_ "embed"
	"strings"

	"example.com/comptoir/shared/table"
)

// Label is how surely a text reads as the name of a total.
type Label int

// The labels, from the least sure to the surest.
const (
	NoLabel      Label = iota
	PartLabel          // "Total Travel", but also "Total Energies"
	BareLabel          // "Total", which is also a filling station
	CertainLabel       // "Subtotal", "Grand total"
)

//go:embed words.yaml
var wordsFile []byte

var words = table.LoadWords[struct{ Total, Subtotal, Totals table.Phrases }](wordsFile)

// ReadLabel classifies a text. For a PartLabel, rest is the key of the words
// beside "total".
func ReadLabel(text string) (label Label, rest string) {
	parts := table.Words(text)
	if len(parts) == 0 {
		return NoLabel, ""
	}
	key := strings.Join(parts, "")
	first, last := parts[0], parts[len(parts)-1]
	switch {
	case words().Total.HasKey(key):
		return BareLabel, ""
	case words().Totals.HasKey(key) || words().Subtotal.Among(parts):
		return CertainLabel, ""
	case words().Total.HasKey(first):
		return PartLabel, strings.TrimPrefix(key, first)
	case words().Total.HasKey(last):
		return PartLabel, strings.TrimSuffix(key, last)
	}
	return NoLabel, ""
}

// HoldsWords reports whether a cell is filled with something other than a figure,
// a date or a currency.
func HoldsWords(cell table.Cell) bool {
	return cell.Content()&(table.WordContent|table.CodeContent) != 0
}

// LooksLikeHeading reports whether a row is a single cell of words, or a line such as "----".
func LooksLikeHeading(row table.Row) bool {
	if row.Filled() != 1 {
		return false
	}
	cell := row.Cells[len(row.Cells)-1]
	return HoldsWords(cell) || cell.Kind == table.Text && cell.Content() == 0
}
