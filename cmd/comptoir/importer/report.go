// Package importer turns a table into expenses or catalogue items.
//
// It reads the whole file before it stores anything, so a file that is
// ambiguous changes nothing. After that a bad row is left out and the rest go
// in. Every row is accounted for in the [Report], and importing a file again is
// always safe.
package importer

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/comptoir/shared/screen"
	"example.com/comptoir/shared/table"
)

// Options are those that both imports take.
type Options struct {
	// Columns and Sheet are as in [table.Options].
	Columns map[string]string
	Sheet   string
	// DecimalMark is '.', ',' or 0 to take it from the file.
	DecimalMark rune
	DryRun      bool
	// Progress is told how many of the records have been dealt with. It may be nil.
	Progress func(done, total int)
}

// inBatches calls store for each run of size records.
func inBatches[T any](options Options, records []T, size int, store func([]T) error) error {
	done := 0
	for batch := range slices.Chunk(records, size) {
		if err := store(batch); err != nil {
			return fmt.Errorf("stopped after %d of %d records; import the file again to go on: %w", done, len(records), err)
		}
		if done += len(batch); options.Progress != nil {
			options.Progress(done, len(records))
		}
	}
	return nil
}

// Report accounts for the rows that gave no record.
type Report struct {
	DryRun bool   `json:"dry_run"`
	Sheet  string `json:"sheet,omitempty"`
	// Columns says which column each field was read from.
	Columns []Source  `json:"columns"`
	LeftOut []Problem `json:"left_out"`
	// Subtotals and Headings are lines. Headings are titles, notes and repeats of the header.
	Subtotals []int `json:"subtotal_lines"`
	Headings  []int `json:"heading_lines"`
	EmptyRows int   `json:"empty_rows"`
	// Notes say what was assumed or merged.
	Notes []string `json:"notes"`
}

// Source is the column of a field.
type Source struct {
	Field  string      `json:"field"`
	Number int         `json:"number"`
	Header screen.Text `json:"header"`
}

// Problem is a row that was left out. Its reason quotes nothing of the row.
type Problem struct {
	Line   int    `json:"line"`
	Reason string `json:"reason"`
}

func newReport(t *table.Table, fields []table.Field, options Options) Report {
	report := Report{
		DryRun: options.DryRun, Sheet: screen.Redact(t.Sheet).String(), EmptyRows: t.EmptyRows,
		LeftOut: []Problem{}, Subtotals: []int{}, Headings: append([]int{}, t.Headings...), Notes: []string{},
	}
	for _, field := range fields {
		report.use(field.Name, t.Column(field.Name))
	}
	return report
}

func (r *Report) use(field string, column *table.Column) {
	if column != nil {
		r.Columns = append(r.Columns, Source{field, column.Index + 1, screen.Redact(column.Header)})
	}
}

func (r *Report) leaveOut(line int, reason string) {
	r.LeftOut = append(r.LeftOut, Problem{line, reason})
}

func (r *Report) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// noteUnread names the columns that gave nothing, such as a discount.
func (r *Report) noteUnread(header []table.Cell) {
	var unread []string
	for index, cell := range header {
		if !cell.Empty() && !slices.ContainsFunc(r.Columns, func(s Source) bool { return s.Number == index+1 }) {
			unread = append(unread, table.Quote(cell.Text))
		}
	}
	if unread != nil {
		r.note("Columns not read: %s.", strings.Join(unread, ", "))
	}
}

func (r *Report) sort() {
	slices.SortStableFunc(r.LeftOut, func(a, b Problem) int { return a.Line - b.Line })
	slices.Sort(r.Headings)
}

// Lines names the first few of some lines.
func Lines(lines []int) string {
	const shown = 8
	text := strings.ReplaceAll(strings.Trim(fmt.Sprint(lines[:min(len(lines), shown)]), "[]"), " ", ", ")
	switch {
	case len(lines) == 1:
		return "line " + text
	case len(lines) > shown:
		return fmt.Sprintf("lines %s and %d more", text, len(lines)-shown)
	}
	return "lines " + text
}

// overlooked returns an error if a field has no column although a header has
// one of its words and none of the exceptions: a default would then be a guess.
func overlooked(t *table.Table, options Options, field, words, exceptions string) error {
	if _, chosen := options.Columns[field]; chosen || t.Column(field) != nil {
		return nil
	}
	for index, cell := range t.Header {
		has := func(list string) bool {
			return slices.ContainsFunc(table.Words(cell.Text), func(word string) bool { return slices.Contains(strings.Fields(list), word) })
		}
		if has(words) && !has(exceptions) {
			return fmt.Errorf("column %d (%s) may be the %s: read it with --column %[3]s=%[1]d, or ignore it with --column %[3]s=",
				index+1, table.Quote(cell.Text), field)
		}
	}
	return nil
}

var errNoRows = errors.New("the file has a header but no rows")

// faults gathers what is wrong with one row.
type faults []string

// check notes an error that completes a sentence about the field, and reports
// whether there was none.
func (f *faults) check(field string, err error) bool {
	if err != nil {
		*f = append(*f, "the "+field+" "+err.Error())
	}
	return err == nil
}

func (f faults) String() string { return strings.Join(f, "; ") }

// text returns a cell as text, and refuses one that a formula failed to fill.
func (f *faults) text(field string, cell table.Cell) string {
	if cell.Kind == table.Broken {
		f.check(field, errors.New("is "+cell.Text))
	}
	return cell.Code()
}
