package desk

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"example.com/comptoir/functions/desk/page"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/report"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/identity"
)

type queueData struct {
	Place place
	Rows  []queueRow
	Next  string
	Holds []expense.Hold

	Matching, Waiting, Alerts, Duplicates, Invalid int
}

type queueRow struct {
	page.Choice
	Path string
}

// Selectable reports whether the row may be part of a bulk approval.
func (r queueRow) Selectable() bool { return r.NoApproval == "" && !r.Flagged }

// AnySelectable reports whether a bulk approval is worth offering.
func (q *queueData) AnySelectable() bool { return slices.ContainsFunc(q.Rows, queueRow.Selectable) }

func (s site) home(w http.ResponseWriter, r *http.Request) error {
	if !s.service.Roles.IsReviewer(identity.Caller(r.Context())) {
		return s.list(w, r)
	}
	view, err := s.queue(r)
	if err != nil {
		return err
	}
	if view.Notice = s.lastDecision(r); view.Notice == nil {
		if approved, _ := strconv.Atoi(r.URL.Query().Get("approved")); approved > 0 && approved <= pageSize {
			view.Notice = &page.Notice{Title: "You approved " + expenses(approved)}
		}
	}
	s.Render(w, r, view)
	return nil
}

// queue fails if any of its reads does: a count of zero must be a true one.
func (s site) queue(r *http.Request) (page.View, error) {
	group, ctx := errgroup.WithContext(r.Context())
	person := identity.Caller(ctx)
	q := &queueData{Place: placeOf(r), Holds: expense.Holds()}
	counts := map[*int]report.QueueFilter{
		&q.Waiting: {}, &q.Alerts: {Hold: expense.HoldInjection}, &q.Duplicates: {Hold: expense.HoldDuplicate},
	}
	if q.Place.Filtered() {
		counts[&q.Matching] = q.Place.QueueFilter
	}
	for count, filter := range counts {
		group.Go(func() (err error) {
			*count, err = report.For(s.service, person).CountQueue(ctx, filter)
			return err
		})
	}
	group.Go(func() (err error) {
		q.Invalid, err = report.For(s.service, person).Count(ctx, report.Filter{Status: expense.Invalid, Since: s.service.Now().AddDate(0, 0, -7)})
		return err
	})
	group.Go(func() error {
		found, err := report.For(s.service, person).Queue(ctx, q.Place.QueueFilter)
		records, next := found.Items, found.Next
		for _, record := range records {
			q.Rows = append(q.Rows, queueRow{page.Choose(ctx, s.service, record), q.Place.Link(expensePath(record.ID))})
		}
		q.Next = next
		return err
	})
	return page.View{Name: "queue", Title: "Queue", Section: "/", Data: q}, group.Wait()
}

// approveAll decides each expense on its own, and names those that it left out.
func (s site) approveAll(w http.ResponseWriter, r *http.Request) error {
	if err := page.ReadForm(w, r); err != nil {
		return err
	}
	ctx, person := r.Context(), identity.Caller(r.Context())
	ids := slices.Compact(slices.Sorted(slices.Values(r.PostForm["id"])))
	if len(ids) > pageSize {
		return fault.New(fault.Invalid, "at most %d expenses can be approved at once", pageSize)
	}
	var (
		group    errgroup.Group
		refusals = make([]string, len(ids))
	)
	for i, id := range ids {
		group.Go(func() error {
			_, err := s.service.Decide(ctx, id, expense.Decision{By: person, Verdict: expense.Approve, Bulk: true})
			if err == nil {
				return nil
			}
			refusals[i] = page.Sentence(fault.Report(ctx, err).Message)
			if record, readErr := s.service.Get(ctx, person, id); readErr == nil {
				refusals[i] = summary(record) + ": " + fault.Of(err).Message + "."
			}
			return err
		})
	}
	refused := group.Wait()
	if len(ids) == 0 {
		refused = fault.New(fault.Invalid, "select the expenses to approve first")
	}
	if refused == nil {
		return page.SeeOther(w, r, placeOf(r).Link("/", "approved", strconv.Itoa(len(ids))))
	}

	view, err := s.queue(r)
	if err != nil {
		return err
	}
	view = view.Refused(ctx, "Nothing was approved", refused)
	if refusals = slices.DeleteFunc(refusals, func(refusal string) bool { return refusal == "" }); len(refusals) > 0 {
		title := fmt.Sprintf("You approved %s; %d left out", expenses(len(ids)-len(refusals)), len(refusals))
		view.Notice = &page.Notice{Failed: true, Title: title, Items: refusals}
	}
	s.Render(w, r, view)
	return nil
}

func expenses(n int) string {
	if n == 1 {
		return "1 expense"
	}
	return strconv.Itoa(n) + " expenses"
}

func summary(r *expense.Expense) string {
	return fmt.Sprintf("%s from %s", r.Amount, r.Submitter)
}
