package sales

import (
	"context"
	"errors"
	"fmt"
	"time"

	"example.com/comptoir/shared/sales/catalog"
	"example.com/comptoir/shared/sales/order"
	"example.com/comptoir/shared/sales/quote"
	"example.com/comptoir/shared/store/schema"
)

// NoOrderError refuses to cancel or deliver a quote that has no order.
type NoOrderError struct{ Quote string }

func (e *NoOrderError) Error() string { return fmt.Sprintf("quote %s has no order", e.Quote) }

// UnfulfilledError says that an order is settled, but not as the command asked:
// stock refused it, or it had been cancelled or delivered.
type UnfulfilledError struct{ Sale *Sale }

func (e *UnfulfilledError) Error() string { return fmt.Sprintf("the order is %s", e.Sale.Order.Status) }

// UnfinishedError says that an order's intent is stored, but that stock has not
// confirmed it. RunDue or the next command on the order will finish it.
type UnfinishedError struct {
	Sale  *Sale
	Cause error
}

func (e *UnfinishedError) Error() string {
	return fmt.Sprintf("the order is still %s: %v", e.Sale.Order.Status, e.Cause)
}

func (e *UnfinishedError) Unwrap() error { return e.Cause }

// Do places, cancels or delivers an order, and returns the sale once stock has
// confirmed it. Repeating a command is always safe.
//
// Its errors are ErrNotFound, *quote.ExpiredError, *NoOrderError,
// *UnfulfilledError, *UnfinishedError and the store's.
func (s Service) Do(ctx context.Context, command order.Command) (*Sale, error) {
	sale, err := s.update(ctx, command.Caller, command.Number, func(sale *Sale) (bool, error) {
		return sale.ask(command.Event, s.Now(), s.Today())
	})
	if err != nil {
		return nil, err
	}
	sale, err = s.finish(ctx, sale)
	if err != nil {
		return nil, err
	}
	if !sale.Order.Fulfils(command.Event) {
		return nil, &UnfulfilledError{Sale: sale}
	}
	return sale, nil
}

// ask makes the owner's move, and reports whether the order's status allowed one.
func (s *Sale) ask(event order.Event, now, today time.Time) (moved bool, err error) {
	if event == order.Place {
		effects, err := s.Quote.Move(quote.Accept, quote.Owner, today)
		if err != nil || !effects.PlaceOrder {
			return false, err
		}
	} else if !s.Order.Exists() {
		return false, &NoOrderError{Quote: s.Quote.Number}
	}
	effects, err := s.Order.Ask(event, now)
	if errors.Is(err, order.ErrNoMove) {
		return false, nil // The command is a repeat, or comes too early or too late.
	}
	// A cancellation takes the place of a reservation that stock has not confirmed.
	s.effects.Cancel(schema.AskStock)
	s.effects.Add(schema.AskStock, string(effects.AskStock), now.Add(requestTime))
	return true, nil
}

// settle makes stock's move, which ends the order's intent.
func (s *Sale) settle(answer catalog.Reservation, today time.Time) error {
	effects, err := s.Order.Settle(answer)
	if err != nil {
		return err
	}
	s.effects.Cancel(schema.AskStock)
	if effects.ReopenQuote {
		_, err = s.Quote.Move(quote.Reopen, quote.Stock, today)
	}
	return err
}
