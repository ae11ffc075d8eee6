package approval

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// The sizes of a page, and the number at which counting stops.
const (
	DefaultLimit = 50
	MaxLimit     = 500
	MaxCount     = 10_000
)

// Get returns an expense. To someone who is no reviewer, another person's does
// not exist.
func (s *Service) Get(ctx context.Context, person, id string) (*Record, error) {
	r, err := store.Load(ctx, s.Store, schema.Expenses.Key(id), store.JSON[Record])
	if err != nil {
		return nil, err
	}
	if r == nil || (!s.IsReviewer(person) && !s.owns(person, r)) {
		return nil, errNoExpense
	}
	return r, nil
}

// Filter chooses expenses. An empty field matches all, and Submitter matches in
// any letter case.
type Filter struct {
	Status            Status
	Submitter, Source string
	// Since is the earliest time of receipt.
	Since  time.Time
	Limit  int
	Cursor string
}

// List returns a page of expenses, newest first, and the cursor of the next.
// Someone who is no reviewer sees only their own.
func (s *Service) List(ctx context.Context, person string, f Filter) ([]*Record, string, error) {
	if !s.IsReviewer(person) {
		if f.Submitter = cmp.Or(f.Submitter, person); !s.same(f.Submitter, person) || submitterField(f.Submitter) == "" {
			return nil, "", fault.New(fault.Forbidden, "only a reviewer may list someone else's expenses")
		}
	}
	if err := checkStatus(f.Status); err != nil {
		return nil, "", err
	}
	return s.page(ctx, f.query())
}

func (f Filter) query() store.Query {
	return store.Query{
		Collection: schema.Expenses, OrderBy: "received", Descending: true, From: store.Instant(f.Since), Limit: f.Limit, Cursor: f.Cursor,
		Where: map[string]string{"status": string(f.Status), "submitter": submitterField(f.Submitter), "source": f.Source},
	}
}

func checkStatus(status Status) error {
	if status != "" && !slices.Contains(Statuses, status) {
		return fault.New(fault.Invalid, "the status must be one of %v", Statuses)
	}
	return nil
}

// QueueFilter chooses pending expenses.
type QueueFilter struct {
	// ByAge puts the oldest first. Otherwise security events lead, then the
	// highest risks, each oldest first.
	ByAge               bool
	Hold                Hold
	Submitter, Category string
	Limit               int
	Cursor              string
}

func (f QueueFilter) query() store.Query {
	q := store.Query{
		Collection: schema.Expenses, OrderBy: "rank", Limit: f.Limit, Cursor: f.Cursor,
		Where: map[string]string{"hold": string(f.Hold), "submitter": submitterField(f.Submitter), "category": categoryField(f.Category)},
	}
	if f.ByAge {
		q.OrderBy = "waiting"
	}
	return q
}

// Queue returns a page of what waits for a reviewer, and the cursor of the next.
func (s *Service) Queue(ctx context.Context, person string, f QueueFilter) ([]*Record, string, error) {
	if !s.IsReviewer(person) {
		return nil, "", errNotReviewer
	}
	return s.page(ctx, f.query())
}

// CountQueue counts what Queue would give on all its pages, up to MaxCount.
func (s *Service) CountQueue(ctx context.Context, person string, f QueueFilter) (int, error) {
	return s.count(ctx, person, f.query())
}

// Count counts what List would give a reviewer on all its pages, up to MaxCount.
func (s *Service) Count(ctx context.Context, person string, f Filter) (int, error) {
	return s.count(ctx, person, f.query())
}

func (s *Service) count(ctx context.Context, person string, q store.Query) (int, error) {
	if !s.IsReviewer(person) {
		return 0, errNotReviewer
	}
	q.Limit, q.Cursor = MaxCount, ""
	return s.Store.Count(ctx, q)
}

func (s *Service) page(ctx context.Context, q store.Query) ([]*Record, string, error) {
	if q.Limit = cmp.Or(q.Limit, DefaultLimit); q.Limit < 1 || q.Limit > MaxLimit {
		return nil, "", fault.New(fault.Invalid, "the limit must be from 1 to %d", MaxLimit)
	}
	listing, err := store.List(ctx, s.Store, q, store.JSON[Record])
	return listing.Items, listing.Next, err
}
