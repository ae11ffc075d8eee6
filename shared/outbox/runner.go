package outbox

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/telemetry"
)

// batchSize is how many documents one query returns and one commit rewrites.
const batchSize = 100

// Runner runs the effects of one collection, whose documents have type T. Any
// number may run at once: that can repeat an effect that has no Lease, but never lose one.
type Runner[T any] struct {
	Store      store.Store
	Collection *store.Collection
	Decode     store.Decoder[T]
	// Save writes a document back, with the fields of Effects.Index.
	Save    func(*store.Tx, *T) error
	Effects func(*T) *Effects
	Now     func() time.Time
	// Handlers run in this order. Effects of a kind that has none keep waiting.
	Handlers []Handler[T]
}

// Report says what a run did, by kind.
type Report map[string]Tally

// Tally counts the effects of one kind.
type Tally struct {
	Done, Failed int
	// FirstFailure is the error of the first effect that failed.
	FirstFailure error
}

// Run does what is due, longest due first, and stops short of ctx's deadline.
// What it does not reach is still due at the next run. An unreadable document
// is alerted on and skipped.
//
// Its error is the store's. The failures of effects are in the report.
func (r Runner[T]) Run(ctx context.Context) (Report, error) {
	report := Report{}
	var errs []error
	for i, handler := range r.Handlers {
		tally, err := r.runKind(ctx, handler, len(r.Handlers)-i)
		report[handler.Kind] = tally
		errs = append(errs, err)
	}
	return report, errors.Join(errs...)
}

func (r Runner[T]) runKind(ctx context.Context, handler Handler[T], kindsLeft int) (Tally, error) {
	ctx, step := telemetry.Start(ctx, handler.Kind)
	defer step.End()
	// The extra share is left for recording what the handlers did.
	turn, cancel := shareOfTime(ctx, kindsLeft+1)
	defer cancel()

	pass := &pass[T]{Runner: r, handler: handler, before: r.Now().Add(time.Microsecond)}
	due := Due(r.Collection, handler.Kind, pass.before, batchSize)
	for page, err := range store.Pages(ctx, r.Store, due) {
		if err != nil {
			return pass.tally, err
		}
		for _, docs := range store.Commits(page) {
			attempts, err := pass.take(ctx, docs)
			if err != nil {
				return pass.tally, err
			}
			pass.attempt(turn, attempts)
			if err := pass.record(ctx, attempts); err != nil {
				return pass.tally, err
			}
		}
		if turn.Err() != nil {
			break
		}
	}
	return pass.tally, nil
}

// shareOfTime returns a context that has one of so many equal shares of ctx's time.
func shareOfTime(ctx context.Context, shares int) (context.Context, context.CancelFunc) {
	deadline, limited := ctx.Deadline()
	if !limited {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Until(deadline)/time.Duration(shares))
}

// pass is one run's work on one kind.
type pass[T any] struct {
	Runner[T]
	handler Handler[T]
	// before is the time before which an effect counts as due.
	before time.Time
	tally  Tally
}

// attempt is one call of a handler.
type attempt[T any] struct {
	doc    store.Doc
	value  *T
	effect Effect
	// started is false if time ran out first.
	started bool
	change  Change[T]
	err     error
}

// take returns an attempt for each due effect of docs that this run may do.
func (p *pass[T]) take(ctx context.Context, docs []store.Doc) ([]*attempt[T], error) {
	if p.handler.Lease == 0 {
		return p.due(ctx, docs), nil
	}
	var attempts []*attempt[T]
	err := store.Revise(ctx, p.Store, docs, func(tx *store.Tx) error {
		var current []store.Doc
		for _, listed := range docs {
			if doc, found := tx.Doc(listed.Key); found {
				current = append(current, doc)
			}
		}
		attempts = p.due(ctx, current)
		end := p.Now().Add(p.handler.Lease)
		for _, a := range attempts {
			effects := *p.Effects(a.value)
			effects[slices.IndexFunc(effects, a.effect.sameAs)].Due = end
			a.effect.Due = end
			if err := p.Save(tx, a.value); err != nil {
				return err
			}
		}
		return nil
	})
	return attempts, err
}

func (p *pass[T]) due(ctx context.Context, docs []store.Doc) []*attempt[T] {
	var attempts []*attempt[T]
	for _, doc := range docs {
		value, err := p.Decode(doc)
		if err != nil {
			store.AlertUnreadable(ctx, doc.Key, err)
			continue
		}
		for _, effect := range *p.Effects(value) {
			if effect.Kind == p.handler.Kind && effect.Due.Before(p.before) {
				attempts = append(attempts, &attempt[T]{doc: doc, value: value, effect: effect})
			}
		}
	}
	return attempts
}

// attempt calls the handler for each of the attempts, while there is time.
func (p *pass[T]) attempt(ctx context.Context, attempts []*attempt[T]) {
	if p.handler.Lease > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, p.handler.Lease/2) // The rest is for recording.
		defer cancel()
	}
	var group errgroup.Group
	group.SetLimit(max(p.handler.AtOnce, 1))
	for _, a := range attempts {
		group.Go(func() error {
			a.started = ctx.Err() == nil
			if a.started {
				a.change, a.err = p.handler.Run(ctx, a.value, a.effect)
			}
			return nil
		})
	}
	_ = group.Wait() // Each error is in its attempt.
}

// record commits what came of the attempts, on the documents as they now stand.
func (p *pass[T]) record(ctx context.Context, attempts []*attempt[T]) error {
	var (
		docs []store.Doc
		keys []store.Key
	)
	for _, a := range attempts {
		docs = append(docs, a.doc)
		keys = append(keys, a.doc.Key)
	}
	recordAll := func(tx *store.Tx) error {
		for _, a := range attempts {
			if err := p.recordOne(ctx, tx, a); err != nil {
				return err
			}
		}
		return nil
	}
	var err error
	if p.handler.Lease > 0 {
		err = store.Update(ctx, p.Store, keys, recordAll) // The lease has changed the documents.
	} else {
		err = store.Revise(ctx, p.Store, docs, recordAll)
	}
	if err != nil {
		return err
	}
	for _, a := range attempts {
		if a.started {
			p.tally.count(a.err)
		}
	}
	return nil
}

func (p *pass[T]) recordOne(ctx context.Context, tx *store.Tx, a *attempt[T]) error {
	doc, found := tx.Doc(a.doc.Key)
	if !found {
		return nil
	}
	value, err := p.Decode(doc)
	if err != nil {
		store.AlertUnreadable(ctx, doc.Key, err)
		return nil
	}
	effects := p.Effects(value)
	at := slices.IndexFunc(*effects, a.effect.sameAs)
	if at < 0 {
		return nil // It was cancelled, or another run has recorded it.
	}
	if !a.started && p.handler.Lease == 0 {
		return nil
	}
	if !a.started {
		(*effects)[at].Due = p.before // It gives the lease back.
		return p.Save(tx, value)
	}
	failures := a.effect.Attempts + 1
	if a.err == nil || p.handler.Retry.givesUp(failures, a.err) {
		*effects = slices.Delete(*effects, at, at+1)
	} else {
		(*effects)[at].Attempts = failures
		(*effects)[at].Due = p.before.Add(p.handler.Retry.delayAfter(failures))
	}
	if a.err == nil && a.change != nil {
		a.change(value)
	}
	return p.Save(tx, value)
}

func (t *Tally) count(err error) {
	if err == nil {
		t.Done++
		return
	}
	t.Failed++
	if t.FirstFailure == nil {
		t.FirstFailure = err
	}
}
