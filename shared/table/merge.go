package table

import (
	"slices"
	"strconv"
	"strings"
)

// mergedRange is the first column of some merged cells, counted from 0, and their lines.
type mergedRange struct{ column, first, last int }

// parseRange reads a range such as "A2:B4". ok is false unless it spans several lines.
func parseRange(name string) (merged mergedRange, ok bool) {
	from, to, _ := strings.Cut(name, ":")
	letters := strings.TrimRight(from, "0123456789")
	merged.column = columnNumber(letters) - 1
	merged.first, _ = strconv.Atoi(from[len(letters):])
	merged.last, _ = strconv.Atoi(to[len(strings.TrimRight(to, "0123456789")):])
	return merged, merged.column >= 0 && merged.last > merged.first
}

// fillDown copies the value of a merged range into its other rows, as a reader of
// the sheet sees it. A row that has nothing of its own stays empty.
func (g *grid) fillDown(merged mergedRange) error {
	at, found := slices.BinarySearchFunc(g.rows, merged.first, func(row Row, line int) int { return row.Line - line })
	if !found {
		return nil
	}
	value := g.rows[at].Cell(&Column{Index: merged.column})
	if value.Empty() {
		return nil
	}
	value.Merged = true
	for at++; at < len(g.rows) && g.rows[at].Line <= merged.last; at++ {
		row := &g.rows[at]
		added := max(merged.column+1-len(row.Cells), 0)
		g.cells += max(added, 1)
		g.text += len(value.Text)
		if err := g.checkSize(); err != nil {
			return err
		}
		row.Cells = append(row.Cells, make([]Cell, added)...)
		row.Cells[merged.column] = value
	}
	return nil
}
