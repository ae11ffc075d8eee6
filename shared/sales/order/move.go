package order

import (
	"errors"
	"slices"
	"time"

	"example.com/comptoir/shared/sales/catalog"
	"example.com/comptoir/shared/sales/quote"
)

// Event is something that happens to an order.
type Event string

// What an owner can ask for.
const (
	Place   Event = "place"
	Cancel  Event = "cancel"
	Deliver Event = "deliver"
)

// What stock can answer: each is a state of the order's reservation.
const (
	GoodsReserved  = Event(catalog.Reserved)
	GoodsRefused   = Event(catalog.Refused)
	GoodsReleased  = Event(catalog.Released)
	GoodsDelivered = Event(catalog.Delivered)
)

// Effects are what must be recorded in the same commit as a move.
type Effects struct {
	// AskStock, unless it is empty, is what stock must now be told to do.
	AskStock catalog.Action
	// ReopenQuote lets the quote be accepted again.
	ReopenQuote bool
}

type move struct {
	from    Status
	event   Event
	by      quote.Actor
	to      Status
	effects Effects
}

// moves is the whole life of an order.
var moves = []move{
	{None, Place, quote.Owner, Reserving, Effects{AskStock: catalog.Reserve}},
	{Refused, Place, quote.Owner, Reserving, Effects{AskStock: catalog.Reserve}},
	{Reserving, Cancel, quote.Owner, Cancelling, Effects{AskStock: catalog.Release}},
	{Confirmed, Cancel, quote.Owner, Cancelling, Effects{AskStock: catalog.Release}},
	{Confirmed, Deliver, quote.Owner, Delivering, Effects{AskStock: catalog.Deliver}},

	{Reserving, GoodsReserved, quote.Stock, Confirmed, Effects{}},
	{Reserving, GoodsRefused, quote.Stock, Refused, Effects{ReopenQuote: true}},
	{Cancelling, GoodsReleased, quote.Stock, Cancelled, Effects{}},
	{Cancelling, GoodsRefused, quote.Stock, Cancelled, Effects{}},
	{Delivering, GoodsDelivered, quote.Stock, Delivered, Effects{}},

	// Stock has the last word on goods that it has already released or delivered.
	{Reserving, GoodsReleased, quote.Stock, Cancelled, Effects{}},
	{Reserving, GoodsDelivered, quote.Stock, Delivered, Effects{}},
	{Cancelling, GoodsDelivered, quote.Stock, Delivered, Effects{}},
	{Delivering, GoodsReleased, quote.Stock, Cancelled, Effects{}},
}

// ErrNoMove says that an event cannot happen to an order in its present status.
var ErrNoMove = errors.New("the order cannot move that way")

// Ask applies what the owner asks for. After ErrNoMove the order is unchanged.
func (o *Order) Ask(event Event, now time.Time) (Effects, error) {
	effects, err := o.move(event, quote.Owner)
	if err == nil && event == Place {
		o.PlacedAt = now.UTC()
		o.Attempt++
		o.Shortages = nil
	}
	return effects, err
}

// Settle applies stock's answer to the order's intent. After ErrNoMove the order
// is unchanged.
func (o *Order) Settle(answer catalog.Reservation) (Effects, error) {
	effects, err := o.move(Event(answer.State), quote.Stock)
	if err == nil {
		o.Shortages = answer.Shortages
	}
	return effects, err
}

func (o *Order) move(event Event, by quote.Actor) (Effects, error) {
	at := slices.IndexFunc(moves, func(m move) bool { return m.from == o.Status && m.event == event && m.by == by })
	if at < 0 {
		return Effects{}, ErrNoMove
	}
	o.Status = moves[at].to
	return moves[at].effects, nil
}

// Intent returns the action that stock has yet to confirm, or "" if there is none.
func (o Order) Intent() catalog.Action {
	for _, m := range moves {
		if m.to == o.Status {
			return m.effects.AskStock
		}
	}
	return ""
}

// Known reports whether an order can have this status.
func (s Status) Known() bool {
	return slices.ContainsFunc(moves, func(m move) bool { return m.to == s })
}
