package expense

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/fold"
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// A counter's name is one of these, then its details, joined by "|".
const (
	counterAuto     = "auto"
	counterHeld     = "held"
	counterApproved = "approved"
	counterRejected = "rejected"
	counterSeconds  = "seconds"
	// counterWait is followed by an index in WaitBounds.
	counterWait = "wait"
	// counterAmount is followed by the currency and the category, and counts in
	// money.Number. counterCents is the same in hundredths, as format 1 counted.
	counterAmount = "amount"
	counterCents  = "spend"
)

// maxCategoryBytes keeps senders from filling a document with long names.
const maxCategoryBytes = 60

// WaitBounds are the upper bounds of Totals.Waits, whose last has none.
var WaitBounds = [...]time.Duration{time.Hour, 4 * time.Hour, policy.Day, 3 * policy.Day, 7 * policy.Day}

// Totals counts the expenses dated in one month.
type Totals struct {
	// Approved and Rejected are the part of Held that people have decided.
	AutoApproved, Held, Approved, Rejected int64
	// Spent is what was approved.
	Spent map[Heading]money.Number
	// Waits counts people's decisions by how long they took, and WaitSeconds sums that.
	Waits       [len(WaitBounds) + 1]int64
	WaitSeconds int64
}

// Heading is what spending is summed under. The category is in lower case.
type Heading struct{ Currency, Category string }

// TotalsKey returns the key of a month's totals.
func TotalsKey(month time.Time) store.Key { return schema.Totals.Key(month.Format(monthLayout)) }

// countInTotals counts an expense that has just taken its status.
func countInTotals(tx *store.Tx, e *Expense) {
	if e.Status == Invalid {
		return
	}
	month := schema.Totals.Key(e.Date[:len(monthLayout)])
	if e.Status == Approved {
		category := clip(fold.Normal(e.Category.String()), maxCategoryBytes)
		tx.Add(month, counterAmount+"|"+e.Amount.Currency+"|"+category, int64(e.Amount.Value))
	}
	switch {
	case e.Status == Pending:
		tx.Add(month, counterHeld, 1)
	case e.autoApproved():
		tx.Add(month, counterAuto, 1)
	default:
		wait := max(e.Outcome.At.Sub(e.ReceivedAt), 0)
		bucket, _ := slices.BinarySearch(WaitBounds[:], wait)
		tx.Add(month, string(e.Status), 1)
		tx.Add(month, counterSeconds, int64(wait.Seconds()))
		tx.Add(month, waitCounter(bucket), 1)
	}
}

func waitCounter(bucket int) string { return counterWait + "|" + strconv.Itoa(bucket) }

// DecodeTotals reads the document under a TotalsKey. It is a store.Decoder.
func DecodeTotals(doc store.Doc) (*Totals, error) {
	if err := doc.CheckFormat(); err != nil {
		return nil, err
	}
	counters := doc.Counters
	t := &Totals{
		AutoApproved: counters[counterAuto], Held: counters[counterHeld],
		Approved: counters[counterApproved], Rejected: counters[counterRejected],
		WaitSeconds: counters[counterSeconds], Spent: map[Heading]money.Number{},
	}
	for bucket := range t.Waits {
		t.Waits[bucket] = counters[waitCounter(bucket)]
	}
	for name, value := range counters {
		kind, details, _ := strings.Cut(name, "|")
		currency, category, _ := strings.Cut(details, "|")
		switch kind {
		case counterAmount:
			t.Spent[Heading{currency, category}] += money.Number(value)
		case counterCents:
			t.Spent[Heading{currency, category}] += money.Number(value) * (money.One / 100)
		}
	}
	return t, nil
}
