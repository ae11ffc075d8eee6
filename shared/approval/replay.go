package approval

import (
	"context"
	"iter"
	"slices"

	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// Replayed is a past expense, and the holds that another policy would put on it.
type Replayed struct {
	Record *Record
	Holds  []Hold
}

// Changed reports whether the holds differ from those that the expense had.
func (r Replayed) Changed() bool { return !slices.Equal(r.Holds, r.Record.Holds) }

// Replay routes every valid expense again, in the order of receipt, as if p had
// always been the policy and people had decided as they did. It changes nothing.
func (s *Service) Replay(ctx context.Context, person string, p *policy.Policy) iter.Seq2[Replayed, error] {
	return func(yield func(Replayed, error) bool) {
		if !s.IsReviewer(person) {
			yield(Replayed{}, errNotReviewer)
			return
		}
		// The only index on the time of receipt runs backwards.
		var past []*Record
		for r, err := range store.All(ctx, s.Store, store.Query{Collection: schema.Expenses, OrderBy: "received", Descending: true, Limit: MaxLimit}, store.JSON[Record]) {
			if err != nil {
				yield(Replayed{}, err)
				return
			}
			if r.Status != Invalid {
				r.History, r.Review, r.Attributes = nil, nil, nil
				past = append(past, r)
			}
		}
		books := replayBooks{twins: map[store.Key][]*Record{}, sums: map[store.Key]money.Cents{}}
		for _, r := range slices.Backward(past) {
			if !yield(Replayed{r, books.route(r, p)}, nil) {
				return
			}
		}
	}
}

// replayBooks is the ledger in memory.
type replayBooks struct {
	twins map[store.Key][]*Record
	sums  map[store.Key]money.Cents
}

func (b replayBooks) route(r *Record, p *policy.Policy) []Hold {
	l := ledgerOf(r, p)
	if l == nil {
		return holdsOn(r, standing{}, p)
	}
	twins := b.twins[l.twins]
	for len(twins) > 0 && twins[0].Status == Rejected && twins[0].Outcome.At.Before(r.ReceivedAt) {
		twins = twins[1:]
	}
	holds := holdsOn(r, standing{fingerprint{Count: len(twins)}, b.sums[l.day], b.sums[l.month]}, p)
	b.twins[l.twins] = append(twins, r)
	if len(holds) == 0 {
		b.sums[l.day] += r.Amount
		b.sums[l.month] += r.Amount
	}
	return holds
}
