// Package order holds the rules of an order, which is an accepted quote.
//
// Goods are held by stock, which commits on its own. So each change takes two
// moves: the owner's, which records an intent, and stock's, which records what
// came of it. Package sales stores each move and carries the intent to stock.
package order

import (
	"fmt"
	"time"

	"example.com/comptoir/shared/sales/catalog"
	"example.com/comptoir/shared/sales/quote"
)

// Status is where an order stands.
type Status string

// The statuses. Reserving, Cancelling and Delivering are intents.
const (
	// None is the status of the order of a quote that was never accepted.
	None       Status = ""
	Reserving  Status = "reserving"
	Confirmed  Status = "confirmed"
	Refused    Status = "refused"
	Cancelling Status = "cancelling"
	Cancelled  Status = "cancelled"
	Delivering Status = "delivering"
	Delivered  Status = "delivered"
)

// Order is what became of a quote. Its lines and prices are the quote's.
type Order struct {
	Status   Status
	PlacedAt time.Time
	// Attempt counts acceptances. Stock's answer to each is final, so one that
	// follows a refusal needs a reservation of its own.
	Attempt int
	// Shortages are why stock refused the last attempt.
	Shortages []catalog.Shortage
}

// Command is what a caller asks of one of their orders.
type Command struct {
	Caller string
	// Number is that of the order or of its quote.
	Number string
	// Event is Place, Cancel or Deliver. To place an order is to accept its quote.
	Event Event
}

// Exists reports whether the quote was accepted and stock did not refuse it.
func (o Order) Exists() bool { return o.Status != None && o.Status != Refused }

// Fulfils reports whether the order is where an owner's event was meant to take it.
func (o Order) Fulfils(event Event) bool {
	switch event {
	case Place:
		return o.Status == Confirmed || o.Status == Delivered
	case Cancel:
		return o.Status == Cancelled
	case Deliver:
		return o.Status == Delivered
	}
	return false
}

// StockCommand returns what to tell stock for an action on the order of q. It is
// the same each time, so stock applies it once however often it is sent.
func (o Order) StockCommand(action catalog.Action, q *quote.Quote) catalog.Command {
	reservation := fmt.Sprintf("%s-R%d", quote.OrderNumber(q.Number), o.Attempt)
	command := catalog.Command{Action: action, Reservation: reservation}
	if action == catalog.Reserve {
		for _, line := range q.Lines {
			command.Goods = append(command.Goods, catalog.Line{Reference: line.Reference, Quantity: line.Quantity})
		}
	}
	return command
}
