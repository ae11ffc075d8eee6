package desk

import (
	"context"
	"net/http"
	"slices"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/report"
	"example.com/comptoir/shared/identity"
)

const pageSize = 25

// place is a page of the queue. It travels in the links, so that a reviewer
// works through the filter and the order that they chose.
type place struct{ report.QueueFilter }

func placeOf(r *http.Request) place {
	query := r.URL.Query()
	filter := report.QueueFilter{
		ByAge:     query.Get("order") == "age",
		Submitter: redacted(query, "submitter"),
		Category:  redacted(query, "category"),
		Cursor:    query.Get("cursor"),
		Limit:     pageSize,
	}
	hold := expense.Hold(query.Get("hold"))
	if slices.Contains(expense.Holds(), hold) {
		filter.Hold = hold
	}
	return place{filter}
}

// Link returns a path that keeps the place, with more pairs as for link.
func (p place) Link(path string, pairs ...string) string {
	kept := []string{"hold", string(p.Hold), "submitter", p.Submitter, "category", p.Category, "cursor", p.Cursor}
	if p.ByAge {
		kept = append(kept, "order", "age")
	}
	return link(path, append(kept, pairs...)...)
}

// At returns the same filter at another page.
func (p place) At(cursor string) place {
	p.Cursor = cursor
	return p
}

// Filtered reports whether the place leaves out any pending expense.
func (p place) Filtered() bool { return p.Hold != "" || p.Submitter != "" || p.Category != "" }

// searchedPages bounds the look for an expense that the reviewer may decide.
const searchedPages = 3

// after returns the path and the place of the first expense after id that the
// caller may approve, or of the queue if there is none nearby.
func (d *desk) after(ctx context.Context, id string, p place) (string, place) {
	person := identity.Caller(ctx)
	for range searchedPages {
		found, err := d.reports(ctx).Queue(ctx, p.QueueFilter)
		if err != nil {
			break // The queue's own page will say what is wrong.
		}
		current := slices.IndexFunc(found.Items, func(e *expense.Expense) bool { return e.ID == id })
		for _, e := range found.Items[current+1:] {
			if d.service.MayDecide(person, expense.Approve, e) == nil {
				return expensePath(e.ID), p
			}
		}
		if found.Next == "" {
			break
		}
		p = p.At(found.Next)
	}
	return "/", p.At("")
}
