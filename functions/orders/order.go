package orders

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"example.com/comptoir/shared/agenthost"
	"example.com/comptoir/shared/sales/trade"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// Status is where an order stands.
//
// Each change takes three steps: the intent is stored here, the stock agent
// applies it once, and its outcome is stored here. Any later command on the
// order first finishes an intent that a crash left open.
type Status string

// The statuses. Reserving, Cancelling and Delivering are intents.
const (
	Reserving  Status = "reserving"
	Confirmed  Status = "confirmed"
	Refused    Status = "refused"
	Cancelling Status = "cancelling"
	Cancelled  Status = "cancelled"
	Delivering Status = "delivering"
	Delivered  Status = "delivered"
)

// fulfils reports whether an order in this status is what the verb asked for.
func (s Status) fulfils(v verb) bool {
	return s == Confirmed && v == accept || s == Cancelled && v == cancel || s == Delivered && v != cancel
}

const maxListed = 50

// Order is an accepted quote, at the quoted prices.
type Order struct {
	ID       string    `json:"id"`
	QuoteID  string    `json:"quote_id"`
	Status   Status    `json:"status"`
	PlacedAt time.Time `json:"placed_at"`
	Currency string    `json:"currency"`
	Customer string    `json:"customer,omitempty"`
	Amounts
}

type orderState struct {
	Status   Status    `json:"status"`
	PlacedAt time.Time `json:"placed_at"`
	// Attempt counts acceptances. Stock's answer to each is final, so one that
	// follows a refusal needs a reservation of its own.
	Attempt   int              `json:"attempt"`
	Shortages []trade.Shortage `json:"shortages,omitempty"`
}

func (r *record) status() Status {
	if r.Order == nil {
		return ""
	}
	return r.Order.Status
}

// order returns nil unless the quote was accepted and not refused.
func (r *record) order() *Order {
	if r.Order == nil || r.Order.Status == Refused {
		return nil
	}
	return &Order{
		ID: orderNumber(r.Quote.ID), QuoteID: r.Quote.ID, Status: r.Order.Status, PlacedAt: r.Order.PlacedAt,
		Currency: r.Quote.Currency, Customer: r.Quote.Customer, Amounts: r.Quote.Amounts,
	}
}

// run carries out a command on one of the caller's quotes.
func (t *turn) run(ctx context.Context, c command) (agenthost.Reply, error) {
	if c.verb == list {
		return t.listOrders(ctx)
	}
	number, ok := parseNumber(c.number)
	if !ok {
		return agenthost.Reply{}, t.unknownQuote()
	}
	r, err := t.change(ctx, number, func(r *record) (bool, error) { return t.intend(c.verb, r) })
	if err == nil && c.verb != show {
		r, err = t.settle(ctx, r)
	}
	if err != nil {
		return agenthost.Reply{}, err
	}
	if c.verb == show {
		return t.present(r, t.quoteText(r), c.pdf)
	}
	reply, err := t.present(r, t.orderText(r), c.pdf)
	if !r.status().fulfils(c.verb) {
		part := t.data()
		part.Order, part.Shortages = r.order(), append(part.Shortages, r.Order.Shortages...)
		reply.State, reply.Data = agenthost.Failed, part
	}
	return reply, err
}

// unknownQuote is also the answer for another caller's quote.
func (t *turn) unknownQuote() error {
	return refusal(t.say("Aucun devis ni aucune commande à votre nom ne porte ce numéro.", "No quote or order of yours has this number."))
}

// change applies edit to one of the caller's quotes, and stores it if edit returns true.
func (t *turn) change(ctx context.Context, number string, edit func(*record) (bool, error)) (r *record, err error) {
	key := schema.Quotes.Key(number)
	err = store.Update(ctx, t.store, []store.Key{key}, func(tx *store.Tx) error {
		r = new(record)
		found, err := tx.Get(key, r)
		if err != nil {
			return err
		}
		if !found || r.Owner != t.Caller {
			return t.unknownQuote()
		}
		if changed, err := edit(r); !changed || err != nil {
			return err
		}
		var fields store.Fields
		if r.order() != nil {
			fields = store.Fields{"owner": r.Owner, "ordered": store.Instant(r.Order.PlacedAt)}
		}
		return tx.Put(key, r, fields)
	})
	return r, err
}

