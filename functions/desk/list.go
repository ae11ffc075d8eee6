package desk

import (
	"net/http"

	"example.com/comptoir/functions/desk/page"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/report"
)

type listData struct {
	report.Filter
	Statuses   []expense.Status
	Rows       []*expense.Record
	Unreadable []string
	Next       string
}

// Link returns the path of the list with another status or at another page.
func (l listData) Link(status expense.Status, cursor string) string {
	return link("/expenses", "status", string(status), "submitter", l.Submitter, "source", l.Source, "cursor", cursor)
}

func (s site) list(w http.ResponseWriter, r *http.Request) error {
	ctx, query := r.Context(), r.URL.Query()
	filter := report.Filter{
		Status:    expense.Status(query.Get("status")),
		Submitter: redacted(query, "submitter"),
		Source:    redacted(query, "source"),
		Cursor:    query.Get("cursor"),
		Limit:     pageSize,
	}
	found, err := s.reports(ctx).List(ctx, filter)
	if err != nil {
		return err
	}
	data := listData{
		Filter:     filter,
		Statuses:   expense.Statuses,
		Rows:       s.showAll(ctx, found.Items),
		Unreadable: found.Unreadable,
		Next:       found.Next,
	}
	title := page.Printer(ctx).Text("Expenses")
	s.Render(w, r, page.View{Name: "list", Title: title, Section: "/expenses", Data: data})
	return nil
}
