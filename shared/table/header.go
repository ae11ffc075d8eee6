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
	missing []string
	// recognised counts the cells that were matched by their text.
	recognised int
	// span counts the filled cells, which settles a tie.
	span int
}

// beats prefers fewer missing fields, then more recognised cells, then more cells.
func (h header) beats(other header) bool {
	return cmp.Or(len(other.missing)-len(h.missing), h.recognised-other.recognised, h.span-other.span) > 0
}

// find returns the row that is most like a header. A title may use a
// header's words ("Date", "Amount"), but has fewer of them. Where columns are
// given by number the file may have no header, so a row with figures is data.
func (m *matcher) find(rows []Row) header {
	best := m.match(Row{}, -1)
	for at, row := range rows[:min(len(rows), headerDepth)] {
		found := m.match(row, at)
		if found.beats(best) && (len(m.numbered) == 0 || !holdsFigure(row)) {
			best = found
		}
		complete := len(best.missing) == 0 && (best.recognised > 0 || best.at < 0)
		if complete && at > best.at && holdsFigure(row) {
			break // The data has begun.
		}
	}
	return best
}

// holdsFigure tells most rows of data from a header at little cost.
func holdsFigure(row Row) bool {
	return slices.ContainsFunc(row.Cells, func(cell Cell) bool {
		return !cell.Empty() && cell.Text[0] >= '0' && cell.Text[0] <= '9'
	})
}

// table returns the rows under head, or asks about what head lacks.
func (m *matcher) table(all *grid, head header) (*Table, error) {
	if len(all.rows) == 0 {
		return nil, errEmpty
	}
	if len(head.missing) > 0 {
		return nil, head.askForMissing()
	}
	if questions := head.askAboutTies(m.fields); questions != nil {
		return nil, questions
	}
	table := &Table{Header: head.Cells, columns: head.columns}
	table.EmptyRows = all.emptyAbove[len(all.rows)-1] - all.emptyAbove[max(head.at, 0)]
	table.Rows = all.rows[:0]
	hasHeader := head.at >= 0
	for at, row := range all.rows {
		switch {
		case at == head.at:
		case at < head.at, hasHeader && head.isRepeatedBy(row):
			table.Headings = append(table.Headings, row.Line)
		case hasHeader && m.isHeader(row):
			const message = "line %d starts a second table, with other columns than line %d: put each in a file of its own"
			return nil, fmt.Errorf(message, row.Line, head.Line)
		default:
			table.Rows = append(table.Rows, row)
		}
	}
	return table, nil
}

func (h header) isRepeatedBy(row Row) bool {
	return slices.EqualFunc(row.Cells, h.Cells, func(a, b Cell) bool { return strings.EqualFold(a.Text, b.Text) })
}

// isHeader reports whether a row names every required field.
func (m *matcher) isHeader(row Row) bool {
	return len(m.numbered) == 0 && !holdsFigure(row) && len(m.match(row, -1).missing) == 0
}

// askForMissing returns a question for each missing field. They share one message.
func (h header) askForMissing() Questions {
	const maxQuoted = 30
	var quoted []string
	for _, cell := range h.Cells[:min(len(h.Cells), maxQuoted)] {
		quoted = append(quoted, Quote(cell.Text))
	}
	among := cmp.Or(strings.Join(quoted, ", "), "the first rows")
	question := Question{
		Doubt:   NoColumn,
		Setting: SettingColumn,
		Choices: ColumnChoices(headedColumns(h.Cells)...),
		Message: fmt.Sprintf("found no column for %s among %s", strings.Join(h.missing, ", "), among),
	}
	var questions Questions
	for _, field := range h.missing {
		question.Field = field
		questions = append(questions, question)
	}
	return questions
}

// askAboutTies asks about the first field that two columns fit equally well, if any.
func (h header) askAboutTies(fields []Field) Questions {
	for _, field := range fields {
		found := h.columns[field.Name]
		if len(found) < 2 || found[0].rank != found[1].rank {
			continue
		}
		return Questions{{
			Doubt:   TwoColumns,
			Setting: SettingColumn,
			Field:   field.Name,
			Choices: ColumnChoices(found...),
			Message: fmt.Sprintf("columns %s and %s could both be the %s", found[0], found[1], field.Name),
		}}
	}
	return nil
}
