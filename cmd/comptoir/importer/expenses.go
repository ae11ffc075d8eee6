package importer

import (
	"context"
	"io"
	"strconv"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/table"
)

// source is the channel of every imported expense and the source on its record.
const source = "import"

// ExpenseOptions say how to read a file of expenses.
type ExpenseOptions struct {
	Options
	// Submitter, Category and Currency stand in where the file gives none.
	// Currency is an ISO code, and the policy's if empty.
	Submitter, Category, Currency string
	// DateOrder is one of [table.DateOrders], or empty to take it from the file.
	DateOrder string
	// Reviewer is who imports. By is the same person, or empty where they have
	// no name of their own, as on a local store.
	Reviewer, By string
}

// ExpenseReport says what became of a file of expenses.
type ExpenseReport struct {
	Added int `json:"added"`
	// Approved and Pending divide Added.
	Approved int `json:"approved"`
	Pending  int `json:"pending"`
	// Holds counts the reasons for Pending, of which an expense may have several.
	Holds map[expense.Hold]int `json:"holds"`
	// Known counts the rows that the store already had.
	Known int `json:"already_imported"`
	// Totals sums the good rows, added or known, by currency.
	Totals map[string]money.Number `json:"totals"`
	Report
}

// Expenses sends a file's rows through the intake, in order. The report is nil
// only if nothing was stored.
//
// A row's message id is its rank among the rows of equal screened content. So
// neither a file's name and format nor a row's place matter to its identity,
// and the second of two identical rows is a second expense.
func Expenses(ctx context.Context, service *expense.Service, file io.Reader, options ExpenseOptions) (*ExpenseReport, error) {
	if !service.Roles.IsReviewer(options.Reviewer) {
		return nil, fault.New(fault.Forbidden, "only a reviewer may import expenses")
	}
	fields := expenseFields(options)
	t, err := table.Read(file, table.Options{Fields: fields, Columns: options.Columns, Sheet: options.Sheet})
	if err != nil {
		return nil, err
	}
	if len(t.Rows) == 0 {
		return nil, errNoRows
	}
	origin := "from --currency"
	if options.Currency == "" {
		err := overlooked(t, options.Options, "currency", "currency devise ccy cur curr", "original origine foreign amount montant")
		if err != nil && t.Column("amount").Currency == "" {
			return nil, err
		}
		options.Currency, origin = service.Policy.Currency, "the policy's; --currency names another"
	}
	run := &expenseImport{
		service: service, submit: service.SubmitAll, options: options, seen: map[string]int{},
		report: &ExpenseReport{Report: newReport(t, fields, options.Options), Holds: map[expense.Hold]int{}, Totals: map[string]money.Number{}},
	}
	if options.DryRun {
		run.submit = service.DryRun()
	}
	claims, err := readClaims(t, options, &run.report.Report)
	if err != nil {
		return nil, err
	}
	run.alike = make(map[likeness]int, len(claims))
	assumed := 0
	for _, c := range claims {
		run.alike[c.likeness()]++
		if c.assumed {
			assumed++
		}
	}
	if assumed > 0 {
		run.report.note("Rows that name no currency (%d) are in %s, %s.", assumed, options.Currency, origin)
	}
	err = inBatches(options.Options, claims, expense.MaxBatch, func(batch []claim) error { return run.store(ctx, batch) })
	if run.report.Holds[expense.HoldCurrency] > 0 {
		run.report.note("An expense that is not in %s is held whatever its size. The policy's \"currency\" sets another home currency.", service.Policy.Currency)
	}
	run.report.sort()
	return run.report, err
}

// likeness is the part of a claim that screening leaves as it is.
type likeness struct {
	amount money.Number
	date   string
}

func (c claim) likeness() likeness { return likeness{c.Amount, c.Date} }

type expenseImport struct {
	service *expense.Service
	submit  func(context.Context, []expense.Submission) ([]expense.Result, error)
	options ExpenseOptions
	report  *ExpenseReport
	alike   map[likeness]int
	// seen counts rows by the id that the first with their content has.
	seen map[string]int
}

func (e *expenseImport) store(ctx context.Context, batch []claim) error {
	var (
		sent     []claim
		messages []expense.Submission
	)
	for _, c := range batch {
		message := e.message(c)
		switch known, err := e.wasExported(ctx, c); {
		case err != nil:
			return err
		case known:
			e.count(c, expense.Result{})
		default:
			sent, messages = append(sent, c), append(messages, message)
		}
	}
	if messages == nil {
		return nil
	}
	results, err := e.submit(ctx, messages)
	for i, result := range results {
		if result.Refusal != nil {
			e.report.leaveOut(sent[i].line, result.Refusal.Error())
		} else {
			e.count(sent[i], result)
		}
	}
	return err
}

func (e *expenseImport) message(c claim) expense.Submission {
	sub := expense.Submission{Source: source, By: e.options.By, Interactive: true, AnyCurrency: true, Draft: expense.Draft{
		Amount: c.Amount.String(), AmountIsNumber: true,
		Submitter: c.Submitter, Category: c.Category, Description: c.Description, Date: c.Date,
	}}
	if !c.assumed || c.Currency != e.service.Policy.Currency {
		sub.Currency = c.Currency
	}
	rank := 1
	if e.alike[c.likeness()] > 1 {
		first, _ := e.service.Fingerprints(sub.Draft)
		e.seen[first]++
		rank = e.seen[first]
	}
	sub.Origin = expense.Origin{Channel: source, Key: strconv.Itoa(rank)}
	return sub
}

// wasExported reports whether a row is this store's own export of an expense, unchanged.
func (e *expenseImport) wasExported(ctx context.Context, c claim) (bool, error) {
	if c.exported == "" {
		return false, nil
	}
	r, err := e.service.Get(ctx, e.options.Reviewer, c.exported)
	if fault.Is(err, fault.NotFound) {
		return false, nil
	}
	return err == nil && r.Amount.Value == c.Amount && r.Amount.Currency == c.Currency && r.Date == c.Date &&
		table.Key(r.Submitter.String()+r.Category.String()+r.Description.String()) == table.Key(c.Submitter+c.Category+c.Description), err
}

func (e *expenseImport) count(c claim, result expense.Result) {
	e.report.Totals[c.Currency] += c.Amount
	if !result.New {
		e.report.Known++
		return
	}
	e.report.Added++
	if result.Expense.Status == expense.Approved {
		e.report.Approved++
		return
	}
	e.report.Pending++
	for _, hold := range result.Expense.Holds {
		e.report.Holds[hold]++
	}
}
