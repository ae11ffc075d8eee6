package expense

import (
	"maps"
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
	counterApproved = string(Approved)
	counterRejected = string(Rejected)
	counterReturned = string(Returned)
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

// Totals counts the expenses dated in one month, but for those that are invalid,
// withdrawn or void.
type Totals struct {
	// Approved and Rejected are the part of Held that people have decided, and Returned
	// the part that waits for its owners.
	AutoApproved, Held, Approved, Rejected, Returned int64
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

// counter names one of a month's counters.
type counter struct{ month, name string }

// countsOf returns what an expense, as it stands, adds to the totals.
func countsOf(e *Expense) map[counter]int64 {
	if !e.Status.IsOpen() && e.Status != Approved && e.Status != Rejected {
		return nil
	}
	counts := map[counter]int64{}
	add := func(name string, amount int64) { counts[counter{e.Date[:len(monthLayout)], name}] = amount }
	if e.Status == Approved {
		category := clip(fold.Normal(e.Category.String()), maxCategoryBytes)
		add(counterAmount+"|"+e.Amount.Currency+"|"+category, int64(e.Payable().Value))
	}
	if e.autoApproved() {
		add(counterAuto, 1)
		return counts
	}
	add(counterHeld, 1)
	if e.Status != Pending {
		add(string(e.Status), 1)
	}
	if e.Outcome != nil {
		wait := max(e.Outcome.At.Sub(e.ReceivedAt), 0)
		bucket, _ := slices.BinarySearch(WaitBounds[:], wait)
		add(counterSeconds, int64(wait.Seconds()))
		add(waitCounter(bucket), 1)
	}
	return counts
}

// recount takes what an expense added to the totals out of them, and puts in what it adds now.
func recount(tx *store.Tx, before, after map[counter]int64) {
	for c, amount := range before {
		if _, stays := after[c]; !stays {
			tx.Add(schema.Totals.Key(c.month), c.name, -amount)
		}
	}
	for c, amount := range after {
		if amount != before[c] {
			tx.Add(schema.Totals.Key(c.month), c.name, amount-before[c])
		}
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
		Approved: counters[counterApproved], Rejected: counters[counterRejected], Returned: counters[counterReturned],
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
	maps.DeleteFunc(t.Spent, func(_ Heading, value money.Number) bool { return value == 0 })
	return t, nil
}
