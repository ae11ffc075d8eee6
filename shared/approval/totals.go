package approval

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

const (
	monthLayout = "2006-01"
	// maxCategoryBytes keeps senders from filling a document with long names.
	maxCategoryBytes = 60
	// OverviewMonths is how many months an Overview covers.
	OverviewMonths = 12
)

// A counter's name is one of these, then its details, joined by "|".
const (
	counterAuto     = "auto"
	counterHeld     = "held"
	counterApproved = "approved"
	counterRejected = "rejected"
	counterSeconds  = "seconds"
	counterWait     = "wait"  // then an index in WaitBounds
	counterSpend    = "spend" // then the currency and the category
)

// WaitBounds are the upper bounds of Overview.Waits, whose last has none.
var WaitBounds = [...]time.Duration{time.Hour, 4 * time.Hour, policy.Day, 3 * policy.Day, 7 * policy.Day}

func totalsKey(r *Record) store.Key { return schema.Totals.Key(r.Date[:len(monthLayout)]) }

func countHeld(tx *store.Tx, r *Record) { tx.Add(totalsKey(r), counterHeld, 1) }

func countOutcome(tx *store.Tx, r *Record) {
	month := totalsKey(r)
	if r.Outcome.Approved {
		tx.Add(month, counterSpend+"|"+r.Currency+"|"+clip(policy.Normal(r.Category.String()), maxCategoryBytes), int64(r.Amount))
	}
	if r.Outcome.Reviewer == System {
		tx.Add(month, counterAuto, 1)
		return
	}
	wait := max(r.Outcome.At.Sub(r.ReceivedAt), 0)
	bucket, _ := slices.BinarySearch(WaitBounds[:], wait)
	tx.Add(month, string(r.Status), 1)
	tx.Add(month, counterSeconds, int64(wait.Seconds()))
	tx.Add(month, counterWait+"|"+strconv.Itoa(bucket), 1)
}

// Overview sums up the expenses dated in twelve months.
type Overview struct {
	// Months runs from the oldest to the newest, with no gap.
	Months []Month
	// Spending is what was approved, largest first within each currency.
	Spending []Spending
	// Waits counts people's decisions by how long they took: see WaitBounds.
	Waits    [len(WaitBounds) + 1]int64
	MeanWait time.Duration
}

// Month counts the expenses dated in one month. Approved and Rejected are the
// part of Held that people have decided.
type Month struct {
	Month                                  time.Time
	AutoApproved, Held, Approved, Rejected int64
	// Spent is what was approved, by currency.
	Spent map[string]money.Cents
}

// Spending is what was approved in one category, named in lower case.
type Spending struct {
	Currency, Category string
	Amount             money.Cents
}

// Overview returns the totals of the twelve months that end with last. A zero
// last means the latest month that recent expenses are dated in. However many
// expenses there are, it reads a fixed number of documents.
func (s *Service) Overview(ctx context.Context, person string, last time.Time) (*Overview, error) {
	if !s.IsReviewer(person) {
		return nil, errNotReviewer
	}
	if last.IsZero() {
		var err error
		if last, err = s.latestDate(ctx, person); err != nil {
			return nil, err
		}
	}
	o := &Overview{Months: make([]Month, OverviewMonths)}
	var keys []store.Key
	for i := range o.Months {
		month := time.Date(last.Year(), last.Month()+time.Month(i+1-OverviewMonths), 1, 0, 0, 0, 0, time.UTC)
		o.Months[i] = Month{Month: month, Spent: map[string]money.Cents{}}
		keys = append(keys, schema.Totals.Key(month.Format(monthLayout)))
	}
	docs, err := s.Store.Get(ctx, keys...)
	if err != nil {
		return nil, err
	}
	o.add(docs)
	return o, nil
}

func (o *Overview) add(docs []store.Doc) {
	totals := map[string]int64{}
	for i, doc := range docs {
		month := &o.Months[i]
		month.AutoApproved = doc.Counters[counterAuto]
		month.Held = doc.Counters[counterHeld]
		month.Approved = doc.Counters[counterApproved]
		month.Rejected = doc.Counters[counterRejected]
		for name, value := range doc.Counters {
			totals[name] += value
			if currency, _, ok := spendCounter(name); ok {
				month.Spent[currency] += money.Cents(value)
			}
		}
	}
	for name, value := range totals {
		if currency, category, ok := spendCounter(name); ok {
			o.Spending = append(o.Spending, Spending{currency, category, money.Cents(value)})
		}
	}
	slices.SortFunc(o.Spending, func(a, b Spending) int {
		return cmp.Or(cmp.Compare(a.Currency, b.Currency), cmp.Compare(b.Amount, a.Amount), cmp.Compare(a.Category, b.Category))
	})
	for i := range o.Waits {
		o.Waits[i] = totals[counterWait+"|"+strconv.Itoa(i)]
	}
	if decided := totals[counterApproved] + totals[counterRejected]; decided > 0 {
		o.MeanWait = time.Duration(totals[counterSeconds]/decided) * time.Second
	}
}

func spendCounter(name string) (currency, category string, ok bool) {
	details, ok := strings.CutPrefix(name, counterSpend+"|")
	currency, category, _ = strings.Cut(details, "|")
	return currency, category, ok
}

func (s *Service) latestDate(ctx context.Context, person string) (time.Time, error) {
	recent, _, err := s.List(ctx, person, Filter{Limit: 20})
	today, latest := s.Now().In(s.Policy.Zone).Format(time.DateOnly), ""
	for _, r := range recent {
		if r.Status != Invalid {
			latest = max(latest, min(r.Date, today))
		}
	}
	date, _ := time.Parse(time.DateOnly, cmp.Or(latest, today)) // Stored dates are valid.
	return date, err
}
