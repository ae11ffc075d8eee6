// Package importer turns the rows of a price list into catalogue items.
//
// A row is read as an entry, the entries of one reference are merged, and the
// stored item supplies what the file has no column for. Package importing says
// what every import guarantees.
package importer

import (
	"context"
	"io"
	"slices"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/importing"
	"example.com/comptoir/shared/sales/catalog"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/table"
)

// StandardVAT is the French rate, for new items in a file with no VAT column.
const StandardVAT = 20

// Options say how to read a catalogue.
type Options struct {
	importing.Options
	// VATRate, a percentage, stands in where the file gives none. It may be nil.
	VATRate *decimal.Decimal
}

// NoVATRate is the doubt about a new item whose VAT cell is empty. Options.VATRate
// settles it.
const NoVATRate table.Doubt = "no VAT rate"

// The kinds of note on a catalogue. The first has Columns, and the others Lines.
const (
	// NoteUnread names the columns that gave nothing, such as a discount.
	NoteUnread importing.NoteKind = "columns not read"
	// NoteRepeated is for repeats of an earlier row, which are imported once.
	NoteRepeated importing.NoteKind = "repeated rows"
	// NoteLeastQuantity is for a first price from several units, which serves for fewer too.
	NoteLeastQuantity importing.NoteKind = "least quantity"
	// NoteNoStock is for a stock that is 0 because none is given.
	NoteNoStock importing.NoteKind = "no stock"
	// NoteStandardVAT is for new items that took StandardVAT.
	NoteStandardVAT importing.NoteKind = "standard VAT"
	// NoteBreaksDropped is for items that lost their breaks because their price changed.
	NoteBreaksDropped importing.NoteKind = "breaks dropped"
)

// Report says what became of a catalogue file.
type Report struct {
	catalog.Changes
	importing.Report
}

// Import adds a file's items to the catalogue in s, or updates them. An item
// keeps its reservations and whatever the file has no column for, and items
// that the file lacks stay.
//
// The error is [table.Questions] if the file leaves something open. The report is
// nil only if nothing was stored.
func Import(ctx context.Context, s store.Store, file io.Reader, options Options) (*Report, error) {
	t, err := importing.Read(file, fields, options.Options)
	if err != nil {
		return nil, err
	}
	reader, questions := newRowReader(t, options)
	if questions != nil {
		return nil, questions
	}
	if options.DryRun {
		s = readOnly{s}
	}
	products := catalog.New(s)
	demo, err := products.IsDemo(ctx)
	if err != nil {
		return nil, err
	}
	j := &job{
		reader:     reader,
		options:    options,
		products:   products,
		demo:       demo,
		report:     &Report{Report: importing.NewReport(t, options.Options, reader.columns())},
		notedLines: map[importing.NoteKind][]int{},
	}
	err = importing.InBatches(options.Options, j.entries(), catalog.MaxBatch, func(batch []entry) error {
		return j.store(ctx, batch)
	})
	j.addNotes()
	j.report.Sort()
	return j.report, err
}

// job is one import under way.
type job struct {
	reader   *rowReader
	options  Options
	products *catalog.Catalog
	// demo is true if the stored items are made up, so that none may lend a value.
	demo       bool
	report     *Report
	notedLines map[importing.NoteKind][]int
}

func (j *job) note(kind importing.NoteKind, lines ...int) {
	j.notedLines[kind] = append(j.notedLines[kind], lines...)
}

func (j *job) addNotes() {
	var unread []importing.Source
	for _, column := range j.reader.table.Columns() {
		source := importing.SourceOf(column)
		if !slices.ContainsFunc(j.report.Columns, func(read importing.Source) bool { return read.Number == source.Number }) {
			unread = append(unread, source)
		}
	}
	if unread != nil {
		j.report.Notes = append(j.report.Notes, importing.Note{Kind: NoteUnread, Columns: unread})
	}
	for _, kind := range []importing.NoteKind{NoteRepeated, NoteLeastQuantity, NoteNoStock, NoteStandardVAT, NoteBreaksDropped} {
		if lines := j.notedLines[kind]; lines != nil {
			slices.Sort(lines)
			j.report.Notes = append(j.report.Notes, importing.Note{Kind: kind, Lines: lines})
		}
	}
}
