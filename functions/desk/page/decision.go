package page

import (
	"context"
	"net/http"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/identity"
	"example.com/comptoir/shared/screen"
)

// Choice is an expense with what one person may do about it.
type Choice struct {
	*expense.Record
	Person string
	// NoApproval and NoRejection say why the person may not, or are empty.
	NoApproval, NoRejection string
	Flagged                 bool
	TwoApprovers            bool

	// Action is where the decision is posted. Verdict and Notes are those of an
	// attempt that was refused.
	Action  string
	Verdict expense.Verdict
	Notes   screen.Text
}

// Choose asks the service what the caller may do about an expense.
func Choose(ctx context.Context, service *expense.Service, r *expense.Expense) Choice {
	person := identity.Caller(ctx)
	refusal := func(verdict expense.Verdict) string {
		if err := service.MayDecide(person, verdict, r); err != nil {
			return Sentence(fault.Of(err).Message)
		}
		return ""
	}
	return Choice{Record: service.Show(person, r), Flagged: r.Flagged(), Person: person, NoApproval: refusal(expense.Approve), NoRejection: refusal(expense.Reject), TwoApprovers: service.ApproversNeeded(r) > 1}
}

// Posted returns the decision in a form that ReadForm has read.
func Posted(r *http.Request) expense.Decision {
	return expense.Decision{By: identity.Caller(r.Context()), Verdict: expense.Verdict(r.PostFormValue("decision")), Notes: r.PostFormValue("notes")}
}

// Keep puts back what was typed for a decision that was refused, if there was one.
func (c *Choice) Keep(decision expense.Decision) {
	c.Verdict, c.Notes = decision.Verdict, screen.Redact(decision.Notes)
}

// Undecided is Refused for a decision.
func (v View) Undecided(ctx context.Context, err error) View {
	switch kind := fault.Of(err).Kind; {
	case kind == fault.Conflict:
		return v.Refused(ctx, "Someone else decided first, so your decision was not recorded", err)
	case kind >= fault.Internal:
		return v.Refused(ctx, "Your decision could not be confirmed; it is safe to make it again", err)
	}
	return v.Refused(ctx, "Your decision was not recorded", err)
}
