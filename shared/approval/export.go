package approval

import (
	"cmp"
	"context"
	"encoding/csv"
	"io"
	"strconv"
	"strings"
	"time"

	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// ExportFilter chooses what Export writes.
type ExportFilter struct {
	// Status is Approved unless set.
	Status Status
	// From and To bound the time of the decision, or of receipt where there is
	// none. Each is a date in the policy's time zone, whose whole day counts, or
	// an RFC 3339 time, which counts as From but not as To.
	From, To string
}

var exportHeader = []string{
	"id", "status", "date", "amount", "currency", "submitter", "category", "description",
	"decided_by", "decided_at", "first_approver", "notes", "holds", "risk_score", "source", "received_at", "policy_version",
}

// Export streams expenses as CSV, in the order in which they were decided. It
// writes nothing before its first page has been read, so an error that comes
// with no output can still be answered as one.
func (s *Service) Export(ctx context.Context, person string, f ExportFilter, w io.Writer) error {
	if !s.IsReviewer(person) {
		return errNotReviewer
	}
	q, err := s.exportQuery(f)
	if err != nil {
		return err
	}
	out := csv.NewWriter(w)
	_ = out.Write(exportHeader) // It stays in the buffer; Error reports a failure.
	for r, err := range store.All(ctx, s.Store, q, store.JSON[Record]) {
		if err != nil {
			return err
		}
		if err := out.Write(exportRow(r)); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func (s *Service) exportQuery(f ExportFilter) (q store.Query, err error) {
	q = store.Query{
		Collection: schema.Expenses, OrderBy: "settled", Limit: MaxLimit,
		Where: map[string]string{"status": string(cmp.Or(f.Status, Approved))},
	}
	if q.From, err = s.bound("from", f.From, 0); err != nil {
		return q, err
	}
	if q.Before, err = s.bound("to", f.To, 1); err != nil {
		return q, err
	}
	if q.Before != "" && q.From >= q.Before {
		return q, fault.New(fault.Invalid, "from must come before to")
	}
	return q, checkStatus(f.Status)
}

func (s *Service) bound(name, text string, daysOn int) (string, error) {
	if text == "" {
		return "", nil
	}
	if day, err := time.ParseInLocation(time.DateOnly, text, s.Policy.Zone); err == nil {
		return store.Instant(day.AddDate(0, 0, daysOn)), nil
	}
	// In a query string an unescaped "+01:00" arrives with a space.
	moment, err := time.Parse(time.RFC3339, strings.ReplaceAll(text, " ", "+"))
	if err != nil {
		return "", fault.New(fault.Invalid, "%s must be a date such as 2026-06-30 or an RFC 3339 time", name)
	}
	return store.Instant(moment), nil
}

func exportRow(r *Record) []string {
	var by, at, first, notes, risk string
	if r.Outcome != nil {
		by, at, notes = r.Outcome.By, r.Outcome.At.Format(time.RFC3339), r.Outcome.Notes.String()
	}
	if len(r.Approvers) > 0 && r.Approvers[0] != by {
		first = r.Approvers[0]
	}
	if r.Review != nil {
		risk = strconv.Itoa(r.Review.RiskScore)
	}
	return []string{
		r.ID, string(r.Status), r.Date, r.Amount.String(), r.Currency,
		cell(r.Submitter.String()), cell(r.Category.String()), cell(r.Description.String()),
		cell(by), at, cell(first), cell(cmp.Or(notes, r.Error)), strings.Join(names(r.Holds), " "), risk,
		cell(r.Source.String()), r.ReceivedAt.Format(time.RFC3339), cell(r.PolicyVersion),
	}
}

// cell keeps text from being run as a formula, by putting an apostrophe before
// one. That includes a formula after a semicolon, a tab or a line break, where
// a spreadsheet that splits on those would start a cell.
func cell(text string) string {
	var out strings.Builder
	for text != "" {
		end := len(text)
		if at := strings.IndexAny(text, ";\t\n\r"); at >= 0 {
			end = at + 1
		}
		if start := strings.TrimLeft(policy.Normal(text[:end]), `" `); start != "" && strings.ContainsRune("=+-@", rune(start[0])) {
			out.WriteByte('\'')
		}
		out.WriteString(text[:end])
		text = text[end:]
	}
	return out.String()
}
