package approval

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/screen"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
	"example.com/comptoir/shared/telemetry"
)

// The verdicts.
const (
	Approve = "approve"
	Reject  = "reject"
)

// MaxNotes is the length of a decision's notes, in characters.
const MaxNotes = 2000

// Decision is a person's verdict on an expense.
type Decision struct {
	By      string
	Verdict string
	// Notes are raw text. A rejection needs some.
	Notes string
	// Bulk refuses an expense that is Flagged at the moment of the decision.
	Bulk bool
}

var (
	errNoExpense   = fault.New(fault.NotFound, "there is no such expense")
	errNotReviewer = fault.New(fault.Forbidden, "only a reviewer may do this")
)

// Decide applies a decision and returns the record. Of any decisions that race,
// one wins and the others get a Conflict; the winner may repeat theirs.
func (s *Service) Decide(ctx context.Context, id string, decision Decision) (*Record, error) {
	ctx, step := telemetry.Start(ctx, "decide")
	defer step.End()
	verdict := strings.ToLower(strings.TrimSpace(decision.Verdict))
	switch {
	case !s.IsReviewer(decision.By):
		return nil, errNotReviewer
	case verdict != Approve && verdict != Reject:
		return nil, fault.New(fault.Invalid, "the decision must be %q or %q", Approve, Reject)
	case utf8.RuneCountInString(decision.Notes) > MaxNotes:
		return nil, fault.New(fault.Invalid, "the notes are longer than %d characters", MaxNotes)
	}
	approve, notes := verdict == Approve, screen.Redact(strings.TrimSpace(decision.Notes))
	if !approve && policy.Normal(notes.String()) == "" {
		return nil, fault.New(fault.Invalid, "a rejection needs notes that say why")
	}

	var (
		d   *document
		key = schema.Expenses.Key(id)
	)
	err := store.Update(ctx, s.Store, []store.Key{key}, func(tx *store.Tx) error {
		d = &document{}
		if found, err := tx.Get(key, d); err != nil {
			return err
		} else if !found {
			return errNoExpense
		}
		if s.repeats(decision.By, approve, &d.Record) {
			return nil
		}
		if err := s.MayDecide(decision.By, approve, &d.Record); err != nil {
			return err
		}
		if decision.Bulk && d.Flagged() {
			return fault.New(fault.Forbidden, "a flagged expense must be opened and decided on its own")
		}
		return s.apply(ctx, tx, d, decision.By, approve, notes)
	})
	if err != nil {
		return nil, err
	}
	slog.InfoContext(ctx, "decision", "expense", d.ID, "verdict", verdict, "by", decision.By, "status", d.Status)
	return &d.Record, nil
}

// repeats reports whether person has already given this verdict and it stands.
func (s *Service) repeats(person string, approve bool, r *Record) bool {
	if approve {
		return r.Status != Rejected && s.hasApproved(person, r)
	}
	return r.Status == Rejected && s.same(person, r.Outcome.By)
}

func (s *Service) hasApproved(person string, r *Record) bool {
	return slices.ContainsFunc(r.Approvers, func(approver string) bool { return s.same(approver, person) })
}

// MayDecide returns nil if person may now approve, or reject, the expense.
// Otherwise its fault says why not.
func (s *Service) MayDecide(person string, approve bool, r *Record) error {
	limit, _ := s.Policy.Reviewer(person)
	switch {
	case !s.IsReviewer(person):
		return errNotReviewer
	case s.mayBeTheirs(person, r):
		return fault.New(fault.Forbidden, "nobody may decide an expense that is theirs or that they submitted")
	case r.Status == Invalid:
		return fault.New(fault.Conflict, "an invalid expense cannot be decided; correct it and send it again")
	case r.Status != Pending:
		return fault.New(fault.Conflict, "the expense was already %s by %s", r.Status, r.Outcome.By)
	case !approve:
		return nil
	case s.hasApproved(person, r):
		return fault.New(fault.Forbidden, "you have approved this expense, and it waits for a second person")
	case limit > 0 && r.Currency != s.Policy.Currency:
		return fault.New(fault.Forbidden, "your approval limit is in %s, so an expense in %s needs a reviewer with no limit", s.Policy.Currency, r.Currency)
	case limit > 0 && r.Amount.Abs() > limit:
		return fault.New(fault.Forbidden, "the amount is above your approval limit of %s %s", limit.Grouped(), s.Policy.Currency)
	}
	return nil
}

// ApproversNeeded returns how many people must approve an expense. An amount in
// another currency cannot be shown to be under the policy's, so it counts as above.
func (s *Service) ApproversNeeded(r *Record) int {
	if above := s.Policy.SecondApproverAbove; above > 0 && (r.Amount.Abs() > above || r.Currency != s.Policy.Currency) {
		return 2
	}
	return 1
}

func (s *Service) apply(ctx context.Context, tx *store.Tx, d *document, person string, approve bool, notes screen.Text) error {
	now, verdict := s.Now(), Reject
	if approve {
		verdict, d.Approvers = Approve, append(d.Approvers, person)
		if len(d.Approvers) < s.ApproversNeeded(&d.Record) {
			d.note(now, StepFirstApproval, person, notes)
			return d.save(tx)
		}
	} else if err := d.release(ctx, tx); err != nil {
		return err
	}
	summary := fmt.Sprintf("Reviewed by human. Decision: %s.", strings.ToUpper(verdict))
	if len(d.Redacted) > 0 {
		summary += " Redacted PII: " + strings.Join(d.Redacted, ", ") + "."
	}
	if d.SecurityEvent {
		summary += " Security event: prompt injection."
	}
	if !notes.Empty() {
		summary += " Notes from the reviewer: " + notes.String()
	}
	d.settle(tx, &Outcome{Approved: approve, Reviewer: "human", By: person, At: now, Notes: screen.Redact(summary)}, notes)
	return d.save(tx)
}

// settle gives an expense its outcome, and leaves the sweep to tell of it.
func (d *document) settle(tx *store.Tx, outcome *Outcome, notes screen.Text) {
	d.Status, d.Outcome = Rejected, outcome
	if outcome.Approved {
		d.Status = Approved
	}
	d.note(outcome.At, string(d.Status), outcome.By, notes)
	d.Todo.decided(outcome.At)
	countOutcome(tx, &d.Record)
}
