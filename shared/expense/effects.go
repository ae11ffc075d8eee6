package expense

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/outbox"
	"example.com/comptoir/shared/store/schema"
)

// The kinds of effect that an expense can have. schema.Expenses declares each.
const (
	// EffectEvent publishes an Event. Its key is the status that the event is about.
	EffectEvent    = "event"
	EffectReminder = "reminder"
	EffectArchive  = "archive"
	// EffectReview asks the model again, after it failed at intake.
	EffectReview = "review"
	// EffectSettle finishes an upgrade that ran without the policy file.
	EffectSettle = "settle"
)

// cause adds the effect of something that happened to e at the given time.
func cause(e *Expense, kind string, at time.Time, p *policy.Policy) {
	switch kind {
	case EffectEvent:
		e.effects.Add(kind, string(e.Status), at)
	case EffectReminder:
		if p.RemindAfter > 0 {
			e.effects.Add(kind, "", at.Add(p.RemindAfter))
		}
	case EffectReview:
		// The call at intake was its first attempt.
		e.effects = append(e.effects, outbox.Effect{Kind: kind, Due: at, Attempts: 1})
	default:
		e.effects.Add(kind, "", at)
	}
}

// Event tells other systems about an expense. It is sent at least once, always
// with the same ID, and in no fixed order.
type Event struct {
	ID string `json:"id"`
	// Type is expense.pending, expense.approved, expense.rejected or expense.reminder.
	Type    string    `json:"type"`
	At      time.Time `json:"at"`
	Expense *Record   `json:"expense"`
}

// Destinations are where news of expenses goes. A call to either may be repeated.
// While one is nil, what is meant for it waits in the store.
type Destinations struct {
	Publish func(context.Context, Event) error
	// Archive is given a decided expense.
	Archive func(context.Context, *Record) error
}

const maxDelivering = 32

// reviewRetry asks the model eight more times, over about ten hours.
var reviewRetry = outbox.Retry{Delay: 5 * time.Minute, MaxDelay: 6 * time.Hour, MaxAttempts: 9}

type (
	handler = outbox.Handler[Expense]
	change  = outbox.Change[Expense]
)

// Outbox returns the runner of the expenses' effects. Events come first, since a
// ledger waits for them.
func (s *Service) Outbox(to Destinations) outbox.Runner[Expense] {
	d := deliverer{s, to}
	var handlers []handler
	if to.Publish != nil {
		handlers = append(handlers,
			handler{Kind: EffectEvent, Run: d.publishEvent, AtOnce: maxDelivering, Retry: outbox.Forever},
			handler{Kind: EffectReminder, Run: d.remind, AtOnce: maxDelivering, Retry: outbox.Forever})
	}
	if to.Archive != nil {
		handlers = append(handlers, handler{Kind: EffectArchive, Run: d.archive, AtOnce: maxDelivering, Retry: outbox.Forever})
	}
	if s.Advisor != nil {
		handlers = append(handlers, handler{Kind: EffectReview, Run: s.reviewAgain, AtOnce: maxAdvising, Retry: reviewRetry})
	}
	if !policy.IsBuiltIn(s.Policy.Version) {
		handlers = append(handlers, handler{Kind: EffectSettle, Run: s.settleLate, AtOnce: maxDelivering, Retry: outbox.Forever})
	}
	return outbox.Runner[Expense]{
		Store: s.Store, Collection: schema.Expenses, Decode: Decode, Save: save, Now: s.Now, Handlers: handlers,
		Effects: func(e *Expense) *outbox.Effects { return &e.effects },
	}
}

type deliverer struct {
	service *Service
	to      Destinations
}

func (d deliverer) publishEvent(ctx context.Context, e *Expense, effect outbox.Effect) (change, error) {
	event := Event{ID: e.ID + "-" + effect.Key, Type: "expense." + effect.Key, At: e.SettledAt(), Expense: e.WholeRecord()}
	if Status(effect.Key) == Pending {
		event.At = e.ReceivedAt
		showUndecided(event.Expense)
	}
	return nil, d.to.Publish(ctx, event)
}

// showUndecided shows an expense as it was held, even if it has been decided since,
// so that only one event ever says that it is to be paid.
func showUndecided(r *Record) {
	r.Status, r.Outcome, r.Approvers = Pending, nil, nil
	r.History = slices.DeleteFunc(r.History, func(entry EntryRecord) bool {
		return !slices.Contains([]string{StepReceived, StepHeld, StepReviewed}, entry.Step)
	})
}

// remind publishes the reminder for the period of waiting that now falls in, and
// causes the next. The event is named after its period, so two sweeps send the same one.
func (d deliverer) remind(ctx context.Context, e *Expense, _ outbox.Effect) (change, error) {
	p := d.service.Policy
	if p.RemindAfter == 0 {
		return nil, nil
	}
	waited := d.service.Now().Sub(e.ReceivedAt).Truncate(p.RemindAfter)
	at := e.ReceivedAt.Add(waited)
	causeNext := func(e *Expense) { cause(e, EffectReminder, at, p) }
	if waited == 0 {
		return causeNext, nil // The policy has lengthened the first period.
	}
	id := fmt.Sprintf("%s-reminder-%d", e.ID, waited/policy.Day)
	return causeNext, d.to.Publish(ctx, Event{ID: id, Type: "expense.reminder", At: at, Expense: e.WholeRecord()})
}

func (d deliverer) archive(ctx context.Context, e *Expense, _ outbox.Effect) (change, error) {
	return nil, d.to.Archive(ctx, e.WholeRecord())
}

// reviewAgain asks the model about an expense that has only the rules' review. A
// decision cancels the effect, so an expense keeps the review that it was decided on.
func (s *Service) reviewAgain(ctx context.Context, e *Expense, _ outbox.Effect) (change, error) {
	given := s.advise(ctx, e)
	if errors.Is(given.err, ErrDeclined) {
		return nil, outbox.ErrGiveUp
	}
	if given.err != nil {
		return nil, given.err
	}
	record := func(e *Expense) { score(e, given.review, s.Now(), s.Policy) }
	reviewed := *e
	reviewed.History = nil
	record(&reviewed)
	announce(ctx, &reviewed, slog.Bool("late_review", true))
	return record, nil
}
