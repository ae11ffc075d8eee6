package page

import (
	"context"
	"net/http"
	"strconv"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/identity"
	"example.com/comptoir/shared/screen"
)

// Choice is what one person may read of an expense, and what they may do about it.
// Beside the Record it holds nothing that follows from the review.
type Choice struct {
	*expense.Record
	// NoApproval and NoRejection say why the person may not, or are empty.
	NoApproval, NoRejection string
	TwoApprovers            bool
	// OwnOutcome says that the person gave the final decision.
	OwnOutcome bool

	// Action is where the decision is posted. Verdict and Notes are those of an
	// attempt that was refused.
	Action  string
	Verdict expense.Verdict
	Notes   screen.Text
}

// Choose asks the service what the caller may read of an expense, and do about it.
func Choose(ctx context.Context, service *expense.Service, e *expense.Expense) Choice {
	person := identity.Caller(ctx)
	p := Printer(ctx)
	whyNot := func(verdict expense.Verdict) string {
		err := service.MayDecide(person, verdict, e)
		switch {
		case err == nil:
			return ""
		case e.Status == expense.Invalid:
			return p.Text("An invalid expense cannot be decided.")
		case !service.Roles.IsReviewer(person):
			return p.Text("A reviewer will decide this expense.")
		}
		return Sentence(p, fault.Of(err).Message)
	}
	return Choice{
		Record:       service.Show(person, e),
		NoApproval:   whyNot(expense.Approve),
		NoRejection:  whyNot(expense.Reject),
		TwoApprovers: e.Status == expense.Pending && service.ApproversNeeded(e) > 1,
		OwnOutcome:   e.Outcome != nil && service.Roles.Same(person, e.Outcome.By),
	}
}

// ReadDecision returns the caller's decision from a posted form.
func ReadDecision(w http.ResponseWriter, r *http.Request) (expense.Decision, error) {
	if err := ReadForm(w, r); err != nil {
		return expense.Decision{}, err
	}
	revision, err := ParseRevision(r.PostFormValue("revision"))
	if err != nil {
		return expense.Decision{}, err
	}
	return expense.Decision{
		By:       identity.Caller(r.Context()),
		Verdict:  expense.Verdict(r.PostFormValue("decision")),
		Notes:    r.PostFormValue("notes"),
		Revision: revision,
	}, nil
}

// ParseRevision reads the hidden field that says which revision a page showed. With
// none it returns 0, which the service takes for the first.
func ParseRevision(text string) (int, error) {
	if text == "" {
		return 0, nil
	}
	revision, err := strconv.Atoi(text)
	if err != nil {
		return 0, fault.New(fault.Invalid, "the revision must be a whole number")
	}
	return revision, nil
}

// Keep puts back what was typed for a decision that was refused.
func (c *Choice) Keep(decision expense.Decision) {
	c.Verdict = decision.Verdict
	c.Notes = screen.Redact(decision.Notes)
}

// Undecided is Refused for a decision, given the expense as it now stands.
func (v View) Undecided(ctx context.Context, now Choice, err error) View {
	p := Printer(ctx)
	kind := fault.Of(err).Kind
	title := p.Text("Your decision was not recorded")
	switch {
	case kind == fault.Conflict && now.OwnOutcome:
		title = p.Text("You had already decided this expense, so this decision was not recorded")
	case kind == fault.Conflict && now.Outcome != nil:
		title = p.Text("Someone else decided first, so your decision was not recorded")
	case kind == fault.Conflict && now.Status == expense.Pending:
		title = p.Text("The expense has changed, so your decision was not recorded")
	case kind >= fault.Internal:
		title = p.Text("Your decision could not be confirmed; it is safe to make it again")
	}
	return v.Refused(ctx, title, err)
}
