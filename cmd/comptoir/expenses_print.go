package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"example.com/comptoir/shared/expense"
)

func printExpenses(w io.Writer, records []*expense.Record) error {
	if len(records) == 0 {
		_, err := fmt.Fprintln(w, "No expenses.")
		return err
	}
	rows := [][]string{{"ID", "STATUS", "DATE", "AMOUNT", "RISK", "HOLDS", "SUBMITTER", "DESCRIPTION"}}
	for _, r := range records {
		risk := "-"
		if r.Review != nil {
			risk = strconv.Itoa(r.Review.RiskScore)
		}
		rows = append(rows, []string{
			r.ID, string(r.Status), r.Date, r.Amount.String(), risk, holdList(r.Holds),
			r.Submitter.Truncate(32).String(), r.Description.Truncate(48).String(),
		})
	}
	return printTable(w, rows)
}

func printExpense(w io.Writer, r *expense.Record, asJSON bool) error {
	if asJSON {
		return printJSON(w, r)
	}
	var rows [][]string
	add := func(name string, value any) {
		if text := fmt.Sprint(value); text != "" {
			rows = append(rows, []string{name, text})
		}
	}
	add("Expense", r.ID)
	add("Status", r.Status)
	if r.Revision > 1 {
		add("Revision", r.Revision)
	}
	add("Assigned to", r.AssignedTo)
	add("Error", r.Error)
	add("Message", r.Payload)
	add("Amount", r.Amount)
	if r.ClaimedAmount != nil {
		add("Claimed", r.ClaimedAmount)
	}
	add("Submitter", r.Submitter)
	add("Owner", r.Owner)
	add("Category", r.Category)
	add("Description", r.Description)
	add("Merchant", r.Merchant)
	add("Reference", r.Reference)
	add("Date", r.Date)
	for _, receipt := range r.Receipts {
		add("Receipt", fmt.Sprintf("%s  %s, %d bytes", receipt.ID, receipt.ContentType, receipt.Size))
	}
	add("Redacted", strings.Join(r.Redacted, ", "))
	for _, hold := range r.Holds {
		add("Held", string(hold)+": "+hold.Explain())
	}
	if r.Threshold != nil {
		add("Threshold", r.Threshold)
	}
	for _, m := range r.Mismatches {
		add("Differs", fmt.Sprintf("%s: %s is claimed, and the receipt reads %s", m.Field, m.Claimed, m.Read))
	}
	add("Looks like", strings.Join(r.DuplicateOf, ", "))
	if review := r.Review; review != nil {
		add("Risk", fmt.Sprintf("%d of %d, from %s", review.RiskScore, expense.MaxRisk, review.Source))
		add("Review", review.Justification)
		for _, factor := range review.RiskFactors {
			add("Factor", factor)
		}
		add("Guidance", strings.Join(review.Citations, ", "))
	}
	if r.Outcome != nil {
		add("Outcome", r.Outcome.Notes)
	}
	for _, entry := range r.History {
		by := entry.By
		if entry.For != "" {
			by += " for " + entry.For
		}
		add("History", strings.TrimSpace(fmt.Sprintf("%s  %s by %s  %s", entry.At.Format(time.RFC3339), entry.Step, by, entry.Notes)))
		for _, change := range entry.Changes {
			add("Changed", fmt.Sprintf("%s from %q to %q", change.Field, change.From, change.To))
		}
	}
	return printTable(w, rows)
}

func holdList(holds []expense.Hold) string {
	if len(holds) == 0 {
		return "-"
	}
	return strings.Join(expense.HoldNames(holds), ",")
}
