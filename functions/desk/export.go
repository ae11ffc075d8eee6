package desk

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"example.com/comptoir/functions/desk/page"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/report"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/identity"
)

const exportPath = "/api/export.csv"

type exportQuery struct {
	Status string `query:"status" enum:"pending,approved,rejected,invalid" doc:"Approved unless set."`
	From   string `query:"from" doc:"The earliest time of decision: a date, or an RFC 3339 time."`
	To     string `query:"to" doc:"The last day of decision, or an RFC 3339 time that is left out."`
}

func (d *desk) exportExpenses(ctx context.Context, in *exportQuery) (*huma.StreamResponse, error) {
	return &huma.StreamResponse{Body: func(huma.Context) {
		x := exchangeOf(ctx)
		filter := report.ExportFilter{Status: expense.Status(in.Status), From: in.From, To: in.To}
		if err := d.export(x.ResponseWriter, x.request, filter); err != nil {
			fault.Write(x.ResponseWriter, x.request, err)
		}
	}}, nil
}

type exportData struct {
	report.ExportFilter
	Statuses []expense.Status
	Zone     *time.Location
}

// exportForm shows the form, and once that is filled in sends the file.
func (s site) exportForm(w http.ResponseWriter, r *http.Request) error {
	if !s.service.Roles.IsReviewer(identity.Caller(r.Context())) {
		return fault.New(fault.Forbidden, "only a reviewer may export expenses")
	}
	query := r.URL.Query()
	filter := report.ExportFilter{
		Status: cmp.Or(expense.Status(query.Get("status")), expense.Approved), From: typed(query, "from"), To: typed(query, "to"),
	}
	view := page.View{Name: "export", Title: "Export", Section: "/export", Data: exportData{filter, expense.Statuses, s.service.Policy.Zone}}
	if query.Has("status") {
		err := s.export(w, r, filter)
		if err == nil {
			return nil
		}
		view = view.Refused(r.Context(), "Nothing was exported", err)
	}
	s.Render(w, r, view)
	return nil
}

// export streams the CSV. It returns an error only if nothing has been sent.
func (d *desk) export(w http.ResponseWriter, r *http.Request, filter report.ExportFilter) error {
	file := &download{w: w}
	err := report.For(d.service, identity.Caller(r.Context())).Export(r.Context(), filter, file)
	if err == nil || !file.begun {
		return err
	}
	_ = fault.Report(r.Context(), err)
	// Half a ledger must not pass for a whole one. The Functions Framework would
	// recover ErrAbortHandler and end the response cleanly, so a deadline in the
	// past is what keeps the end of the response from being written.
	if http.NewResponseController(w).SetWriteDeadline(time.Unix(1, 0)) != nil {
		panic(http.ErrAbortHandler)
	}
	return nil
}

// download becomes a CSV attachment at its first byte.
type download struct {
	w     http.ResponseWriter
	begun bool
}

func (d *download) Write(p []byte) (int, error) {
	if !d.begun {
		d.begun = true
		d.w.Header().Set("Content-Type", "text/csv; charset=utf-8")
		d.w.Header().Set("Content-Disposition", `attachment; filename="expenses.csv"`)
	}
	return d.w.Write(p)
}
