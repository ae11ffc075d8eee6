package approval

import (
	"cmp"
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

const maxDelivering = 32

// Courier carries news of expenses out of the store. Either call may be repeated.
type Courier interface {
	Publish(context.Context, Event) error
	Archive(context.Context, *Record) error
}

// Progress counts what a sweep did.
type Progress struct {
	// Expenses is 0 once nothing is left that was due.
	Expenses, Events, Archived, Reviewed, Failed int
}

// errand is one expense's share of a Deliver.
type errand struct {
	*document
	// after is its todo with what was done cleared, and what failed put off.
	after    todo
	progress Progress
	err      error
}

// Deliver sends the events and archives that were due before a time, for up to
// MaxBatch expenses, longest due first. Work is crossed off only once it is done,
// so a crash or a second sweep can repeat it but never lose it. What fails goes
// to the back of the line, and the first such error is returned after the rest.
func (s *Service) Deliver(ctx context.Context, courier Courier, before time.Time) (Progress, error) {
	stored, docs, err := s.owed(ctx, "due", before)
	if err != nil || len(docs) == 0 {
		return Progress{}, err
	}
	errands := make([]errand, len(docs))
	var group errgroup.Group
	group.SetLimit(maxDelivering)
	for i, d := range docs {
		errands[i] = errand{document: d, after: d.Todo}
		group.Go(func() error {
			s.deliver(ctx, courier, &errands[i], before)
			return errands[i].err
		})
	}
	failure := group.Wait()
	err = s.revise(ctx, stored, func(i int, d *document) { d.Todo.crossOff(errands[i].Todo, errands[i].after) })
	if err != nil {
		return Progress{}, err
	}
	progress := Progress{Expenses: len(errands)}
	for _, e := range errands {
		progress.Add(e.progress)
	}
	return progress, failure
}

// owed returns a batch of the expenses whose field, due or retry, is before a time.
func (s *Service) owed(ctx context.Context, field string, before time.Time) ([]store.Doc, []*document, error) {
	page, err := s.Store.Query(ctx, store.Query{Collection: schema.Expenses, OrderBy: field, Before: store.Instant(before), Limit: MaxBatch})
	if err != nil {
		return nil, nil, err
	}
	// They are written back in one commit, so half of one leaves them room to grow.
	size := 0
	page.Docs = slices.DeleteFunc(page.Docs, func(doc store.Doc) bool {
		size += len(doc.Body)
		return size > store.MaxCommit/2
	})
	docs := make([]*document, len(page.Docs))
	for i, doc := range page.Docs {
		if docs[i], err = store.JSON[document](doc); err != nil {
			return nil, nil, err
		}
	}
	return page.Docs, docs, nil
}

// revise edits the expenses as they stand at the commit, which may be later than stored.
func (s *Service) revise(ctx context.Context, stored []store.Doc, edit func(i int, d *document)) error {
	return store.Revise(ctx, s.Store, stored, func(tx *store.Tx) error {
		for i, doc := range stored {
			d := &document{}
			if _, err := tx.Get(doc.Key, d); err != nil {
				return err
			}
			edit(i, d)
			if err := d.save(tx); err != nil {
				return err
			}
		}
		return nil
	})
}

// Add adds more to p.
func (p *Progress) Add(more Progress) {
	p.Expenses += more.Expenses
	p.Events += more.Events
	p.Archived += more.Archived
	p.Reviewed += more.Reviewed
	p.Failed += more.Failed
}

func isDue(at, before time.Time) bool { return !at.IsZero() && at.Before(before) }

func (s *Service) deliver(ctx context.Context, courier Courier, e *errand, before time.Time) {
	try := func(at *time.Time, done *int, send func() error) (sent bool) {
		if !isDue(*at, before) {
			return false
		}
		if err := send(); err != nil {
			*at, e.err = before, cmp.Or(e.err, err)
			e.progress.Failed++
			return false
		}
		*at = time.Time{}
		*done++
		return true
	}
	try(&e.after.PendingAt, &e.progress.Events, func() error { return courier.Publish(ctx, e.pendingEvent()) })
	try(&e.after.OutcomeAt, &e.progress.Events, func() error { return courier.Publish(ctx, e.outcomeEvent()) })
	try(&e.after.ArchiveAt, &e.progress.Archived, func() error { return courier.Archive(ctx, &e.Record) })

	period := s.Policy.RemindAfter
	if period == 0 {
		e.after.RemindAt = time.Time{}
		return
	}
	reminder, next := e.reminderEvent(before, period)
	// The first period can still be running if the policy has lengthened it.
	early := isDue(e.after.RemindAt, before) && reminder.At.Equal(e.ReceivedAt)
	if early || try(&e.after.RemindAt, &e.progress.Events, func() error { return courier.Publish(ctx, reminder) }) {
		e.after.RemindAt = next
	}
}

// crossOff applies a sweep's change, from before to after, to each piece that
// nothing else has changed meanwhile.
func (t *todo) crossOff(before, after todo) {
	apply := func(piece *time.Time, before, after time.Time) {
		if piece.Equal(before) {
			*piece = after
		}
	}
	apply(&t.PendingAt, before.PendingAt, after.PendingAt)
	apply(&t.OutcomeAt, before.OutcomeAt, after.OutcomeAt)
	apply(&t.ArchiveAt, before.ArchiveAt, after.ArchiveAt)
	apply(&t.RemindAt, before.RemindAt, after.RemindAt)
}

// OldestWait returns how long the oldest pending expense has waited.
func (s *Service) OldestWait(ctx context.Context) (time.Duration, error) {
	oldest, _, err := s.page(ctx, QueueFilter{ByAge: true, Limit: 1}.query())
	if len(oldest) == 0 {
		return 0, err
	}
	return s.Now().Sub(oldest[0].ReceivedAt), nil
}
