package desk

import (
	"context"
	"fmt"
	"net/http"

	"example.com/comptoir/functions/desk/page"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/identity"
)

// After an action, the next page's URL only says which expenses to look at. A notice
// says what the store holds about the caller's part in them, so no link can make the
// desk report what did not happen.
const (
	submittedParam = "submitted"
	decidedParam   = "decided"
	approvedParam  = "approved"
)

const nothingApproved = "Nothing was approved"

// submissionNotice confirms an expense to the person who sent it. It is nil for anyone else.
func (s site) submissionNotice(ctx context.Context, record *expense.Record) *page.Notice {
	if !s.service.Roles.Same(identity.Caller(ctx), record.SubmittedBy) {
		return nil
	}
	return &page.Notice{
		Title: "Expense submitted",
		Text:  fmt.Sprintf("It is %s.", record.Status),
		Link:  page.Link{Label: "Submit another", Path: formPath},
	}
}

// decisionNotice confirms the caller's decision that led to this page, if there is one.
func (s site) decisionNotice(r *http.Request) (*page.Notice, error) {
	id := r.URL.Query().Get(decidedParam)
	if id == "" {
		return nil, nil
	}
	ctx := r.Context()
	found, err := s.getAll(ctx, []string{id})
	if err != nil || len(found.Items) == 0 {
		return nil, err
	}
	e := found.Items[0]
	if !s.standsAsDecidedBy(identity.Caller(ctx), e) {
		return nil, nil
	}
	record := s.show(ctx, e)
	notice := &page.Notice{
		Title: page.Capital(record.Status) + " " + summary(record),
		Link:  page.Link{Label: "View", Path: expensePath(record.ID)},
	}
	if record.Status == expense.Pending {
		notice.Title = "First approval given to " + summary(record)
		notice.Text = "It now waits for a second approver."
	}
	return notice, nil
}

// standsAsDecidedBy reports whether person rejected the expense, or gave an approval that still holds.
func (s site) standsAsDecidedBy(person string, e *expense.Expense) bool {
	if e.Status == expense.Rejected {
		return s.service.Roles.Same(person, e.Outcome.By)
	}
	return s.service.HasApproved(person, e)
}

// bulkNotice confirms the caller's bulk approval that led to this page, if there is one.
func (s site) bulkNotice(r *http.Request) (*page.Notice, error) {
	ids := distinct(r.URL.Query()[approvedParam])
	if len(ids) > pageSize {
		return nil, nil
	}
	found, err := s.getAll(r.Context(), ids)
	if err != nil {
		return nil, err
	}
	counts := s.tally(r.Context(), found.Items)
	if counts == (tally{}) {
		return nil, nil
	}
	return &page.Notice{Title: counts.String()}, nil
}

// tally counts one person's approvals: those that are final, and those that wait for a second.
type tally struct{ final, waiting int }

func (s site) tally(ctx context.Context, expenses []*expense.Expense) tally {
	var t tally
	for _, e := range expenses {
		if !s.service.HasApproved(identity.Caller(ctx), e) {
			continue
		}
		switch e.Status {
		case expense.Approved:
			t.final++
		case expense.Pending:
			t.waiting++
		}
	}
	return t
}

func (t tally) String() string {
	final := "You approved " + plural(t.final, "expense", "expenses")
	switch {
	case t.final == 0 && t.waiting == 0:
		return nothingApproved
	case t.waiting == 0:
		return final
	case t.final == 0:
		return plural(t.waiting, "expense has your approval and needs", "expenses have your approval and need") + " a second approver"
	}
	return final + "; " + plural(t.waiting, "more needs", "more need") + " a second approver"
}

func plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// summary names an expense in a title or a notice.
func summary(record *expense.Record) string {
	return fmt.Sprintf("%s from %s", record.Amount, record.Submitter)
}
