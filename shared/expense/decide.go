package expense

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/fold"
	"example.com/comptoir/shared/screen"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
	"example.com/comptoir/shared/telemetry"
)

// Verdict is what a reviewer decides.
type Verdict string

// The verdicts.
const (
	Approve Verdict = "approve"
	Reject  Verdict = "reject"
)

// MaxNotes is the length of a decision's notes, in characters.
const MaxNotes = 2000

// Decision is the command by which a person approves or rejects an expense.
type Decision struct {
	By      string
	Verdict Verdict
	// Notes are raw text. A rejection needs some.
	Notes string
	// Revision is the one that the person saw. 0 stands for the first.
	Revision int
	// Bulk refuses an expense that is Flagged at the moment of the decision.
	Bulk bool
}

// Decide applies a decision and returns the expense. Of decisions that race, one
// wins; its author may repeat it harmlessly.
//
// Its errors are Problems, ErrNotFound, and those of MayDecide. A stale Revision is
// a Conflict.
func (s *Service) Decide(ctx context.Context, id string, d Decision) (*Expense, error) {
	ctx, step := telemetry.Start(ctx, "decide")
	defer step.End()
	if !s.Roles.IsReviewer(d.By) {
		return nil, ErrNotReviewer
	}
	d.Verdict = Verdict(strings.ToLower(strings.TrimSpace(string(d.Verdict))))
	notes, err := d.check()
	if err != nil {
		return nil, err
	}
	if err := s.Upgrader.ReadyOnce(ctx); err != nil {
		return nil, err
	}
	var e *Expense
	err = store.Update(ctx, s.Store, []store.Key{schema.Expenses.Key(id)}, func(tx *store.Tx) (err error) {
		e, err = s.decideIn(ctx, tx, id, d, notes)
		return err
	})
	if err != nil {
		return nil, err
	}
	slog.InfoContext(ctx, "decision", "expense", e.ID, "verdict", d.Verdict, "by", d.By, "status", e.Status)
	return e, nil
}

// check returns the decision's notes, screened, or its Problems.
func (d Decision) check() (screen.Text, error) {
	if d.Verdict != Approve && d.Verdict != Reject {
		return screen.Text{}, Problems{{FieldVerdict, fmt.Sprintf("the decision must be %q or %q", Approve, Reject)}}
	}
	if utf8.RuneCountInString(d.Notes) > MaxNotes {
		return screen.Text{}, Problems{{FieldNotes, fmt.Sprintf("the notes are longer than %d characters", MaxNotes)}}
	}
	notes := screen.Redact(strings.TrimSpace(d.Notes))
	if d.Verdict == Reject && fold.Normal(notes.String()) == "" {
		return screen.Text{}, Problems{{FieldNotes, "a rejection needs notes that say why"}}
	}
	return notes, nil
}

func (s *Service) decideIn(ctx context.Context, tx *store.Tx, id string, d Decision, notes screen.Text) (*Expense, error) {
	e, err := load(tx, id)
	if err != nil {
		return nil, err
	}
	if e == nil {
		return nil, ErrNotFound
	}
	if e.outdated {
		// An earlier release wrote it after the store was found ready.
		return nil, store.ErrUpgrading
	}
	if s.isRepeat(d, e) {
		return e, nil
	}
	if err := s.MayDecide(d.By, d.Verdict, e); err != nil {
		return nil, err
	}
	if cmp.Or(d.Revision, 1) != e.Revision {
		return nil, fault.New(fault.Conflict, "the expense is at revision %d, which is not the one that you decided on", e.Revision)
	}
	if d.Bulk && e.Flagged() {
		return nil, fault.New(fault.Forbidden, "a flagged expense must be opened and decided on its own")
	}

	e.Needs.Approvers = s.ApproversNeeded(e)
	l := newLimits(tx, s.Policy)
	if d.Verdict == Reject {
		if err := l.reject(ctx, e); err != nil {
			return nil, err
		}
	}
	decided := act{action: s.actionFor(d.Verdict, e), by: d.By, at: s.commitTime(tx), notes: notes}
	if err := move(tx, e, decided, s.Policy); err != nil {
		return nil, err
	}
	if err := l.save(); err != nil {
		return nil, err
	}
	return e, save(tx, e)
}

