package quote

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// State is where a quote stands.
type State string

// The states. Expired is never stored: it follows from the day.
const (
	Open     State = "open"
	Accepted State = "accepted"
	Expired  State = "expired"
)

// Event is something that happens to a quote.
type Event string

// The events.
const (
	Accept Event = "accept"
	// Reopen follows an order that stock could not cover.
	Reopen Event = "reopen"
	Expire Event = "expire"
)

// Actor is who moves a quote or an order.
type Actor string

// The actors.
const (
	Owner    Actor = "owner"
	Stock    Actor = "stock"
	Calendar Actor = "calendar"
)

// Effects are what must be done in the same commit as a move.
type Effects struct {
	PlaceOrder bool
}

type move struct {
	from    State
	event   Event
	by      Actor
	to      State
	effects Effects
}

// moves is the whole life of a quote.
var moves = []move{
	{Open, Accept, Owner, Accepted, Effects{PlaceOrder: true}},
	{Open, Expire, Calendar, Expired, Effects{}},
	// Accepting twice is safe, even after the last day.
	{Accepted, Accept, Owner, Accepted, Effects{}},
	{Accepted, Reopen, Stock, Open, Effects{}},
}

func findMove(from State, event Event, by Actor) (move, bool) {
	at := slices.IndexFunc(moves, func(m move) bool { return m.from == from && m.event == event && m.by == by })
	if at < 0 {
		return move{}, false
	}
	return moves[at], true
}

// ErrNoMove says that an event cannot happen to a quote in its present state.
var ErrNoMove = errors.New("the quote cannot move that way")

// ExpiredError refuses to move a quote whose last day has passed.
type ExpiredError struct {
	Number     string
	ValidUntil time.Time
}

func (e *ExpiredError) Error() string {
	return fmt.Sprintf("quote %s expired on %s", e.Number, e.ValidUntil.Format(time.DateOnly))
}

// StateOn returns where the quote stands on a day that Policy.Day gave.
func (q *Quote) StateOn(day time.Time) State {
	expiry, canExpire := findMove(q.State, Expire, Calendar)
	if canExpire && day.After(q.ValidUntil) {
		return expiry.to
	}
	return q.State
}

// Move applies an event on a day, and returns what must be done with it. After an
// *ExpiredError or ErrNoMove the quote is unchanged.
func (q *Quote) Move(event Event, by Actor, day time.Time) (Effects, error) {
	from := q.StateOn(day)
	m, allowed := findMove(from, event, by)
	if !allowed && from == Expired {
		return Effects{}, &ExpiredError{Number: q.Number, ValidUntil: q.ValidUntil}
	}
	if !allowed {
		return Effects{}, ErrNoMove
	}
	q.State = m.to
	return m.effects, nil
}
