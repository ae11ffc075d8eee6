// Package importing is what the imports of expenses and of the catalogue share:
// their options, their report, and how they tell a record from a heading.
//
// An import reads the whole file before it stores anything, so a file that is
// ambiguous changes nothing: the error is then [table.Questions]. After that a
// bad row is left out and the rest go in. Every row is accounted for in the
// [Report], and importing a file again is always safe.
//
// Questions, notes and problems are values. The caller words them, and says how
// its user can answer.
package importing

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"example.com/comptoir/shared/table"
)

// Options are those that both imports take.
type Options struct {
	// These are as in [table.Options].
	Columns   map[string]string
	Sheet     string
	Separator rune
	Limits    table.Limits
	// DecimalMark is '.', ',' or 0 to take it from the file.
	DecimalMark rune
	// Part is how Import runs. A file that is read first is given its Part later.
	Part
}

var (
	decimalMarks = map[string]rune{"point": '.', "dot": '.', ".": '.', "comma": ',', ",": ','}
	separators   = map[string]rune{
		"comma": ',', ",": ',', "semicolon": ';', ";": ';', "tab": '\t', "\t": '\t', `\t`: '\t', "bar": '|', "|": '|',
	}
)

// Set gives a setting the answer that a person typed or chose. Its error completes a
// sentence that starts with the setting's name.
func (o *Options) Set(setting table.Setting, field, answer string) error {
	switch setting {
	case table.SettingColumn:
		if o.Columns == nil {
			o.Columns = map[string]string{}
		}
		o.Columns[strings.ToLower(strings.TrimSpace(field))] = strings.TrimSpace(answer)
	case table.SettingSheet:
		o.Sheet = answer
	case table.SettingSeparator:
		o.Separator = separators[strings.ToLower(answer)]
		if o.Separator == 0 {
			return errors.New("must be comma, semicolon, tab or bar")
		}
	case table.SettingDecimalMark:
		o.DecimalMark = decimalMarks[strings.ToLower(answer)]
		if o.DecimalMark == 0 {
			return errors.New("must be point or comma")
		}
	default:
		return errors.New("is not a setting of this import")
	}
	return nil
}

// Chose reports whether the user picked a field's column, or said that it has none.
func (o Options) Chose(field string) bool {
	_, chosen := o.Columns[field]
	return chosen
}

// Part is one run of an import. Its zero value stores the whole file.
type Part struct {
	DryRun bool
	// Skip is the Done of the part before.
	Skip int
	// Length, unless it is 0, ends the part with the batch during which it runs out.
	Length time.Duration
	// Progress is told how many of the records have been dealt with. It may be nil.
	Progress func(done, total int)
}

// ErrNoRows is returned for a file with nothing under its header.
var ErrNoRows = errors.New("the file has a header but no rows")

// ErrNothingTaken comes with the report of an import that could use none of its rows.
var ErrNothingTaken = errors.New("nothing was imported: every row was left out or skipped")

// Read returns the table in a file. It has at least one row.
func Read(file io.Reader, fields []table.Field, options Options) (*table.Table, error) {
	t, err := table.Read(file, table.Options{
		Fields:    fields,
		Columns:   options.Columns,
		Sheet:     options.Sheet,
		Separator: options.Separator,
		Limits:    options.Limits,
	})
	if err != nil {
		return nil, err
	}
	if len(t.Rows) == 0 {
		return nil, ErrNoRows
	}
	return t, nil
}

// InBatches calls store for each run of size records, and stops at its first error or
// at the end of the part. It tells the report which part it is, and how far it got.
func InBatches[T any](part Part, report *Report, records []T, size int, store func([]T) error) error {
	start := time.Now()
	report.DryRun = part.DryRun
	report.resumed = part.Skip > 0
	report.Total = len(records)
	report.Done = min(part.Skip, report.Total)
	for batch := range slices.Chunk(records[report.Done:], size) {
		if err := store(batch); err != nil {
			return fmt.Errorf("stopped after %d of %d records; import the file again to go on: %w", report.Done, report.Total, err)
		}
		report.Done += len(batch)
		if part.Progress != nil {
			part.Progress(report.Done, report.Total)
		}
		if part.Length != 0 && time.Since(start) >= part.Length {
			break
		}
	}
	return nil
}
