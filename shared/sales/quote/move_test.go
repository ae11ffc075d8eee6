package quote_test

import (
	"errors"
	"testing"
	"time"

	"example.com/comptoir/shared/sales/quote"
)

func TestMoves(t *testing.T) {
	lastDay := time.Date(2027, 2, 1, 0, 0, 0, 0, time.UTC)
	dayAfter := lastDay.AddDate(0, 0, 1)
	expired := &quote.ExpiredError{Number: "DEV-K7M2-P4X9", ValidUntil: lastDay}
	for name, c := range map[string]struct {
		from  quote.State
		event quote.Event
		by    quote.Actor
		day   time.Time

		to         quote.State
		placeOrder bool
		err        error
	}{
		"accepted on its last day":  {quote.Open, quote.Accept, quote.Owner, lastDay, quote.Accepted, true, nil},
		"accepted too late":         {quote.Open, quote.Accept, quote.Owner, dayAfter, quote.Expired, false, expired},
		"accepted again":            {quote.Accepted, quote.Accept, quote.Owner, lastDay, quote.Accepted, false, nil},
		"accepted again, late":      {quote.Accepted, quote.Accept, quote.Owner, dayAfter, quote.Accepted, false, nil},
		"accepted by stock":         {quote.Open, quote.Accept, quote.Stock, lastDay, quote.Open, false, quote.ErrNoMove},
		"refused by stock":          {quote.Accepted, quote.Reopen, quote.Stock, lastDay, quote.Open, false, nil},
		"refused by stock, late":    {quote.Accepted, quote.Reopen, quote.Stock, dayAfter, quote.Expired, false, nil},
		"reopened by its owner":     {quote.Accepted, quote.Reopen, quote.Owner, lastDay, quote.Accepted, false, quote.ErrNoMove},
		"reopened while still open": {quote.Open, quote.Reopen, quote.Stock, lastDay, quote.Open, false, quote.ErrNoMove},
	} {
		q := quote.Quote{Number: expired.Number, State: c.from, ValidUntil: lastDay}
		effects, err := q.Move(c.event, c.by, c.day)
		if late, ok := errors.AsType[*quote.ExpiredError](err); ok && *late == *expired {
			err = expired
		}
		if got := q.StateOn(c.day); got != c.to || effects.PlaceOrder != c.placeOrder || !errors.Is(err, c.err) {
			t.Errorf("%s: got %s, %+v, %v", name, got, effects, err)
		}
	}
}
