package importer

import (
	"cmp"
	"slices"
	"strings"

	"example.com/comptoir/shared/importing"
	"example.com/comptoir/shared/table"
)

// rowReader reads the rows of one table as claims.
type rowReader struct {
	table   *table.Table
	options Options
	// defaultCurrency is that of the options, or else the policy's.
	defaultCurrency string

	dates            *table.Dates
	amounts, credits table.Numbers
	// debits is true if the amounts are headed as money going out.
	debits bool
	// reference is nil if the file has no transaction ids.
	reference *table.Column
	// exportedID is nil unless the file is one of Comptoir's own exports.
	exportedID *table.Column
}

// newRowReader settles how the table is to be read, or asks.
func newRowReader(t *table.Table, options Options, homeCurrency string) (*rowReader, table.Questions) {
	amount := t.Column(FieldAmount)
	if options.Currency == "" && amount.Currency == "" {
		if questions := importing.AskAboutUnread(t, options.Options, currencyHint); questions != nil {
			return nil, questions
		}
	}
	r := &rowReader{
		table:           t,
		options:         options,
		defaultCurrency: cmp.Or(options.Currency, homeCurrency),
		debits:          importing.Mentions(amount.Header, debitWords),
	}
	numbers, aboutNumbers := t.Amounts(options.DecimalMark, r.usualCurrency, amount, t.Column(FieldCredit))
	dates, aboutDates := t.Dates(options.DateOrder, t.Column(FieldDate), dateColumns(t)...)
	questions := slices.Concat(askForTexts(t, options), aboutNumbers, aboutDates)
	if len(questions) > 0 {
		return nil, questions
	}
	r.amounts, r.credits = numbers[0], numbers[1]
	r.dates = dates
	if headed(t, exportDecisionHeader) != nil {
		r.exportedID = headed(t, exportIDHeader)
	}
	r.reference = r.referenceColumn()
	return r, nil
}

// askForTexts asks about each required text that no row could have.
func askForTexts(t *table.Table, options Options) table.Questions {
	var questions table.Questions
	for _, field := range []string{FieldSubmitter, FieldCategory} {
		if t.Column(field) == nil && options.defaultFor(field) == "" {
			questions = append(questions, importing.AskForColumn(t, NoColumnOrDefault, field, field))
		}
	}
	if t.Column(FieldDescription) == nil && t.Column(FieldMerchant) == nil {
		questions = append(questions, importing.AskForColumn(t, NoDescription, FieldDescription, "description or merchant"))
	}
	return questions
}

func dateColumns(t *table.Table) []*table.Column {
	var columns []*table.Column
	for _, column := range t.Columns() {
		key := table.Key(column.Header)
		if strings.Contains(key, dateWord) || strings.HasSuffix(key, dateSuffix) {
			columns = append(columns, column)
		}
	}
	return columns
}

// headed returns the first column with a header, or nil.
func headed(t *table.Table, header string) *table.Column {
	for _, column := range t.Columns() {
		if table.Key(column.Header) == table.Key(header) {
			return column
		}
	}
	return nil
}

// newReport starts the report with the columns that are read.
func (r *rowReader) newReport() importing.Report {
	var columns []*table.Column
	for _, field := range fields {
		if field.Name != FieldReference {
			columns = append(columns, r.table.Column(field.Name))
		}
	}
	report := importing.NewReport(r.table, r.options.Options, append(columns, r.reference))
	if unread := r.table.Column(FieldReference); unread != nil && r.reference == nil && !r.holdsOtherField(unread) {
		note := importing.Note{Kind: NoteNoReference, Columns: []importing.Source{importing.SourceOf(unread)}}
		report.Notes = append(report.Notes, note)
	}
	return report
}

var (
	reasonNotTheSum  = importing.Reason{Message: "the row has only an amount, which is not the sum of the rows above it"}
	reasonDatedTotal = importing.Reason{
		Message: "the row has a date but looks like the total of those above it; if it is an expense, reword it",
	}
)

// readAll returns the rows that are expenses, and reports the others.
func (r *rowReader) readAll(report *importing.Report) []*claim {
	sums := newTally(r.table)
	claims := make([]*claim, 0, len(r.table.Rows))
	for _, row := range r.table.Rows {
		if row.Err != nil {
			report.LeaveOut(row.Line, importing.Reason{Message: row.Err.Error()})
			continue
		}
		c, reasons := r.read(row)
		amount := c.amount.Value
		undated := c.date == ""
		onlyFigures := undated && sums.hasOnlyFigures(row)
		switch {
		case undated && sums.isSubtotal(row, amount):
			sums.endGroup()
			report.Subtotals = append(report.Subtotals, row.Line)
		case onlyFigures && amount != 0:
			sums.endGroup()
			report.LeaveOut(row.Line, reasonNotTheSum)
		case onlyFigures:
			sums.endGroup()
			report.LeaveOut(row.Line, reasons...)
		case undated && amount == 0 && importing.LooksLikeHeading(row):
			report.Headings = append(report.Headings, row.Line)
		case !undated && sums.isDatedTotal(row, amount):
			sums.endGroup()
			report.LeaveOut(row.Line, reasonDatedTotal)
		case reasons != nil:
			sums.add(row, amount)
			report.LeaveOut(row.Line, reasons...)
		default:
			sums.add(row, amount)
			claims = append(claims, c)
		}
	}
	r.noteDefaultCurrency(report, claims)
	return claims
}

func (r *rowReader) noteDefaultCurrency(report *importing.Report, claims []*claim) {
	note := importing.Note{Kind: NotePolicyCurrency, Currency: r.defaultCurrency}
	if r.options.Currency != "" {
		note.Kind = NoteGivenCurrency
	}
	for _, c := range claims {
		if c.fileNamesNoCurrency {
			note.Count++
		}
	}
	if note.Count > 0 {
		report.Notes = append(report.Notes, note)
	}
}
