package desk

import (
	"net/http"
	"slices"

	"golang.org/x/sync/errgroup"

	"example.com/comptoir/functions/desk/page"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/report"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/identity"
)

// How many of its relatives an expense's page shows.
const (
	shownTwins  = 3
	shownRecent = 6
)

type expenseData struct {
	page.Choice
	Back, Skip    string
	Twins, Recent []*expense.Record
}

func (s site) expense(w http.ResponseWriter, r *http.Request) error {
	view, err := s.expenseView(r, expense.Decision{})
	if err != nil {
		return err
	}
	view.Notice = s.lastDecision(r)
	if record := view.Data.(*expenseData).Record; r.URL.Query().Has("submitted") {
		view.Notice = &page.Notice{Title: "Expense submitted", Text: "It is " + string(record.Status) + ".", Link: page.Link{Label: "Submit another", Path: formPath}}
	}
	s.Render(w, r, view)
	return nil
}

func (s site) expenseView(r *http.Request, refused expense.Decision) (page.View, error) {
	person, p := identity.Caller(r.Context()), placeOf(r)
	record, err := s.service.Get(r.Context(), person, r.PathValue("id"))
	if err != nil {
		return page.View{}, err
	}
	path := expensePath(record.ID)
	e := &expenseData{Choice: page.Choose(r.Context(), s.service, record), Back: "/expenses"}
	e.Action = p.Link(path)
	e.Keep(refused)
	view := page.View{Name: "expense", Title: "Invalid expense", Section: "/expenses", Data: e}
	if record.Status != expense.Invalid {
		view.Title = summary(record)
	}
	if record.Status == expense.Pending && s.service.Roles.IsReviewer(person) {
		view.Section, e.Back, e.Skip = "/", p.Link("/"), p.Link(path+"/next")
	}

	group, ctx := errgroup.WithContext(r.Context())
	e.Twins = make([]*expense.Record, min(len(e.DuplicateOf), shownTwins))
	for i := range e.Twins {
		group.Go(func() error {
			other, err := s.service.Get(ctx, person, e.DuplicateOf[i])
			if err == nil {
				e.Twins[i] = s.service.Show(person, other)
			}
			return unlessHidden(err)
		})
	}
	if record.Owner != "" {
		group.Go(func() error {
			recent, err := report.For(s.service, person).List(ctx, report.Filter{Submitter: record.Owner, Limit: shownRecent})
			e.Recent = s.service.ShowAll(person, recent.Items)
			return unlessHidden(err)
		})
	}
	err = group.Wait()
	redundant := func(other *expense.Record) bool { return other == nil || other.ID == record.ID }
	e.Twins, e.Recent = slices.DeleteFunc(e.Twins, redundant), slices.DeleteFunc(e.Recent, redundant)
	return view, err
}

// unlessHidden drops the errors that only say that something is not the caller's to see.
func unlessHidden(err error) error {
	if fault.Is(err, fault.NotFound) || fault.Is(err, fault.Forbidden) {
		return nil
	}
	return err
}

func (s site) decide(w http.ResponseWriter, r *http.Request) error {
	if err := page.ReadForm(w, r); err != nil {
		return err
	}
	ctx, id, decision := r.Context(), r.PathValue("id"), page.Posted(r)
	// Once it is decided, the expense no longer marks the reviewer's place.
	nextPath, nextPlace := s.after(ctx, id, placeOf(r))
	_, refusal := s.service.Decide(ctx, id, decision)
	if refusal == nil {
		return page.SeeOther(w, r, nextPlace.Link(nextPath, "decided", id))
	}
	view, err := s.expenseView(r, decision)
	if err != nil {
		return err
	}
	if view = view.Undecided(ctx, refusal); fault.Is(refusal, fault.Conflict) {
		view.Notice.Link = page.Link{Label: "Next expense", Path: nextPlace.Link(nextPath)}
	}
	s.Render(w, r, view)
	return nil
}

func (s site) skip(w http.ResponseWriter, r *http.Request) error {
	path, p := s.after(r.Context(), r.PathValue("id"), placeOf(r))
	return page.SeeOther(w, r, p.Link(path))
}

// lastDecision confirms the decision that led to this page. Its words come from
// the store, so a link cannot make the desk say what did not happen.
func (s site) lastDecision(r *http.Request) *page.Notice {
	id := r.URL.Query().Get("decided")
	if id == "" {
		return nil
	}
	record, err := s.service.Get(r.Context(), identity.Caller(r.Context()), id)
	if err != nil || (record.Outcome == nil && len(record.Approvers) == 0) {
		return nil
	}
	notice := &page.Notice{Title: page.Capital(record.Status) + " " + summary(record), Link: page.Link{Label: "View", Path: expensePath(record.ID)}}
	if record.Outcome == nil {
		notice.Title, notice.Text = "First approval given to "+summary(record), "It now waits for a second approver."
	}
	return notice
}

type listData struct {
	report.Filter
	Statuses []expense.Status
	Rows     []*expense.Record
	Next     string
}

// Link returns the path of the list with another status or at another page.
func (l listData) Link(status expense.Status, cursor string) string {
	return link("/expenses", "status", string(status), "submitter", l.Submitter, "source", l.Source, "cursor", cursor)
}

func (s site) list(w http.ResponseWriter, r *http.Request) (err error) {
	query := r.URL.Query()
	l := listData{Statuses: expense.Statuses, Filter: report.Filter{
		Status: expense.Status(query.Get("status")), Submitter: typed(query, "submitter"), Source: typed(query, "source"),
		Cursor: query.Get("cursor"), Limit: pageSize,
	}}
	person := identity.Caller(r.Context())
	found, err := report.For(s.service, person).List(r.Context(), l.Filter)
	if err != nil {
		return err
	}
	l.Rows, l.Next = s.service.ShowAll(person, found.Items), found.Next
	s.Render(w, r, page.View{Name: "list", Title: "Expenses", Section: "/expenses", Data: l})
	return nil
}
