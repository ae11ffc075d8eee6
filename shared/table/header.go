package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// headerDepth is the number of rows in which the header is looked for.
const headerDepth = 100

// header is a row read as a header.
type header struct {
	Row
	at      int // the row's index, or -1 if it is not one of the rows
	columns map[string][]*Column
	// missing counts the fields that must have a column, and have none.
	missing int
	// exact is true if each required field has one of its own headers.
	exact bool
	// recognised counts the cells that were matched by their text.
	recognised int
	// span counts the filled cells, which settles a tie.
	span int
}

// beats prefers fewer missing fields, then more recognised cells, then more cells.
func (h header) beats(other header) bool {
	return cmp.Or(other.missing-h.missing, h.recognised-other.recognised, h.span-other.span) > 0
}

// find returns the row that is most like a header. Its at is -1 if there is none.
//
// A row that names every required field will do. Any other must have the shape of
// a header, whatever its language: no figure, more cells than any record above it,
// more than half as many as the next record, and no wider header between the two.
func (m *matcher) find(rows []Row) header {
	// A title may be followed by a line or two of figures, but not by more.
	const recordsInTitles = 2
	top := rows[:min(len(rows), headerDepth)]
	best := m.match(Row{}, -1)
	widestRecord, recordsUnder := 0, 0
	for at, row := range top {
		if !holdsFigure(row) || len(m.numbered) == 0 {
			found := m.match(row, at)
			if found.beats(best) && (found.isCertain() || m.hasHeaderShape(found, widestRecord, top[at+1:])) {
				best, recordsUnder = found, 0
				continue
			}
		}
		if !m.isRecord(row) {
			continue
		}
		widestRecord = max(widestRecord, row.Filled())
		recordsUnder++
		if best.isCertain() || recordsUnder > recordsInTitles && (best.missing == 0 || best.span >= widestRecord) {
			break
		}
	}
	return best
}

// isCertain needs two known cells beside a figure, since a record may hold one
// word such as "Code".
func (h header) isCertain() bool {
	return h.exact && h.missing == 0 && (h.recognised > 1 || !holdsFigure(h.Row))
}

func (m *matcher) hasHeaderShape(h header, widestRecord int, below []Row) bool {
	if h.span <= widestRecord || holdsFigure(h.Row) {
		return false
	}
	next := slices.IndexFunc(below, m.isRecord)
	if next < 0 {
		return true
	}
	// A summary with headers of its own may stand above the table.
	isWider := func(row Row) bool { return row.Filled() > h.span && !holdsFigure(row) }
	return 2*h.span > below[next].Filled() && !slices.ContainsFunc(below[:next], isWider)
}

// holdsFigure reports whether a row has a number or a date.
func holdsFigure(row Row) bool {
	// Most rows of data are told at once, by a cell that is only digits and marks.
	hasPlainFigure := slices.ContainsFunc(row.Cells, func(cell Cell) bool {
		return strings.Trim(cell.Text, "0123456789.,/-") == "" && strings.ContainsAny(cell.Text, "0123456789")
	})
	return hasPlainFigure || contentOf(row)&dateOrNumber != 0
}

func contentOf(row Row) (content Content) {
	for _, cell := range row.Cells {
		content |= cell.Content()
	}
	return content
}

// isRecord reports whether a row has a figure, and what each required field holds.
func (m *matcher) isRecord(row Row) bool {
	content := contentOf(row)
	lacks := func(field Field) bool { return field.Required && field.Holds != 0 && content&field.Holds == 0 }
	return row.Filled() > 1 && content&dateOrNumber != 0 && !slices.ContainsFunc(m.fields, lacks)
}

// table returns the rows under head, with their columns judged.
func (m *matcher) table(all *grid, head header) (*Table, error) {
	if len(all.rows) == 0 {
		return nil, errEmpty
	}
	titles := head.at
	if head.Cells == nil {
		titles = m.countTitles(all.rows)
	}
	titles = max(titles, 0)
	table := &Table{Header: head.Cells, Titles: slices.Clone(all.rows[:titles])}
	table.EmptyRows = all.emptyAbove[len(all.rows)-1] - all.emptyAbove[titles]
	table.Rows = all.rows[:0]
	hasHeader := head.at >= 0
	for at, row := range all.rows {
		switch {
		case at == head.at:
		case at < titles, hasHeader && head.isRepeatedBy(row):
			table.Headings = append(table.Headings, row.Line)
		case hasHeader && at == head.at+1 && givesUnits(row):
			table.Titles = append(table.Titles, row)
			table.Headings = append(table.Headings, row.Line)
		case hasHeader && !holdsFigure(row) && m.match(row, at).isCertain():
			const message = "line %d starts a second table, with other columns than line %d: put each in a file of its own"
			return nil, fmt.Errorf(message, row.Line, head.Line)
		default:
			table.Rows = append(table.Rows, row)
		}
	}
	if all.delimited {
		refuseShifted(table.Rows, head.width)
	}
	table.findColumns(m, head.columns)
	return table, nil
}

// countTitles counts the rows at the top of a file with no header that are narrower
// than its first record, and hold no money.
func (m *matcher) countTitles(rows []Row) int {
	top := rows[:min(len(rows), headerDepth)]
	first := slices.IndexFunc(top, m.isRecord)
	for at, row := range top[:max(first, 0)] {
		if len(row.Cells) >= len(top[first].Cells) || contentOf(row)&MoneyContent != 0 {
			return at
		}
	}
	return first
}

// givesUnits holds for a row such as "(day), €, %", which has only currencies, percent
// signs and words in brackets.
func givesUnits(row Row) bool {
	isOther := func(cell Cell) bool {
		_, isCurrency := cell.Currency()
		return !cell.Empty() && !isCurrency && !strings.ContainsAny(cell.Text[:1], "([%")
	}
	return row.Err == nil && !holdsFigure(row) && !slices.ContainsFunc(row.Cells, isOther)
}

func (h header) isRepeatedBy(row Row) bool {
	return slices.EqualFunc(row.Cells, h.Cells, func(a, b Cell) bool { return strings.EqualFold(a.Text, b.Text) })
}
