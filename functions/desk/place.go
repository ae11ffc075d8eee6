package desk

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/report"
	"example.com/comptoir/shared/identity"
	"example.com/comptoir/shared/screen"
)

const pageSize = 25

// place is a page of the queue. It travels in the links, so that a reviewer
// works through the filter and the order that they chose.
type place struct{ report.QueueFilter }

func placeOf(r *http.Request) place {
	query := r.URL.Query()
	p := place{report.QueueFilter{
		ByAge: query.Get("order") == "age", Submitter: typed(query, "submitter"), Category: typed(query, "category"),
		Cursor: query.Get("cursor"), Limit: pageSize,
	}}
	if hold := expense.Hold(query.Get("hold")); slices.Contains(expense.Holds(), hold) {
		p.Hold = hold
	}
	return p
}

// typed returns a field in a form that is safe to show again.
func typed(form url.Values, name string) string {
	return screen.Redact(strings.TrimSpace(form.Get(name))).String()
}

// link returns a path with the pairs of names and values whose value is set.
func link(path string, pairs ...string) string {
	query := url.Values{}
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			query.Set(pair[0], pair[1])
		}
	}
	return strings.TrimSuffix(path+"?"+query.Encode(), "?")
}

// Link returns a path that keeps the place, with more pairs as for link.
func (p place) Link(path string, pairs ...string) string {
	order := ""
	if p.ByAge {
		order = "age"
	}
	return link(path, append(pairs, "order", order, "hold", string(p.Hold), "submitter", p.Submitter, "category", p.Category, "cursor", p.Cursor)...)
}

// At returns the same filter at another page.
func (p place) At(cursor string) place {
	p.Cursor = cursor
	return p
}

// Filtered reports whether the place leaves out any pending expense.
func (p place) Filtered() bool { return p.Hold != "" || p.Submitter != "" || p.Category != "" }

func expensePath(id string) string { return "/expenses/" + url.PathEscape(id) }

// searchedPages bounds the look for an expense that the reviewer may decide.
const searchedPages = 3

// after returns the path and the place of the first expense after id that the
// caller may approve, or of the queue if there is none nearby.
func (d *desk) after(ctx context.Context, id string, p place) (string, place) {
	person := identity.Caller(ctx)
	for range searchedPages {
		found, err := report.For(d.service, person).Queue(ctx, p.QueueFilter)
		records, next := found.Items, found.Next
		if err != nil {
			break // The queue's own page will say what is wrong.
		}
		current := slices.IndexFunc(records, func(r *expense.Expense) bool { return r.ID == id })
		for _, r := range records[current+1:] {
			if d.service.MayDecide(person, expense.Approve, r) == nil {
				return expensePath(r.ID), p
			}
		}
		if p.Cursor = next; next == "" {
			break
		}
	}
	return "/", p.At("")
}
