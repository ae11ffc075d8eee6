package orders_test

import (
	"context"
	"encoding/json"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"example.com/comptoir/shared/agenthost"
	"example.com/comptoir/shared/sales/order"
	"example.com/comptoir/shared/sales/trade"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
	"example.com/comptoir/shared/store/storetest"
)

// clock is the orders agent's. It moves only when a test says so.
type clock struct{ elapsed atomic.Int64 }

func (s *shop) stopClock() *clock {
	c := &clock{}
	start := time.Date(2027, 1, 3, 9, 0, 0, 0, time.UTC)
	s.agent.Now = func() time.Time { return start.Add(time.Duration(c.elapsed.Load())) }
	return c
}

func (c *clock) pass(d time.Duration) { c.elapsed.Add(int64(d)) }

// breakdown lets look-ups reach stock, and while it is on gives any action to fail.
type breakdown struct {
	on   atomic.Bool
	hits atomic.Int64
	fail func(context.Context, agenthost.Peer, agenthost.Message) (agenthost.Answer, error)
}

func (b *breakdown) between(stock agenthost.Peer) agenthost.Peer {
	return peerFunc(func(ctx context.Context, m agenthost.Message) (agenthost.Answer, error) {
		if !b.on.Load() || m.Data.(trade.Request).Action == "" {
			return stock.Send(ctx, m)
		}
		b.hits.Add(1)
		return b.fail(ctx, stock, m)
	})
}

func loseMessage(context.Context, agenthost.Peer, agenthost.Message) (agenthost.Answer, error) {
	return agenthost.Answer{}, errors.New("connection reset")
}

func loseAnswer(ctx context.Context, stock agenthost.Peer, m agenthost.Message) (agenthost.Answer, error) {
	_, err := stock.Send(ctx, m)
	return agenthost.Answer{}, errors.Join(err, errors.New("connection reset"))
}

// misspell sends what an agent of another release might, and this one cannot read.
func misspell(ctx context.Context, stock agenthost.Peer, m agenthost.Message) (agenthost.Answer, error) {
	request := m.Data.(trade.Request)
	goods := json.RawMessage(`[{"reference": [86, 73, 83, 45, 77, 54], "quantity": 1}]`)
	m.Data = map[string]any{"action": request.Action, "reservation": request.Reservation, "goods": goods}
	return stock.Send(ctx, m)
}

func TestOpenIntentsAreFinishedByAnyonesLaterMessage(t *testing.T) {
	for name, outage := range map[string]*breakdown{
		"message lost": {fail: loseMessage}, "answer lost": {fail: loseAnswer}, "releases differ": {fail: misspell},
	} {
		t.Run(name, func(t *testing.T) {
			storetest.Each(t, schema.AgentDatabase, func(t *testing.T, open storetest.Opener) {
				shop := newShop(t, setup{open: open, between: outage.between})
				clock := shop.stopClock()
				alice := shop.user("alice")
				placed, cancelled, delivered := alice.quote("100 VIS-M6"), alice.quote("20 VIS-M6"), alice.quote("3 VIS-M6")
				alice.data(`{"accept": %q}`, cancelled)
				alice.data(`{"accept": %q}`, delivered)

				outage.on.Store(true)
				for verb, number := range map[string]string{"accept": placed, "cancel": cancelled, "deliver": delivered} {
					alice.data(`{%q: %q}`, verb, number).expect(t, agenthost.Failed, "indisponible", "de nouveau")
				}
				outage.on.Store(false)
				clock.pass(time.Minute)
				got := shop.user("bob").say("Mes commandes")
				if got.State != agenthost.Completed || len(got.Orders)+len(got.Tools) > 0 {
					t.Errorf("bob's answer shows work that is not his: %s", got.Data)
				}

				shop.expectStock("VIS-M6", 1197, 100)
				alice.data(`{"show": %q}`, placed).expectOrder(t, agenthost.Completed, order.Confirmed)
				alice.data(`{"show": %q}`, cancelled).expectOrder(t, agenthost.Completed, order.Cancelled)
				alice.data(`{"show": %q}`, delivered).expectOrder(t, agenthost.Completed, order.Delivered)
			})
		})
	}
}