// isRepeat reports whether the person has given this verdict already, and it stands.
func (s *Service) isRepeat(d Decision, e *Expense) bool {
	if d.Verdict == Approve {
		return e.Status != Rejected && s.HasApproved(d.By, e)
	}
	return e.Status == Rejected && s.Roles.Same(d.By, e.Outcome.By)
}

// HasApproved reports whether person is one of the expense's approvers.
func (s *Service) HasApproved(person string, e *Expense) bool { return s.isAmong(person, e.Approvers) }

func (s *Service) isAmong(person string, people []string) bool {
	return slices.ContainsFunc(people, func(other string) bool { return s.Roles.Same(other, person) })
}

func (s *Service) actionFor(verdict Verdict, e *Expense) action {
	switch {
	case verdict == Reject:
		return reject
	case len(e.Approvers)+1 < s.ApproversNeeded(e):
		return approveFirst
	}
	return approve
}

// ApproversNeeded returns how many people must approve an expense: what intake
// settled, or more if the policy now asks for more.
func (s *Service) ApproversNeeded(e *Expense) int {
	if exceeds(e, s.Policy.SecondApproverAbove, s.Policy) {
		return max(e.Needs.Approvers, 2)
	}
	return max(e.Needs.Approvers, 1)
}

// MayDecide returns nil if person may now give the verdict. Otherwise it returns a
// Conflict if the expense is not pending, and a Forbidden fault that says why not.
func (s *Service) MayDecide(person string, verdict Verdict, e *Expense) error {
	if !s.Roles.IsReviewer(person) {
		return ErrNotReviewer
	}
	if s.hasConflictOfInterest(person, verdict, e) {
		return fault.New(fault.Forbidden, "nobody may decide an expense that is theirs or that they submitted")
	}
	t, err := transitionOf(e, s.actionFor(verdict, e))
	if err != nil || t.by != approver {
		return err
	}
	return s.checkApprover(person, e)
}

// hasConflictOfInterest errs towards yes. It takes those whom intake barred, and
// those whom today's policy finds in the submitter.
func (s *Service) hasConflictOfInterest(person string, verdict Verdict, e *Expense) bool {
	switch {
	case s.Roles.Same(person, e.SubmittedBy), s.Roles.Mentions(e.Owner, person):
		return true
	case s.Roles.Same(e.Owner, e.SubmittedBy):
		return false // It is plainly the sender's, whoever else they name.
	case verdict == Reject && e.Owner == "" && len(e.Needs.Barred) > 1:
		return false // Or naming every reviewer would keep it in the queue for ever.
	}
	return s.isAmong(person, e.Needs.Barred) || s.Roles.Mentions(e.Submitter.WithoutMarkers(), person)
}

func (s *Service) checkApprover(person string, e *Expense) error {
	limit, listed := s.Roles.Limit(person)
	switch {
	case s.HasApproved(person, e):
		return fault.New(fault.Forbidden, "you have approved this expense, and it waits for a second person")
	case e.Needs.Approvers == 0 && policy.IsBuiltIn(s.Policy.Version):
		return fault.New(fault.Forbidden, "the expense was held under the policy %s: set EXPENSE_POLICY to approve it", e.PolicyVersion)
	case !listed && s.isAmong(person, e.Needs.OverLimit):
		return fault.New(fault.Forbidden, "the amount is above your approval limit under the policy %s", e.PolicyVersion)
	case !exceeds(e, limit, s.Policy):
		return nil
	case e.Amount.Currency != s.Policy.Currency:
		return fault.New(fault.Forbidden, "your approval limit is in %s, so an expense in %s needs a reviewer with no limit",
			s.Policy.Currency, e.Amount.Currency)
	}
	return fault.New(fault.Forbidden, "the amount is above your approval limit of %s", s.Policy.Amount(limit))
}
