package table

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"example.com/comptoir/shared/money"
)

const (
	// headerDepth is the number of rows in which the header is looked for.
	headerDepth = 100
	// maxHeaderBytes keeps long prose from being compared with headers.
	maxHeaderBytes = 200
)

// Field is something that the caller wants from each row.
type Field struct {
	Name string
	// Headers lists the headers that hold it, best first, separated by commas.
	// A bar joins those between which the user must choose if a file has both.
	// They are compared by [Key].
	Headers  string
	Required bool
}

// Column is a column that holds a field.
type Column struct {
	Index  int
	Header string
	// Currency is the one that the header names, as in "Amount (EUR)".
	Currency string
	rank     int
}

// Column returns the best column for a field, or nil.
func (t *Table) Column(field string) *Column {
	if found := t.columns[field]; len(found) > 0 {
		return found[0]
	}
	return nil
}

// Words splits text into runs of letters and digits and into currency signs,
// in lower case and without accents.
func Words(text string) []string {
	var plain strings.Builder
	for _, r := range norm.NFD.String(text) {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			plain.WriteRune(unicode.ToLower(r))
		case unicode.Is(unicode.Sc, r):
			plain.WriteString(" " + string(r) + " ")
		case !unicode.Is(unicode.Mn, r):
			plain.WriteByte(' ')
		}
	}
	return strings.Fields(plain.String())
}

// Key is the form in which headers are compared: "Prix H.T." and "prix_ht"
// have the same.
func Key(text string) string { return strings.Join(Words(text), "") }

// matcher recognises headers.
type matcher struct {
	fields   []Field
	known    map[string]meaning
	named    map[string]string // by field, the header that the user gave
	numbered map[string]int    // by field, the index that the user gave
}

type meaning struct {
	field string
	rank  int
}

func newMatcher(options Options) (*matcher, error) {
	m := &matcher{fields: options.Fields, known: map[string]meaning{}, named: map[string]string{}, numbered: map[string]int{}}
	var names []string
	for _, field := range options.Fields {
		names = append(names, field.Name)
		if _, chosen := options.Columns[field.Name]; !chosen {
			for rank, equals := range strings.Split(field.Headers, ",") {
				for header := range strings.SplitSeq(equals, "|") {
					m.known[Key(header)] = meaning{field.Name, rank}
				}
			}
		}
	}
	for _, field := range slices.Sorted(maps.Keys(options.Columns)) {
		header := options.Columns[field]
		number, err := strconv.Atoi(header)
		switch {
		case !slices.Contains(names, field):
			return nil, fmt.Errorf("--column: there is no field %q; the fields are %s", field, strings.Join(names, ", "))
		case err == nil && number >= 1 && number <= MaxColumns:
			m.numbered[field] = number - 1
		case header != "":
			m.named[field] = header
		}
	}
	return m, nil
}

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
		if len(best.missing) == 0 && (best.recognised > 0 || best.at < 0) && holdsFigure(row) && at > best.at {
			break
		}
	}
	return best
}

func (m *matcher) match(row Row, at int) header {
	found := header{Row: row, at: at, columns: map[string][]*Column{}, span: row.Filled()}
	for index, cell := range row.Cells {
		if cell.Empty() || len(cell.Text) > maxHeaderBytes {
			continue
		}
		sense, known, currency := m.lookUp(cell.Text)
		column := &Column{Index: index, Header: cell.Text, Currency: currency, rank: sense.rank}
		for field, name := range m.named {
			if Key(name) == Key(cell.Text) {
				found.columns[field], known = append(found.columns[field], column), false
				found.recognised++
			}
		}
		if known {
			found.columns[sense.field] = append(found.columns[sense.field], column)
			found.recognised++
		}
	}
	for _, field := range m.fields {
		if index, given := m.numbered[field.Name]; given {
			column := &Column{Index: index}
			column.Header = row.Cell(column).Text
			_, _, column.Currency = m.lookUp(column.Header)
			found.columns[field.Name] = []*Column{column}
		}
		slices.SortStableFunc(found.columns[field.Name], func(a, b *Column) int { return a.rank - b.rank })
		if _, named := m.named[field.Name]; (named || field.Required) && found.columns[field.Name] == nil {
			found.missing = append(found.missing, field.Name)
		}
	}
	return found
}

// lookUp also recognises a header with a currency in it, such as "Montant en €".
func (m *matcher) lookUp(text string) (sense meaning, known bool, currency string) {
	words := Words(text)
	if sense, known = m.known[strings.Join(words, "")]; known {
		return sense, true, ""
	}
	for start := range words {
		// Two words first, for "CA $".
		for end := min(start+2, len(words)); end > start; end-- {
			code, ok := money.Currency(strings.Join(words[start:end], ""))
			if !ok {
				continue
			}
			before := words[:start]
			if start > 0 && (words[start-1] == "in" || words[start-1] == "en") {
				before = words[:start-1]
			}
			if sense, known = m.known[strings.Join(slices.Concat(before, words[end:]), "")]; known {
				return sense, true, code
			}
			// In an unknown header "all" or "top" is a word, but "ALL" or "€" a currency.
			if currency == "" && (strings.Contains(text, code) || !unicode.IsLetter([]rune(words[end-1])[0])) {
				currency = code
			}
		}
	}
	return sense, false, currency
}

// holdsFigure tells most rows of data from a header at little cost.
func holdsFigure(row Row) bool {
	return slices.ContainsFunc(row.Cells, func(cell Cell) bool {
		return !cell.Empty() && cell.Text[0] >= '0' && cell.Text[0] <= '9'
	})
}

// table returns the rows under head, or says what head lacks.
func (m *matcher) table(all *grid, head header) (*Table, error) {
	if len(all.rows) == 0 {
		return nil, errEmpty
	}
	if err := head.check(m.fields); err != nil {
		return nil, err
	}
	table := &Table{Header: head.Cells, columns: head.columns, EmptyRows: all.emptyAbove[len(all.rows)-1] - all.emptyAbove[max(head.at, 0)]}
	table.Rows = all.rows[:0]
	for at, row := range all.rows {
		switch {
		case at == head.at:
		case at < head.at || head.at >= 0 && slices.EqualFunc(row.Cells, head.Cells, func(a, b Cell) bool { return strings.EqualFold(a.Text, b.Text) }):
			table.Headings = append(table.Headings, row.Line)
		case head.at >= 0 && len(m.numbered) == 0 && !holdsFigure(row) && len(m.match(row, at).missing) == 0:
			return nil, fmt.Errorf("line %d starts a second table, with other columns than line %d: put each in a file of its own", row.Line, head.Line)
		default:
			table.Rows = append(table.Rows, row)
		}
	}
	return table, nil
}

func (h header) check(fields []Field) error {
	if len(h.missing) > 0 {
		var seen []string
		for _, cell := range h.Cells[:min(len(h.Cells), 30)] {
			seen = append(seen, Quote(cell.Text))
		}
		return fmt.Errorf("found no column for %s among %s: name it with --column %s=HEADER, or by its number",
			strings.Join(h.missing, ", "), cmp.Or(strings.Join(seen, ", "), "the first rows"), h.missing[0])
	}
	for _, field := range fields {
		if found := h.columns[field.Name]; len(found) > 1 && found[0].rank == found[1].rank {
			return fmt.Errorf("columns %d (%s) and %d (%s) could both be the %s: choose with --column %[5]s=%[1]d",
				found[0].Index+1, Quote(found[0].Header), found[1].Index+1, Quote(found[1].Header), field.Name)
		}
	}
	return nil
}
