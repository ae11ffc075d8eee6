package schema

import (
	"example.com/comptoir/shared/outbox"
	"example.com/comptoir/shared/store"
)

var expenseCollections = []*store.Collection{Expenses, Days, Months, Transactions, Totals, Upgrades}

// queueFilters narrow the queue of pending expenses.
var queueFilters = []string{"owner", "hold", "category"}

var (
	// Expenses holds each expense with its effects. The fields waiting, rank, hold
	// and category are set only while one is pending, so those indexes stay small.
	Expenses = &store.Collection{
		Name: "expenses", Format: 2, Lists: []string{"hold"},
		Shapes: append([]store.Shape{
			{OrderBy: "received", Descending: true, Optional: []string{"owner", "source", "status"}},
			{OrderBy: "settled", Required: []string{"status"}},
			{OrderBy: "waiting", Optional: queueFilters},
			{OrderBy: "rank", Optional: queueFilters},
		}, outbox.Shapes("event", "reminder", "archive", "review", "settle")...),
		Retired: []string{"submitter", "due", "retry"},
	}
	// Days holds what each person has claimed for each date, for the duplicate,
	// resubmission and split rules.
	Days = &store.Collection{Name: "days", Format: 1}
	// Months holds what was auto-approved for each person in each month, for the cap.
	Months = &store.Collection{Name: "ledger", Format: 1}
	// Transactions holds, for each transaction id that was imported, the expenses that have it.
	Transactions = &store.Collection{Name: "transactions", Format: 1}
	// Upgrades has an empty document for each format that the expenses have reached.
	Upgrades = &store.Collection{Name: "upgrades", Format: 1}
	// Totals holds the sharded counters behind the overview.
	Totals = &store.Collection{Name: "totals", Format: 1, Counting: true}
)