// intend records what the verb asks for, if the order's status allows it.
func (t *turn) intend(v verb, r *record) (changed bool, err error) {
	switch status := r.status(); {
	case v == show:
		return false, nil
	case v == accept && r.order() == nil:
		if t.hasExpired(r.Quote) {
			return false, refusal(t.expiryText(r.Quote))
		}
		attempt := 1
		if r.Order != nil {
			attempt += r.Order.Attempt
		}
		r.Order = &orderState{Status: Reserving, PlacedAt: t.Now().UTC(), Attempt: attempt}
	case r.order() == nil:
		return false, refusal(t.say("Le devis %s n'a donné lieu à aucune commande.", "Quote %s has no order.", r.Quote.ID))
	case v == cancel && (status == Reserving || status == Confirmed):
		r.Order.Status = Cancelling
	case v == deliver && status == Confirmed:
		r.Order.Status = Delivering
	default:
		return false, nil
	}
	return true, nil
}

// settle has stock apply the order's open intent, if any, and records the outcome.
func (t *turn) settle(ctx context.Context, r *record) (*record, error) {
	intent := *r.Order
	request := trade.Request{Reservation: fmt.Sprintf("%s-R%d", orderNumber(r.Quote.ID), intent.Attempt)}
	switch intent.Status {
	case Reserving:
		request.Action = trade.Reserve
		for _, line := range r.Quote.Lines {
			request.Goods = append(request.Goods, trade.Good{Reference: []rune(line.Reference), Quantity: line.Quantity})
		}
	case Cancelling:
		request.Action = trade.Release
	case Delivering:
		request.Action = trade.Deliver
	default:
		return r, nil
	}
	answer, _, err := t.consult(ctx, request, t.orderText(r))
	if err != nil {
		return nil, err
	}
	outcome := map[trade.State]Status{
		trade.Reserved: Confirmed, trade.Refused: Refused, trade.Released: Cancelled, trade.Delivered: Delivered,
	}[answer.State]
	if outcome == "" {
		return nil, fmt.Errorf("the stock agent left reservation %s in an unknown state", request.Reservation)
	}
	if intent.Status == Cancelling && outcome == Refused {
		outcome = Cancelled
	}
	r, err = t.change(ctx, r.Quote.ID, func(r *record) (bool, error) {
		if r.Order.Attempt != intent.Attempt || r.Order.Status != intent.Status {
			return false, nil // Another request has taken the order further.
		}
		r.Order.Status, r.Order.Shortages = outcome, answer.Shortages
		return true, nil
	})
	if err != nil {
		return nil, err
	}
	slog.InfoContext(ctx, "order", "order", orderNumber(r.Quote.ID), "status", r.Order.Status)
	return t.settle(ctx, r)
}

func (t *turn) listOrders(ctx context.Context) (agenthost.Reply, error) {
	listing, err := store.List(ctx, t.store, store.Query{
		Collection: schema.Quotes, Where: map[string]string{"owner": t.Caller}, OrderBy: "ordered", Descending: true, Limit: maxListed,
	}, store.JSON[record])
	records, next := listing.Items, listing.Next
	if err != nil {
		return agenthost.Reply{}, err
	}
	part := t.data()
	part.Orders = make([]*Order, len(records))
	text := t.say("Vos commandes :", "Your orders:")
	if len(records) == 0 {
		text = t.say("Vous n'avez aucune commande.", "You have no orders.")
	} else if next != "" {
		text = t.say("Vos %d dernières commandes :", "Your last %d orders:", maxListed)
	}
	for i, r := range records {
		part.Orders[i] = r.order()
		part.Orders[i].Lines = []Line{} // Fifty long orders would not fit in a reply.
		text += "\n- " + t.orderText(r)
	}
	return agenthost.Reply{Text: text, Data: part}, nil
}
