// Package importer turns the rows of a file into expenses.
//
// Each row is submitted like any other expense, so the same screen and the same
// rules apply. Package importing says what every import guarantees, and
// identity.go how a row is known when it comes again.
package importer

import (
	"context"
	"io"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/importing"
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/table"
)

// source is the channel of every imported expense and the source on its record.
const source = "import"

// Options say how to read a file of expenses.
type Options struct {
	importing.Options
	// Submitter, Category and Currency stand in where the file gives none.
	// Currency is an ISO code, and the policy's if empty.
	Submitter, Category, Currency string
	// DateOrder is one of [table.DateOrders], or empty to take it from the file.
	DateOrder string
	// Reviewer is who imports. By is the same person, or empty where they have
	// no name of their own, as on a local store.
	Reviewer, By string
}

// defaultFor returns the text that stands in for an empty cell of a field.
func (o Options) defaultFor(field string) string {
	switch field {
	case FieldSubmitter:
		return o.Submitter
	case FieldCategory:
		return o.Category
	}
	return ""
}

// The doubts that only a file of expenses raises.
const (
	// NoColumnOrDefault is settled by a column, or by the field's value in Options.
	NoColumnOrDefault table.Doubt = "no column or default"
	// NoDescription says that there is a column for neither description nor merchant.
	NoDescription table.Doubt = "no description"
)

// The kinds of note on a file of expenses.
const (
	// NoteGivenCurrency says that Count rows were taken to be in Currency, which the
	// options gave. NotePolicyCurrency says the same of the policy's.
	NoteGivenCurrency  importing.NoteKind = "given currency"
	NotePolicyCurrency importing.NoteKind = "policy currency"
	// NoteForeignHeld says that rows were held for not being in Currency.
	NoteForeignHeld importing.NoteKind = "foreign currency held"
	// NoteNoReference says that the one of Columns is headed like a reference, but
	// was not read, because its cells are no transaction ids.
	NoteNoReference importing.NoteKind = "not a reference"
)

// Report says what became of a file of expenses.
type Report struct {
	Added int
	// Approved and Pending divide Added.
	Approved, Pending int
	// Holds counts the reasons for Pending, of which an expense may have several.
	Holds map[expense.Hold]int
	// Known counts the rows that the store already had.
	Known int
	// Totals sums the good rows, added or known, by currency.
	Totals map[string]money.Amount
	importing.Report
}

// Import submits a file's rows, in order. Its error is [table.Questions] if the
// file leaves something open, and Forbidden for someone who is no reviewer. The
// report is nil only if nothing was stored.
func Import(ctx context.Context, service *expense.Service, file io.Reader, options Options) (*Report, error) {
	if !service.Roles.IsReviewer(options.Reviewer) {
		return nil, fault.New(fault.Forbidden, "only a reviewer may import expenses")
	}
	t, err := importing.Read(file, fieldsFor(options), options.Options)
	if err != nil {
		return nil, err
	}
	reader, questions := newRowReader(t, options, service.Policy.Currency)
	if questions != nil {
		return nil, questions
	}
	report := &Report{Report: reader.newReport(), Holds: map[expense.Hold]int{}, Totals: map[string]money.Amount{}}
	claims := reader.readAll(&report.Report)
	rankClaims(service, claims)

	s := &submitter{service: service, submitAll: service.SubmitAll, options: options, report: report}
	if options.DryRun {
		s.submitAll = service.DryRun()
	}
	err = importing.InBatches(options.Options, claims, expense.MaxBatch, func(batch []*claim) error {
		return s.submit(ctx, batch)
	})
	if report.Holds[expense.HoldCurrency] > 0 {
		report.Notes = append(report.Notes, importing.Note{Kind: NoteForeignHeld, Currency: service.Policy.Currency})
	}
	report.Sort()
	return report, err
}
