package desk

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/decode"
	"example.com/comptoir/shared/expense/report"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/identity"
)

func (d *desk) api(elsewhere []Elsewhere) http.Handler {
	a := newAPI()
	route(a, d.submitExpense, huma.Operation{
		OperationID: "submitExpense", Method: http.MethodPost, Path: "/api/expenses", DefaultStatus: http.StatusCreated,
		Summary: "Submit an expense", RequestBody: a.body(Expense{}),
	}, fault.Forbidden, fault.TooLarge, fault.Invalid)
	route(a, d.listExpenses, huma.Operation{
		OperationID: "listExpenses", Method: http.MethodGet, Path: "/api/expenses",
		Summary: "List expenses, newest first", Description: "Someone who is no reviewer gets only their own.",
	}, fault.Forbidden, fault.Invalid)
	route(a, d.getExpense, huma.Operation{
		OperationID: "getExpense", Method: http.MethodGet, Path: "/api/expenses/{id}", Summary: "Get an expense",
	}, fault.NotFound)
	route(a, d.decideExpense, huma.Operation{
		OperationID: "decideExpense", Method: http.MethodPost, Path: "/api/expenses/{id}/decision",
		Summary: "Approve or reject an expense", RequestBody: a.body(Decision{}),
		Description: "One decision wins, and its author may repeat it. Where the policy wants two approvers, the first approval leaves the expense pending.",
	}, fault.Forbidden, fault.NotFound, fault.Conflict, fault.TooLarge, fault.Invalid)
	route(a, d.exportExpenses, huma.Operation{
		OperationID: "exportExpenses", Method: http.MethodGet, Path: exportPath, Summary: "Export expenses for the ledger",
		Responses: map[string]*huma.Response{"200": {
			Description: "One row for each expense. If the export fails midway, the connection is cut.",
			Content:     map[string]*huma.MediaType{"text/csv": {Schema: &huma.Schema{Type: huma.TypeString}}},
		}},
	}, fault.Forbidden, fault.Invalid)
	for _, other := range elsewhere {
		a.describe(other)
	}
	return a.handler()
}

// Expense describes a claim. The approval package reads the bytes themselves.
type Expense struct {
	Amount      writtenAmount `json:"amount"`
	Currency    string        `json:"currency,omitempty" doc:"An ISO 4217 code. The policy's home currency if left out." example:"USD"`
	Submitter   string        `json:"submitter" doc:"An e-mail address, a name or a staff number." example:"alice@example.com"`
	Category    string        `json:"category" example:"Meals"`
	Description string        `json:"description" example:"Client lunch"`
	Date        string        `json:"date" format:"date" example:"2026-06-26"`
}

type submission struct {
	Key string `header:"Idempotency-Key" doc:"The same key and content from the same person give the same record."`
}

type created struct {
	Location string `header:"Location"`
	Body     *expense.Record
}

func (d *desk) submitExpense(ctx context.Context, in *submission) (*created, error) {
	body, err := readBody(ctx)
	if err != nil {
		return nil, err
	}
	sub := decode.Message(body, nil)
	sub.Source = "api"
	result, err := d.service.Submit(ctx, d.service.From(identity.Caller(ctx), in.Key, sub))
	if err != nil {
		return nil, err
	}
	return &created{"/api/expenses/" + result.Expense.ID, d.service.Show(identity.Caller(ctx), result.Expense)}, nil
}

type listing struct {
	Status    string    `query:"status" enum:"pending,approved,rejected,invalid"`
	Submitter string    `query:"submitter" doc:"Matches in any letter case."`
	Source    string    `query:"source"`
	Limit     pageLimit `query:"limit"`
	Cursor    string    `query:"cursor" doc:"The next_cursor of the page before."`
}

// ExpenseList is one page of expenses.
type ExpenseList struct {
	Expenses   []*expense.Record `json:"expenses"`
	NextCursor string            `json:"next_cursor" doc:"Empty on the last page."`
}

func (d *desk) listExpenses(ctx context.Context, in *listing) (*reply[ExpenseList], error) {
	limit, err := strconv.Atoi(cmp.Or(string(in.Limit), "0"))
	if err != nil {
		return nil, fault.New(fault.Invalid, "the limit must be a whole number from 1 to %d", report.MaxLimit)
	}
	found, err := report.For(d.service, identity.Caller(ctx)).List(ctx, report.Filter{
		Status: expense.Status(in.Status), Submitter: in.Submitter, Source: in.Source, Limit: limit, Cursor: in.Cursor,
	})
	return &reply[ExpenseList]{ExpenseList{d.service.ShowAll(identity.Caller(ctx), found.Items), found.Next}}, err
}

type oneExpense struct {
	ID string `path:"id"`
}

func (d *desk) getExpense(ctx context.Context, in *oneExpense) (*reply[*expense.Record], error) {
	record, err := d.service.Get(ctx, identity.Caller(ctx), in.ID)
	if err != nil {
		return nil, err
	}
	return &reply[*expense.Record]{d.service.Show(identity.Caller(ctx), record)}, nil
}

// Decision is a verdict. Any other field has no effect.
type Decision struct {
	Decision verdict `json:"decision" enum:"approve,reject"`
	Notes    string  `json:"notes,omitempty" doc:"A rejection needs some. Personal numbers are redacted."`
}

// verdict refuses a body that says both, of which a decoder would keep the last.
type verdict string

func (v *verdict) UnmarshalText(word []byte) error {
	if *v != "" && *v != verdict(word) {
		return errors.New("two decisions")
	}
	*v = verdict(word)
	return nil
}

func (d *desk) decideExpense(ctx context.Context, in *oneExpense) (*reply[*expense.Record], error) {
	body, err := readBody(ctx)
	if err != nil {
		return nil, err
	}
	var decision Decision
	if json.Unmarshal(body, &decision) != nil {
		return nil, fault.New(fault.Invalid, `the body must be {"decision": "approve" or "reject", "notes": "…"}`)
	}
	record, err := d.service.Decide(ctx, in.ID, expense.Decision{By: identity.Caller(ctx), Verdict: expense.Verdict(decision.Decision), Notes: decision.Notes})
	if err != nil {
		return nil, err
	}
	return &reply[*expense.Record]{d.service.Show(identity.Caller(ctx), record)}, nil
}
