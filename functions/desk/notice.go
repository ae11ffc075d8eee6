package desk

import (
	"context"
	"net/http"

	"example.com/comptoir/functions/desk/page"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/identity"
	"example.com/comptoir/shared/lang"
)

// After an action, the next page's URL only says which expenses to look at. A notice
// says what the store holds about the caller's part in them, so no link can make the
// desk report what did not happen.
const (
	submittedParam = "submitted"
	decidedParam   = "decided"
	approvedParam  = "approved"
)

// submissionNotice confirms an expense to the person who sent it. It is nil for anyone else.
func (s site) submissionNotice(ctx context.Context, record *expense.Record) *page.Notice {
	if !s.service.Roles.Same(identity.Caller(ctx), record.SubmittedBy) {
		return nil
	}
	p := page.Printer(ctx)
	return &page.Notice{
		Title: p.Text("Expense submitted"),
		Text:  p.Text("It is %s.", record.Status),
		Link:  page.Link{Label: p.Text("Submit another"), Path: formPath},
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
	p := page.Printer(ctx)
	record := s.show(ctx, e)
	notice := &page.Notice{
		Title: p.Text("Approved %s", summary(p, record)),
		Link:  page.Link{Label: p.Text("View"), Path: expensePath(record.ID)},
	}
	switch record.Status {
	case expense.Rejected:
		notice.Title = p.Text("Rejected %s", summary(p, record))
	case expense.Pending:
		notice.Title = p.Text("First approval given to %s", summary(p, record))
		notice.Text = p.Text("It now waits for a second approver.")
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
	return &page.Notice{Title: counts.text(page.Printer(r.Context()))}, nil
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

func (t tally) text(p lang.Printer) string {
	final := p.Plural(t.final, "You approved %d expense", "You approved %d expenses")
	switch {
	case t.final == 0 && t.waiting == 0:
		return p.Text("Nothing was approved")
	case t.waiting == 0:
		return final
	case t.final == 0:
		return p.Plural(t.waiting,
			"%d expense has your approval and needs a second approver",
			"%d expenses have your approval and need a second approver")
	}
	return p.Plural(t.waiting,
		"%[2]s; %[1]d more needs a second approver",
		"%[2]s; %[1]d more need a second approver", final)
}

// summary names an expense in a title or a notice.
func summary(p lang.Printer, record *expense.Record) string {
	return p.Text("%s from %s", record.Amount, record.Submitter)
}
