package report

import (
	"cmp"
	"context"
	"slices"
	"time"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/store"
)

// OverviewMonths is how many months an Overview covers.
const OverviewMonths = 12

// Overview sums up the expenses dated in twelve months.
type Overview struct {
	// Months runs from the oldest to the newest, with no gap.
	Months []Month
	// Spending is what was approved, largest first within each currency.
	Spending []Spending
	// Waits counts people's decisions by how long they took: see expense.WaitBounds.
	Waits    [len(expense.WaitBounds) + 1]int64
	MeanWait time.Duration
}

// Month is the totals of the expenses dated in one month.
type Month struct {
	Month time.Time
	*expense.Totals
}

// SpentIn returns what was approved in one currency.
func (m Month) SpentIn(currency string) money.Amount {
	spent := money.Amount{Currency: currency}
	for heading, value := range m.Spent {
		if heading.Currency == currency {
			spent.Value += value
		}
	}
	return spent
}

// Spending is what was approved in one category, named in lower case.
type Spending struct {
	Category string
	Amount   money.Amount
}

// Overview returns the totals of the twelve months that end with last. A zero
// last means the latest month that recent expenses are dated in. However many
// expenses there are, it reads a fixed number of documents.
func (r Reader) Overview(ctx context.Context, last time.Time) (*Overview, error) {
	if err := r.ready(ctx); err != nil {
		return nil, err
	}
	if last.IsZero() {
		latest, err := r.latestDate(ctx)
		if err != nil {
			return nil, err
		}
		last = latest
	}
	o := &Overview{Months: make([]Month, OverviewMonths)}
	keys := make([]store.Key, OverviewMonths)
	first := time.Date(last.Year(), last.Month()+1-OverviewMonths, 1, 0, 0, 0, 0, time.UTC)
	for i := range o.Months {
		o.Months[i].Month = first.AddDate(0, i, 0)
		keys[i] = expense.TotalsKey(o.Months[i].Month)
	}
	docs, err := r.service.Store.Get(ctx, keys...)
	if err != nil {
		return nil, err
	}
	for i, doc := range docs {
		o.Months[i].Totals, err = expense.DecodeTotals(doc)
		if err != nil {
			return nil, err
		}
	}
	o.sumSpending()
	o.sumWaits()
	return o, nil
}

func (o *Overview) sumSpending() {
	spent := map[expense.Heading]money.Number{}
	for _, month := range o.Months {
		for heading, value := range month.Spent {
			spent[heading] += value
		}
	}
	for heading, value := range spent {
		o.Spending = append(o.Spending, Spending{heading.Category, money.Amount{Value: value, Currency: heading.Currency}})
	}
	slices.SortFunc(o.Spending, func(a, b Spending) int {
		return cmp.Or(
			cmp.Compare(a.Amount.Currency, b.Amount.Currency),
			cmp.Compare(b.Amount.Value, a.Amount.Value),
			cmp.Compare(a.Category, b.Category))
	})
}

func (o *Overview) sumWaits() {
	var decided, seconds int64
	for _, month := range o.Months {
		decided += month.Approved + month.Rejected
		seconds += month.WaitSeconds
		for bucket, count := range month.Waits {
			o.Waits[bucket] += count
		}
	}
	if decided > 0 {
		o.MeanWait = time.Duration(seconds/decided) * time.Second
	}
}

func (r Reader) latestDate(ctx context.Context) (time.Time, error) {
	recent, err := store.List(ctx, r.service.Store, Filter{Limit: 20}.query(""), expense.Decode)
	if err != nil {
		return time.Time{}, err
	}
	today := r.service.Now().In(r.service.Policy.Zone).Format(time.DateOnly)
	latest := ""
	for _, e := range recent.Items {
		if e.Status != expense.Invalid {
			latest = max(latest, min(e.Date, today))
		}
	}
	return time.Parse(time.DateOnly, cmp.Or(latest, today))
}
