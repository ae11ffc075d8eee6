package expense

import (
	"slices"
	"time"

	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/screen"
	"example.com/comptoir/shared/store"
)

// action is something that moves an expense.
type action int

const (
	refuse action = iota
	autoApprove
	hold
	approveFirst
	approve
	reject
)

// role is who may take an action.
type role int

const (
	intake role = iota
	// reviewer is one who has no conflict of interest.
	reviewer
	// approver is a reviewer whose limit covers the expense, and who has not
	// approved it yet.
	approver
)

// arriving is the status of an expense that intake has not routed yet.
const arriving Status = ""

// transition is one way for an expense to move.
type transition struct {
	from   Status
	action action
	by     role
	to     Status
	// step is what the history calls it.
	step string
	// causes and cancels are kinds of effect. See effects.go.
	causes, cancels []string
}

var (
	whenHeld     = []string{EffectEvent, EffectReminder}
	whenDecided  = []string{EffectEvent, EffectArchive}
	whilePending = []string{EffectReminder, EffectReview}
)

// transitions is every way. Nothing else changes an expense's status.
var transitions = []transition{
	{from: arriving, action: refuse, by: intake, to: Invalid, step: string(Invalid)},
	{from: arriving, action: autoApprove, by: intake, to: Approved, step: string(Approved), causes: whenDecided},
	{from: arriving, action: hold, by: intake, to: Pending, step: StepHeld, causes: whenHeld},
	{from: Pending, action: approveFirst, by: approver, to: Pending, step: StepFirstApproval},
	{from: Pending, action: approve, by: approver, to: Approved, step: string(Approved), causes: whenDecided, cancels: whilePending},
	{from: Pending, action: reject, by: reviewer, to: Rejected, step: string(Rejected), causes: whenDecided, cancels: whilePending},
}

// transitionOf returns the row for an action on e, or a Conflict if there is none.
func transitionOf(e *Expense, a action) (transition, error) {
	at := slices.IndexFunc(transitions, func(t transition) bool { return t.from == e.Status && t.action == a })
	switch {
	case at >= 0:
		return transitions[at], nil
	case e.Outcome != nil:
		return transition{}, fault.New(fault.Conflict, "the expense was already %s by %s", e.Status, e.Outcome.By)
	}
	return transition{}, fault.New(fault.Conflict, "an invalid expense cannot be decided; correct it and send it again")
}

// act is an action as someone takes it.
type act struct {
	action action
	by     string
	at     time.Time
	notes  screen.Text
}

// move applies an act to an expense: its status, outcome, history and effects,
// and the month's totals. The caller has checked who acts, and saves the expense.
func move(tx *store.Tx, e *Expense, a act, p *policy.Policy) error {
	t, err := transitionOf(e, a.action)
	if err != nil {
		return err
	}
	e.Status = t.to
	e.note(a.at, t.step, a.by, a.notes)
	if t.by == approver {
		e.Approvers = append(e.Approvers, a.by)
	}
	if t.to == Approved || t.to == Rejected {
		e.Outcome = outcomeOf(e, t, a)
	}
	for _, kind := range t.cancels {
		e.effects.Cancel(kind)
	}
	for _, kind := range t.causes {
		cause(e, kind, a.at, p)
	}
	if t.from != t.to {
		countInTotals(tx, e)
	}
	return nil
}

func outcomeOf(e *Expense, t transition, a act) *Outcome {
	outcome := &Outcome{Approved: t.to == Approved, Reviewer: System, By: a.by, At: a.at, Notes: autoApprovalNotes()}
	if t.by != intake {
		outcome.Reviewer = "human"
		outcome.Notes = decisionNotes(e, a.notes)
	}
	return outcome
}
