package importer

import (
	"slices"
	"strings"

	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/table"
)

// label is how far a text reads as the name of a total.
type label int

const (
	noLabel      label = iota
	partLabel          // "Total Travel", but also "Total Energies"
	bareLabel          // "Total", which is also a filling station
	certainLabel       // "Subtotal", "Grand total"
)

// readLabel also returns the key of the words beside "total", for a partLabel.
func readLabel(text string) (label, string) {
	if lower := strings.ToLower(text); !strings.Contains(lower, "tota") && !strings.HasPrefix(lower, "s") {
		return noLabel, ""
	}
	words := table.Words(text)
	key := strings.Join(words, "")
	switch {
	case slices.Contains([]string{"total", "totals", "totaux", "sum", "somme"}, key):
		return bareLabel, ""
	case slices.Contains([]string{"grandtotal", "totalgeneral", "totalttc", "totalht", "totalamount", "montanttotal", "totalexpenses"}, key),
		strings.HasPrefix(key, "subtotal"), strings.HasPrefix(key, "soustotal"), strings.HasSuffix(key, "subtotal"):
		return certainLabel, ""
	case len(words) > 1 && words[0] == "total":
		return partLabel, strings.TrimPrefix(key, "total")
	case len(words) > 1 && words[len(words)-1] == "total":
		return partLabel, strings.TrimSuffix(key, "total")
	}
	return noLabel, ""
}

// isWording reports whether a cell holds words: not a figure, a date or a currency.
func isWording(cell table.Cell) bool {
	if cell.Empty() || cell.Kind != table.Text {
		return false
	}
	_, isCurrency := money.Currency(cell.Text)
	_, err := money.ParseWritten(cell.Text, '.')
	return !isCurrency && err != nil
}

// tally tells subtotals from expenses. It errs towards an expense, since a row
// with no date is then named as bad, whereas a subtotal is only counted.
type tally struct {
	// payees are the columns in which "Total" may be who was paid.
	payees []*table.Column
	date   *table.Column
	// sum and count cover the expenses so far. starts maps their sum to their
	// count at the top of the file and after each subtotal.
	sum    money.Number
	count  int
	starts map[money.Number]int
	last   table.Row
}

func (t *tally) add(row table.Row, amount money.Number) {
	t.sum, t.count, t.last = t.sum+amount, t.count+1, row
}

// summed returns how many of the expenses above add up to amount, counting
// back to the top or to a subtotal, or 0.
func (t *tally) summed(amount money.Number) int {
	if before, found := t.starts[t.sum-amount]; found {
		return t.count - before
	}
	return 0
}

// classify is for a row with no date. bare is true of one with nothing but figures.
func (t *tally) classify(row table.Row, amount money.Number) (subtotal, bare bool) {
	var wordings []int
	for index, cell := range row.Cells {
		if isWording(cell) {
			wordings = append(wordings, index)
		}
	}
	adds := t.summed(amount)
	bare = len(wordings) == 0 && row.Cell(t.date).Empty()
	subtotal = bare && adds > 0
	for _, index := range wordings {
		kind, rest := readLabel(row.Cells[index].Text)
		mayBePayee := slices.ContainsFunc(t.payees, func(c *table.Column) bool { return c != nil && c.Index == index })
		alone := len(wordings) == 1
		headsRow := !mayBePayee && (adds > 0 || len(wordings) <= 2)
		switch kind {
		case certainLabel:
			subtotal = subtotal || adds > 0 || alone || headsRow
		case bareLabel:
			subtotal = subtotal || headsRow || adds > 1 || alone && adds > 0
		case partLabel:
			namesGroup := slices.ContainsFunc(t.last.Cells, func(c table.Cell) bool { return table.Key(c.Text) == rest })
			inDate := t.date.Index == index
			subtotal = subtotal || inDate || alone && (adds > 1 || adds > 0 && !mayBePayee) || adds > 0 && namesGroup
		}
	}
	if subtotal || bare {
		t.starts[t.sum] = t.count
	}
	return subtotal, bare
}

// isDatedTotal reports whether a row with a date is called a subtotal, or a
// total while being the sum of several rows above. Paying it would pay them twice.
func (t *tally) isDatedTotal(row table.Row, amount money.Number) bool {
	found := slices.ContainsFunc(row.Cells, func(cell table.Cell) bool {
		kind, _ := readLabel(cell.Text)
		return kind == certainLabel || kind == bareLabel && t.summed(amount) > 1
	})
	if found {
		t.starts[t.sum] = t.count
	}
	return found
}
