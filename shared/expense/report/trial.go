package report

import (
	"context"
	"slices"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/store"
)

// Tried is a past expense, and the holds that another policy would have put on it.
type Tried struct {
	Expense *expense.Expense
	Holds   []expense.Hold
}

// Changed reports whether the holds differ from those that intake gave.
func (t Tried) Changed() bool { return !slices.Equal(t.Holds, t.Expense.Holds) }

// Try routes every valid expense again, in the order of receipt, as if p had
// always been the policy and people had decided as they did.
func (r Reader) Try(ctx context.Context, p *policy.Policy) ([]Tried, error) {
	past, err := r.validExpenses(ctx)
	if err != nil {
		return nil, err
	}
	var endings []*expense.Expense
	for _, e := range past {
		if e.Status.HasEnded() {
			endings = append(endings, e)
		}
	}
	slices.SortStableFunc(endings, func(a, b *expense.Expense) int { return a.Outcome.At.Compare(b.Outcome.At) })

	router := expense.NewRouter(p)
	tried := make([]Tried, len(past))
	for i, e := range past {
		for len(endings) > 0 && endings[0].Outcome.At.Before(e.ReceivedAt) {
			router.End(*endings[0])
			endings = endings[1:]
		}
		tried[i] = Tried{e, router.Route(*e)}
	}
	return tried, nil
}

// validExpenses returns them as they were received, oldest first, without the parts that routing does not need.
func (r Reader) validExpenses(ctx context.Context) ([]*expense.Expense, error) {
	if err := r.ready(ctx); err != nil {
		return nil, err
	}
	var all []*expense.Expense
	for e, err := range store.All(ctx, r.service.Store, Filter{Limit: MaxLimit}.query(""), expense.Decode) {
		if err != nil {
			return nil, err
		}
		if e.Status != expense.Invalid {
			e = e.AsReceived()
			e.Review, e.Attributes = nil, nil
			if !e.Status.HasEnded() {
				e.History = nil
			}
			all = append(all, e)
		}
	}
	slices.Reverse(all)
	return all, nil
}