func TestAQuoteThatStockRefusesLaterCanBeAcceptedAgain(t *testing.T) {
	outage := &breakdown{fail: loseMessage}
	shop := newShop(t, setup{between: outage.between})
	clock := shop.stopClock()
	alice := shop.user("alice")
	number := alice.quote(plainRequest)
	outage.on.Store(true)
	alice.data(`{"accept": %q}`, number).expect(t, agenthost.Failed, "indisponible")
	outage.on.Store(false)

	shop.stockWith(item("VIS-M6", "Vis", 499, "1", "20"))
	clock.pass(time.Minute)
	alice.say("Bonjour")
	alice.say("Mes commandes").expect(t, agenthost.Completed, "aucune commande")

	shop.stockWith(item("VIS-M6", "Vis", 500, "1", "20"))
	alice.data(`{"accept": %q}`, number).expectOrder(t, agenthost.Completed, order.Confirmed)
}

func TestAFailingIntentBacksOffAndFailsNoRequest(t *testing.T) {
	outage := &breakdown{fail: loseMessage}
	shop := newShop(t, setup{between: outage.between})
	clock := shop.stopClock()
	alice := shop.user("alice")
	outage.on.Store(true)
	alice.data(`{"accept": %q}`, alice.quote(plainRequest)).expect(t, agenthost.Failed, "indisponible")
	outage.hits.Store(0)
	for range 20 {
		clock.pass(time.Minute + time.Second)
		alice.say("1 ECR-M6").expect(t, agenthost.Completed, "Total TTC")
	}
	// The tries are at minutes 1, 2, 3, 5, 9 and 17.
	if tries := outage.hits.Load(); tries != 6 {
		t.Errorf("stock was tried %d times in 20 minutes", tries)
	}
}

func TestStockThatHangsDelaysAReplyOnlyBriefly(t *testing.T) {
	t.Parallel()
	outage := &breakdown{fail: func(ctx context.Context, _ agenthost.Peer, _ agenthost.Message) (agenthost.Answer, error) {
		deadline, _ := ctx.Deadline()
		if time.Until(deadline) < 5*time.Second {
			<-ctx.Done()
			return agenthost.Answer{}, ctx.Err()
		}
		return agenthost.Answer{}, errors.New("this call would have waited for the whole of its request")
	}}
	shop := newShop(t, setup{between: outage.between})
	clock := shop.stopClock()
	alice := shop.user("alice")
	outage.on.Store(true)
	alice.data(`{"accept": %q}`, alice.quote(plainRequest)).expect(t, agenthost.Failed, "indisponible")
	clock.pass(time.Minute)
	start := time.Now()
	alice.say("1 ECR-M6").expect(t, agenthost.Completed, "Total TTC")
	if waited := time.Since(start); waited < time.Second || outage.hits.Load() != 2 {
		t.Errorf("waited %s, for %d calls", waited, outage.hits.Load())
	}
}

// queryCounter counts the queries on quotes, of which a plain quote makes none.
type queryCounter struct {
	store.Store
	count *atomic.Int64
}

func (c queryCounter) Query(ctx context.Context, q store.Query) (store.Page, error) {
	if q.Collection == schema.Quotes {
		c.count.Add(1)
	}
	return c.Store.Query(ctx, q)
}

func TestCatchingUpCostsTwoQueriesAMinuteAndNoneAtAColdStart(t *testing.T) {
	open := storetest.SQLite(t, schema.AgentDatabase)
	var queries atomic.Int64
	shop := newShop(t, setup{open: func(...*store.Collection) store.Store { return queryCounter{open(), &queries} }})
	clock := shop.stopClock()
	alice := shop.user("alice")
	for i, step := range []struct {
		after time.Duration
		want  int64
	}{{time.Hour, 0}, {0, 2}, {0, 0}, {59 * time.Second, 0}, {time.Second, 2}, {0, 0}} {
		clock.pass(step.after)
		alice.quote(plainRequest)
		if got := queries.Swap(0); got != step.want {
			t.Errorf("quote %d made %d queries, want %d", i+1, got, step.want)
		}
	}
}
