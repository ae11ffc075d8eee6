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

// Chose reports whether the user picked a field's column, or said that it has none.
func (o Options) Chose(field string) bool {
	_, chosen := o.Columns[field]
	return chosen
}

// ErrNoRows is returned for a file with nothing under its header.
var ErrNoRows = errors.New("the file has a header but no rows")

// Read returns the table in a file. It has at least one row.
func Read(file io.Reader, fields []table.Field, options Options) (*table.Table, error) {
	t, err := table.Read(file, table.Options{Fields: fields, Columns: options.Columns, Sheet: options.Sheet})
	if err != nil {
		return nil, err
	}
	if len(t.Rows) == 0 {
		return nil, ErrNoRows
	}
	return t, nil
}

// InBatches calls store for each run of size records, and stops at its first error.
func InBatches[T any](options Options, records []T, size int, store func([]T) error) error {
	done := 0
	for batch := range slices.Chunk(records, size) {
		if err := store(batch); err != nil {
			return fmt.Errorf("stopped after %d of %d records; import the file again to go on: %w", done, len(records), err)
		}
		done += len(batch)
		if options.Progress != nil {
			options.Progress(done, len(records))
		}
	}
	return nil
}
