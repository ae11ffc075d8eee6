package report

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"io"
	"iter"
	"strconv"
	"strings"
	"time"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/fold"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// ExportFilter chooses what Export writes.
type ExportFilter struct {
	// Status is Approved unless set.
	Status expense.Status
	// From and To bound the time of the decision, or of receipt where there is
	// none. Each is a date in the policy's time zone, whose whole day counts, or
	// an RFC 3339 time, which counts as From but not as To.
	From, To string
}

var exportHeader = []string{
	"id", "status", "date", "amount", "currency", "submitter", "category", "description",
	"decided_by", "decided_at", "first_approver", "notes", "holds", "risk_score", "source", "received_at", "policy_version",
	"owner", "merchant", "reference", "claimed_amount",
}

// heldBack is how much of an export is read before any of it is written: about
// 25,000 rows. Up to there a failure leaves no output, and can be answered as an error.
const heldBack = 8 << 20

// Export writes expenses as CSV, in the order in which they were decided. An
// expense that cannot be read makes it fail, with an error that names the expense.
//
// Exports of periods that follow each other have every expense once. To make sure
// of that, one whose period has only just ended first waits a few seconds.
func (r Reader) Export(ctx context.Context, f ExportFilter, w io.Writer) error {
	if !r.hasTotals() {
		return expense.ErrNotReviewer
	}
	from, before, err := f.period(r.service.Policy.Zone)
	if err != nil {
		return err
	}
	if err := checkStatus(f.Status); err != nil {
		return err
	}
	if err := r.awaitCommits(ctx, before); err != nil {
		return err
	}
	if err := r.ready(ctx); err != nil {
		return err
	}
	q := store.Query{
		Collection: schema.Expenses, OrderBy: "settled", Limit: MaxLimit,
		Where: map[string]string{"status": string(cmp.Or(f.Status, expense.Approved))},
		From:  store.Instant(from), Before: store.Instant(before),
	}
	return writeCSV(w, store.All(ctx, r.service.Store, q, expense.Decode))
}

func writeCSV(w io.Writer, expenses iter.Seq2[*expense.Expense, error]) error {
	var held bytes.Buffer
	out := csv.NewWriter(&held)
	_ = out.Write(exportHeader) // Writing to memory cannot fail.
	for e, err := range expenses {
		if err != nil {
			return err
		}
		_ = out.Write(exportRow(e))
		if held.Len() < heldBack {
			continue
		}
		if _, err := held.WriteTo(w); err != nil {
			return err
		}
	}
	out.Flush()
	_, err := held.WriteTo(w)
	return err
}

// settleTime is expense.CommitLimit, with a second for clocks that differ and for a
// commit to reach the disk.
const settleTime = expense.CommitLimit + time.Second

// awaitCommits waits until nothing more can be committed with a date before end. It
// does not wait for a period that is plainly still open, such as today.
func (r Reader) awaitCommits(ctx context.Context, end time.Time) error {
	sinceEnd := r.service.Now().Sub(end)
	if end.IsZero() || sinceEnd >= settleTime || sinceEnd < -settleTime {
		return nil
	}
	select {
	case <-time.After(settleTime - sinceEnd):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// period returns the filter's bounds, of which either may be zero.
func (f ExportFilter) period(zone *time.Location) (from, before time.Time, err error) {
	from, err = parseBound("from", f.From, zone, 0)
	if err != nil {
		return from, before, err
	}
	before, err = parseBound("to", f.To, zone, 1)
	if err == nil && !before.IsZero() && !from.Before(before) {
		err = fault.New(fault.Invalid, "from must come before to")
	}
	return from, before, err
}

// parseBound reads a time, or a date to which it adds some days.
func parseBound(name, text string, zone *time.Location, addDays int) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	if day, err := time.ParseInLocation(time.DateOnly, text, zone); err == nil {
		return day.AddDate(0, 0, addDays), nil
	}
	// In a query string an unescaped "+01:00" arrives with a space.
	moment, err := time.Parse(time.RFC3339, strings.ReplaceAll(text, " ", "+"))
	if err != nil {
		return time.Time{}, fault.New(fault.Invalid, "%s must be a date such as 2026-06-30 or an RFC 3339 time", name)
	}
	return moment, nil
}

func exportRow(e *expense.Expense) []string {
	var decidedBy, decidedAt, firstApprover, risk, claimed string
	notes := e.Error
	if e.Outcome != nil {
		decidedBy = e.Outcome.By
		decidedAt = e.Outcome.At.Format(time.RFC3339)
		notes = e.Outcome.Notes.String()
	}
	if len(e.Approvers) > 0 && e.Approvers[0] != decidedBy {
		firstApprover = e.Approvers[0]
	}
	if e.Review != nil {
		risk = strconv.Itoa(e.Review.RiskScore)
	}
	if e.CutTo != 0 {
		claimed = e.Amount.Plain()
	}
	holds := strings.Join(expense.HoldNames(e.AllHolds()), " ")
	return []string{
		e.ID, string(e.Status), e.Date, e.Payable().Plain(), e.Amount.Currency,
		cell(e.Submitter.String()), cell(e.Category.String()), cell(e.Description.String()),
		cell(decidedBy), decidedAt, cell(firstApprover), cell(notes), holds, risk,
		cell(e.Source.String()), e.ReceivedAt.Format(time.RFC3339), cell(e.PolicyVersion),
		cell(e.Owner), cell(e.Merchant.String()), cell(e.Reference.String()), claimed,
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
		start := strings.TrimLeft(fold.Normal(text[:end]), `" `)
		if start != "" && strings.ContainsRune("=+-@", rune(start[0])) {
			out.WriteByte('\'')
		}
		out.WriteString(text[:end])
		text = text[end:]
	}
	return out.String()
}
