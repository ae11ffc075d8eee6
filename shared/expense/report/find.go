// Package report answers questions about many expenses at once: lists, the queue,
// the overview, the export and the trial of a policy. It changes no expense.
//
// An answer is complete or says that it is not. While documents of an earlier
// release wait for their upgrade, the error is store.ErrUpgrading. A list names an
// unreadable expense that it leaves out, and an export or a trial fails on one.
package report

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/fold"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// The sizes of a page, and the number at which counting stops.
const (
	DefaultLimit = 50
	MaxLimit     = 500
	MaxCount     = 10_000
)

// Reader makes reports as one person may see them.
type Reader struct {
	service *expense.Service
	person  string
}

// For returns the reader for a person.
func For(service *expense.Service, person string) Reader { return Reader{service, person} }

func (r Reader) isReviewer() bool { return r.service.Roles.IsReviewer(r.person) }

// ready returns nil if the person is a reviewer, and every expense can be found.
func (r Reader) ready(ctx context.Context) error {
	if !r.isReviewer() {
		return expense.ErrNotReviewer
	}
	return r.service.Upgrader.Ready(ctx)
}

// Page is a page of expenses.
type Page = store.Listing[expense.Expense]

// Filter chooses expenses. An empty field matches all.
type Filter struct {
	Status expense.Status
	// Submitter matches the expenses of the person whom it names, in any spelling.
	Submitter string
	Source    string
	// Since is the earliest time of receipt.
	Since  time.Time
	Limit  int
	Cursor string
}

// List returns a page of expenses, newest first. Someone who is no reviewer gets
// only their own, and a Forbidden fault if they ask for another's.
func (r Reader) List(ctx context.Context, f Filter) (Page, error) {
	owner, err := r.ownerToList(ctx, f.Submitter)
	if err != nil {
		return Page{}, err
	}
	if err := checkStatus(f.Status); err != nil {
		return Page{}, err
	}
	return r.page(ctx, f.query(owner))
}

func (r Reader) ownerToList(ctx context.Context, submitter string) (string, error) {
	if r.isReviewer() {
		return r.ownerNamed(ctx, submitter)
	}
	roles := r.service.Roles
	own := roles.Account(r.person)
	asksForOwn := submitter == "" || roles.Same(submitter, own) || roles.Identify(expense.OwnerField(submitter)).Person == own
	if own == "" || !asksForOwn {
		return "", fault.New(fault.Forbidden, "only a reviewer may list someone else's expenses")
	}
	return expense.OwnerField(own), nil
}

func (f Filter) query(owner string) store.Query {
	return store.Query{
		Collection: schema.Expenses, OrderBy: "received", Descending: true,
		Where: map[string]string{"status": string(f.Status), "owner": owner, "source": f.Source},
		From:  store.Instant(f.Since), Limit: f.Limit, Cursor: f.Cursor,
	}
}

// ownerNamed returns the filter for the person whom a text names. Where expenses are
// owned by the text as it stands, it means those: the name may have been listed since,
// or be an account of its own with a +tag.
func (r Reader) ownerNamed(ctx context.Context, text string) (string, error) {
	text = expense.OwnerField(text)
	written := expense.OwnerField(fold.Normal(text))
	person := expense.OwnerField(r.service.Roles.Identify(text).Person)
	if person == "" || person == written {
		return written, nil
	}
	count, err := r.service.Store.Count(ctx, Filter{Limit: 1}.query(written))
	if count > 0 {
		return written, nil
	}
	return person, err
}

func checkStatus(status expense.Status) error {
	if status != "" && !slices.Contains(expense.Statuses, status) {
		return fault.New(fault.Invalid, "the status must be one of %v", expense.Statuses)
	}
	return nil
}

// QueueFilter chooses pending expenses.
type QueueFilter struct {
	// ByAge puts the oldest first. Otherwise security events lead, then the
	// highest risks, each oldest first.
	ByAge               bool
	Hold                expense.Hold
	Submitter, Category string
	Limit               int
	Cursor              string
}

// Queue returns a page of what waits for a reviewer.
func (r Reader) Queue(ctx context.Context, f QueueFilter) (Page, error) {
	if !r.isReviewer() {
		return Page{}, expense.ErrNotReviewer
	}
	owner, err := r.ownerNamed(ctx, f.Submitter)
	if err != nil {
		return Page{}, err
	}
	return r.page(ctx, f.query(owner))
}

func (f QueueFilter) query(owner string) store.Query {
	q := store.Query{
		Collection: schema.Expenses, OrderBy: "rank", Limit: f.Limit, Cursor: f.Cursor,
		Where: map[string]string{"hold": string(f.Hold), "owner": owner, "category": expense.CategoryField(f.Category)},
	}
	if f.ByAge {
		q.OrderBy = "waiting"
	}
	return q
}

func (r Reader) page(ctx context.Context, q store.Query) (Page, error) {
	q.Limit = cmp.Or(q.Limit, DefaultLimit)
	if q.Limit < 1 || q.Limit > MaxLimit {
		return Page{}, fault.New(fault.Invalid, "the limit must be from 1 to %d", MaxLimit)
	}
	if err := r.service.Upgrader.Ready(ctx); err != nil {
		return Page{}, err
	}
	return store.List(ctx, r.service.Store, q, expense.Decode)
}

// Count counts what List would give a reviewer on all its pages, up to MaxCount.
func (r Reader) Count(ctx context.Context, f Filter) (int, error) {
	return r.count(ctx, f.Submitter, f.query)
}

// CountQueue counts what Queue would give on all its pages, up to MaxCount.
func (r Reader) CountQueue(ctx context.Context, f QueueFilter) (int, error) {
	return r.count(ctx, f.Submitter, f.query)
}

// count trusts the check of the list that it is shown beside, to save a query.
func (r Reader) count(ctx context.Context, submitter string, query func(owner string) store.Query) (int, error) {
	if !r.isReviewer() {
		return 0, expense.ErrNotReviewer
	}
	if err := r.service.Upgrader.ReadyOnce(ctx); err != nil {
		return 0, err
	}
	owner, err := r.ownerNamed(ctx, submitter)
	if err != nil {
		return 0, err
	}
	q := query(owner)
	q.Limit, q.Cursor = MaxCount, ""
	return r.service.Store.Count(ctx, q)
}

// OldestWait returns how long the oldest pending expense that can be read has waited.
func OldestWait(ctx context.Context, service *expense.Service) (time.Duration, error) {
	q := store.Query{Collection: schema.Expenses, OrderBy: "waiting", Limit: 1}
	for {
		page, err := store.List(ctx, service.Store, q, expense.Decode)
		if len(page.Items) > 0 {
			return service.Now().Sub(page.Items[0].ReceivedAt), nil
		}
		if err != nil || page.Next == "" {
			return 0, err
		}
		q.Cursor = page.Next
	}
}
