package expense

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/comptoir/shared/screen"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
	"example.com/comptoir/shared/telemetry"
)

// pass is one attempt to commit a batch.
type pass struct {
	*batch
	tx     *store.Tx
	limits *limits

	results []Result
	// unadvised are the held expenses that the model has yet to see.
	unadvised []*Expense
}

func (p *pass) run(ctx context.Context) error {
	ctx, step := telemetry.Start(ctx, "route")
	defer step.End()
	if err := p.readBusyDays(ctx); err != nil {
		return err
	}
	// Expenses are dated by the attempt that commits them, however long the model
	// took. They are a microsecond apart, so that lists give them in this order.
	at := p.service.commitTime(p.tx).Add(-time.Duration(len(p.arrivals)) * time.Microsecond)
	for _, a := range p.arrivals {
		at = at.Add(time.Microsecond)
		result, err := p.admit(ctx, a, at)
		if err != nil {
			return err
		}
		p.results = append(p.results, result)
	}
	if len(p.unadvised) > 0 {
		return errNeedsAdvice
	}
	if err := p.markDuplicates(ctx); err != nil {
		return err
	}
	return p.limits.save()
}

// readBusyDays reads, in one round trip, the further documents of the days that are full.
func (p *pass) readBusyDays(ctx context.Context) error {
	var keys []store.Key
	for _, a := range p.arrivals {
		if a.refused() || !a.valid() {
			continue
		}
		e := a.expense
		d, err := cached(ctx, p.tx, p.limits.days, dayKey(e.filedUnder, e.Date))
		if err != nil {
			return err
		}
		if len(d.Claims) >= maxClaimsInDay {
			keys = append(keys, amountKey(e.filedUnder, e))
		}
	}
	return p.tx.Read(ctx, keys...)
}

func (p *pass) admit(ctx context.Context, a *arrival, at time.Time) (Result, error) {
	if a.refused() {
		return Result{Refusal: a.refusal}, nil
	}
	seen, err := a.lookFor(ctx, p.tx, p.limits)
	if seen.stored != nil || err != nil {
		return Result{Expense: seen.stored}, err
	}
	e := new(*a.expense)
	e.ID = seen.freeID
	e.ReceivedAt = at
	e.note(at, StepReceived, cmp.Or(e.SubmittedBy, System), screen.Text{})
	first := act{action: refuse, by: System, at: at}
	if a.valid() {
		if err := p.route(ctx, a, e, seen); err != nil {
			return Result{}, err
		}
		first.action = autoApprove
		if len(e.Holds) > 0 {
			first.action = hold
		}
	}
	if err := move(p.tx, e, first, p.service.Policy); err != nil {
		return Result{}, err
	}
	if e.Status == Pending {
		e.Needs = needsOf(e, a.where.Named, p.service.Policy)
		p.review(e)
	}
	return Result{Expense: e, New: true}, save(p.tx, e)
}

// route gives a new expense its holds, knowing of the stored ones that it may be.
func (p *pass) route(ctx context.Context, a *arrival, e *Expense, seen sighting) error {
	where := a.where
	if seen.mayBe != "" {
		where.mayBe = []string{seen.mayBe}
	}
	if key, has := a.transactionKey(); has {
		earlier, err := p.limits.useTransaction(ctx, key, e)
		if err != nil {
			return err
		}
		where.mayBe = append(where.mayBe, earlier...)
	}
	return route(ctx, p.limits, e, where)
}

// review scores a held expense, or notes that the model must be asked first. A
// security event is never reviewed.
func (p *pass) review(e *Expense) {
	if e.SecurityEvent {
		return
	}
	hasModel := p.service.Advisor != nil
	if hasModel && p.advice == nil {
		p.unadvised = append(p.unadvised, e)
		return
	}
	given := p.advice[e.ID]
	score(e, given.review, e.ReceivedAt, p.service.Policy)
	if hasModel && given.worthRetrying() {
		cause(e, EffectReview, e.ReceivedAt, p.service.Policy)
	}
}

func (p *pass) markDuplicates(ctx context.Context) error {
	var added []*Expense
	for _, result := range p.results {
		if result.New {
			added = append(added, result.Expense)
		}
	}
	return p.service.markRepeated(ctx, p.limits, added)
}

// markRepeated flags the pending expenses that later ones repeat, so that neither
// of a pair can be approved in bulk.
func (s *Service) markRepeated(ctx context.Context, l *limits, later []*Expense) error {
	tx := l.tx
	var keys []store.Key
	for _, e := range later {
		for _, id := range e.DuplicateOf {
			keys = append(keys, schema.Expenses.Key(id))
		}
	}
	if err := tx.Read(ctx, keys...); err != nil {
		return err
	}
	for _, e := range later {
		for _, id := range e.DuplicateOf {
			earlier, err := load(tx, id)
			if err != nil {
				// Nobody can approve it while it is unreadable.
				store.AlertUnreadable(ctx, schema.Expenses.Key(id), err)
				continue
			}
			if earlier == nil || earlier.Status != Pending {
				continue
			}
			if len(earlier.RepeatedBy) >= maxDuplicates || slices.Contains(earlier.RepeatedBy, e.ID) {
				continue
			}
			if err := s.upgradeOne(ctx, l, earlier); err != nil {
				return err
			}
			earlier.RepeatedBy = append(earlier.RepeatedBy, e.ID)
			if err := save(tx, earlier); err != nil {
				return err
			}
		}
	}
	return nil
}
