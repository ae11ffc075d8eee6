package desk

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"example.com/comptoir/functions/desk/page"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/report"
	"example.com/comptoir/shared/fault"
)

type exportInput struct {
	Status statusName `query:"status" doc:"Approved unless set."`
	From   string     `query:"from" doc:"The earliest time of decision: a date, or an RFC 3339 time."`
	To     string     `query:"to" doc:"The last day of decision, or an RFC 3339 time that is left out."`
}

// exportExpenses returns the API's handler. A stream writes its own errors, for which it needs the API.
func (d *desk) exportExpenses(api huma.API) func(context.Context, *exportInput) (*huma.StreamResponse, error) {
	return func(_ context.Context, in *exportInput) (*huma.StreamResponse, error) {
		filter := report.ExportFilter{Status: expense.Status(in.Status), From: in.From, To: in.To}
		stream := func(ctx huma.Context) {
			_, w := humago.Unwrap(ctx)
			if err := d.export(ctx.Context(), w, filter); err != nil {
				_ = huma.WriteErr(api, ctx, http.StatusInternalServerError, "", err) // explainError finds the true status.
			}
		}
		return &huma.StreamResponse{Body: stream}, nil
	}
}

type exportData struct {
	Status   expense.Status
	From, To string
	Statuses []expense.Status
	Zone     *time.Location
}

// exportForm shows the form, and once that is filled in sends the file.
func (s site) exportForm(w http.ResponseWriter, r *http.Request) error {
	ctx, query := r.Context(), r.URL.Query()
	if !s.service.Roles.ReadsAll(page.Actor(ctx).Name) {
		return fault.New(fault.Forbidden, "only a reviewer may export expenses")
	}
	status := cmp.Or(expense.Status(query.Get("status")), expense.Approved)
	p := page.Printer(ctx)
	view := page.View{Name: "export", Title: p.Text("Export"), Section: "/export"}
	view.Data = exportData{
		Status:   status,
		From:     redacted(query, "from"),
		To:       redacted(query, "to"),
		Statuses: expense.Statuses,
		Zone:     s.service.Policy.Zone,
	}
	if query.Has("status") {
		filter := report.ExportFilter{Status: status, From: query.Get("from"), To: query.Get("to")}
		err := s.export(ctx, w, filter)
		if err == nil {
			return nil
		}
		view = view.Refused(ctx, p.Text("Nothing was exported"), err)
	}
	s.Render(w, r, view)
	return nil
}

// export streams the CSV. It returns an error only if nothing has been sent.
//
// It sets no deadline: an export whose period has only just ended must be left to
// wait for the last commits.
func (d *desk) export(ctx context.Context, w http.ResponseWriter, filter report.ExportFilter) error {
	file := &download{w: w}
	err := d.reports(ctx).Export(ctx, filter, file)
	if err == nil || !file.begun {
		return err
	}
	known := fault.Report(ctx, err)
	file.cutOff(known.Message)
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

// cutOff sends a last line with the reason, and then breaks the connection, so that
// half a ledger cannot pass for a whole one.
func (d *download) cutOff(reason string) {
	connection := http.NewResponseController(d.w)
	// What was sent may end inside a row. If these two fail, the client has gone.
	_, _ = fmt.Fprintf(d.w, "\nEXPORT INCOMPLETE: %s\n", reason)
	_ = connection.Flush()

	// The Functions Framework would recover ErrAbortHandler and end the response
	// cleanly. A deadline in the past keeps that end from being written.
	err := connection.SetWriteDeadline(time.Unix(1, 0))
	if err != nil {
		panic(http.ErrAbortHandler)
	}
}
