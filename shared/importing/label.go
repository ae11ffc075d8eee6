package importing

import (
	"slices"
	"strings"

	"example.com/comptoir/shared/money"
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

// These are keys, as [table.Key] gives them. Each has "tota" or starts with "s".
var (
	bareLabels    = []string{"total", "totals", "totaux", "sum", "somme"}
	certainLabels = []string{"grandtotal", "totalgeneral", "totalttc", "totalht", "totalamount", "montanttotal", "totalexpenses"}
)

// ReadLabel classifies a text. For a PartLabel, rest is the key of the words
// beside "total".
func ReadLabel(text string) (label Label, rest string) {
	// Every cell of a file comes here, and this spares most from being split into words.
	lower := strings.ToLower(text)
	if !strings.Contains(lower, "tota") && !strings.HasPrefix(lower, "s") {
		return NoLabel, ""
	}
	words := table.Words(text)
	key := strings.Join(words, "")
	isSubtotal := strings.HasPrefix(key, "subtotal") || strings.HasPrefix(key, "soustotal") || strings.HasSuffix(key, "subtotal")
	switch {
	case slices.Contains(bareLabels, key):
		return BareLabel, ""
	case isSubtotal || slices.Contains(certainLabels, key):
		return CertainLabel, ""
	case len(words) > 1 && words[0] == "total":
		return PartLabel, strings.TrimPrefix(key, "total")
	case len(words) > 1 && words[len(words)-1] == "total":
		return PartLabel, strings.TrimSuffix(key, "total")
	}
	return NoLabel, ""
}

// HoldsWords reports whether a cell is filled with something other than a figure,
// a date or a currency.
func HoldsWords(cell table.Cell) bool {
	if cell.Empty() || cell.Kind != table.Text {
		return false
	}
	_, isCurrency := money.Currency(cell.Text)
	_, err := money.ParseWritten(cell.Text, '.')
	return !isCurrency && err != nil
}

// LooksLikeHeading reports whether a row is a single cell of words.
func LooksLikeHeading(row table.Row) bool {
	return row.Filled() == 1 && slices.ContainsFunc(row.Cells, HoldsWords)
}
