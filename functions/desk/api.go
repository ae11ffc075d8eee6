package desk

import (
	"context"
	"errors"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/decode"
	"example.com/comptoir/shared/expense/report"
	"example.com/comptoir/shared/identity"
)

// api returns the JSON routes and their OpenAPI document.
func (d *desk) api(elsewhere []Elsewhere) http.Handler {
	a := newRouter()
	route(a, d.submitExpense, huma.Operation{
		OperationID:   "submitExpense",
		Method:        http.MethodPost,
		Path:          "/api/expenses",
		Summary:       "Submit an expense",
		RequestBody:   a.jsonBody(Expense{}),
		DefaultStatus: http.StatusCreated,
		Errors:        []int{http.StatusForbidden, http.StatusRequestEntityTooLarge},
	})
	route(a, d.listExpenses, huma.Operation{
		OperationID: "listExpenses",
		Method:      http.MethodGet,
		Path:        "/api/expenses",
		Summary:     "List expenses, newest first",
		Description: "Someone who is no reviewer gets only their own.",
		Errors:      []int{http.StatusForbidden},
	})
	route(a, d.getExpense, huma.Operation{
		OperationID: "getExpense",
		Method:      http.MethodGet,
		Path:        "/api/expenses/{id}",
		Summary:     "Get an expense",
		Description: "The review is null for someone who is no reviewer.",
		Errors:      []int{http.StatusNotFound},
	})
	route(a, d.decideExpense, huma.Operation{
		OperationID: "decideExpense",
		Method:      http.MethodPost,
		Path:        "/api/expenses/{id}/decision",
		Summary:     "Approve or reject an expense",
		Description: "One decision wins, and its author may repeat it. " +
			"Where two approvers are needed, the first approval leaves the expense pending.",
		Errors: []int{http.StatusForbidden, http.StatusNotFound, http.StatusConflict, http.StatusRequestEntityTooLarge},
	})
	route(a, d.exportExpenses(a), huma.Operation{
		OperationID: "exportExpenses",
		Method:      http.MethodGet,
		Path:        "/api/export.csv",
		Summary:     "Export expenses for the ledger",
		Responses:   map[string]*huma.Response{"200": csvResponse()},
		Errors:      []int{http.StatusForbidden},
	})
	for _, other := range elsewhere {
		a.describe(other)
	}
	return a.handler()
}

type reply[T any] struct{ Body T }

// Expense describes a claim in the OpenAPI document.
type Expense struct {
	Amount      writtenAmount `json:"amount"`
	Currency    string        `json:"currency,omitempty" doc:"An ISO 4217 code. The home currency if left out." example:"USD"`
	Submitter   string        `json:"submitter" doc:"One person's address, name or staff number." example:"alice@example.com"`
	Category    string        `json:"category" example:"Meals"`
	Description string        `json:"description" example:"Client lunch"`
	Date        string        `json:"date" format:"date" example:"2026-06-26"`
	Merchant    string        `json:"merchant,omitempty" doc:"Who was paid." example:"Chez Paul"`
	Reference   string        `json:"reference,omitempty" doc:"The sender's own id of the transaction." example:"T-2041"`
}

type submitInput struct {
	Key string `header:"Idempotency-Key" doc:"The same key and content from the same person give the same record."`
	// RawBody goes to the decoder that reads a Pub/Sub message, so both take the same JSON.
	RawBody []byte `contentType:"*/*"`
}

type submitOutput struct {
	Location string `header:"Location"`
	Body     *expense.Record
}

func (d *desk) submitExpense(ctx context.Context, in *submitInput) (*submitOutput, error) {
	submission := decode.Message(in.RawBody, nil)
	submission.Source = "api"
	submission = d.service.From(identity.Caller(ctx), in.Key, submission)
	result, err := d.service.Submit(ctx, submission)
	if err != nil {
		return nil, err
	}
	record := d.show(ctx, result.Expense)
	return &submitOutput{Location: "/api/expenses/" + record.ID, Body: record}, nil
}

type listInput struct {
	Status    statusName `query:"status"`
	Submitter string     `query:"submitter" doc:"Matches the expenses of the person whom it names, in any spelling."`
	Source    string     `query:"source"`
	Limit     pageLimit  `query:"limit"`
	Cursor    string     `query:"cursor" doc:"The next_cursor of the page before."`
}

// ExpenseList is one page of expenses.
type ExpenseList struct {
	Expenses   []*expense.Record `json:"expenses"`
	NextCursor string            `json:"next_cursor" doc:"Empty on the last page."`
	Unreadable []string          `json:"unreadable,omitempty" doc:"The ids that belong on this page but cannot be read."`
}

func (d *desk) listExpenses(ctx context.Context, in *listInput) (*reply[ExpenseList], error) {
	found, err := d.reports(ctx).List(ctx, report.Filter{
		Status:    expense.Status(in.Status),
		Submitter: in.Submitter,
		Source:    in.Source,
		Limit:     int(in.Limit),
		Cursor:    in.Cursor,
	})
	if err != nil {
		return nil, err
	}
	list := ExpenseList{Expenses: d.showAll(ctx, found.Items), NextCursor: found.Next, Unreadable: found.Unreadable}
	return &reply[ExpenseList]{list}, nil
}

type getInput struct {
	ID string `path:"id"`
}

func (d *desk) getExpense(ctx context.Context, in *getInput) (*reply[*expense.Record], error) {
	e, err := d.service.Get(ctx, identity.Caller(ctx), in.ID)
	if err != nil {
		return nil, err
	}
	return &reply[*expense.Record]{d.show(ctx, e)}, nil
}

// Decision is a verdict. Any other field has no effect.
type Decision struct {
	Decision verdict `json:"decision" enum:"approve,reject"`
	Notes    string  `json:"notes,omitempty" doc:"A rejection needs some. Personal numbers are redacted."`
	Revision int     `json:"revision,omitempty" minimum:"1" doc:"The revision that was seen, 1 if left out. A stale one is 409."`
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

type decideInput struct {
	ID   string `path:"id"`
	Body Decision
}

func (d *desk) decideExpense(ctx context.Context, in *decideInput) (*reply[*expense.Record], error) {
	e, err := d.service.Decide(ctx, in.ID, expense.Decision{
		By:       identity.Caller(ctx),
		Verdict:  expense.Verdict(in.Body.Decision),
		Notes:    in.Body.Notes,
		Revision: in.Body.Revision,
	})
	if err != nil {
		return nil, err
	}
	return &reply[*expense.Record]{d.show(ctx, e)}, nil
}
