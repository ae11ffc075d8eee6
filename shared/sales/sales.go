// Package sales issues quotes and turns them into orders. It is what an agent,
// a page or a command calls.
//
// The rules are in packages quote and order, and the products in catalog. This
// package stores a quote and its order as one document, a Sale, and carries the
// order's intents to stock through the outbox.
package sales

import (
	"context"
	"errors"
	"time"

	"example.com/comptoir/shared/outbox"
	"example.com/comptoir/shared/sales/catalog"
	"example.com/comptoir/shared/sales/order"
	"example.com/comptoir/shared/sales/quote"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// Sale is a quote, and the order made from it if there is one.
type Sale struct {
	Quote quote.Quote
	Order order.Order

	effects outbox.Effects
}

// Stock is the catalogue, or a client of the agent that keeps it.
type Stock interface {
	Resolve(context.Context, []catalog.Line) (catalog.Resolution, error)
	Act(context.Context, catalog.Command) (catalog.Reservation, error)
}

// Service works on the sales in a store. It keeps nothing between calls, so any
// number may work on one store at once.
type Service struct {
	Store  store.Store
	Stock  Stock
	Policy quote.Policy
	Now    func() time.Time
}

// ErrNotFound is the answer for an unknown number, and for another caller's.
var ErrNotFound = errors.New("no quote or order of the caller has this number")

// Today returns the seller's date.
func (s Service) Today() time.Time { return s.Policy.Day(s.Now()) }

// Get returns the caller's sale that has a quote's or an order's number, or ErrNotFound.
func (s Service) Get(ctx context.Context, caller, number string) (*Sale, error) {
	return s.update(ctx, caller, number, func(*Sale) (bool, error) { return false, nil })
}

// Orders returns the caller's last orders, the latest first. The listing names by
// quote number those that cannot be read.
//
// It needs no finished upgrade, since every format has the fields that it asks for.
func (s Service) Orders(ctx context.Context, caller string, limit int) (store.Listing[Sale], error) {
	query := store.Query{
		Collection: schema.Quotes,
		Where:      map[string]string{"owner": caller},
		OrderBy:    "ordered",
		Descending: true,
		Limit:      limit,
	}
	return store.List(ctx, s.Store, query, decodeOrdered)
}

// update applies edit to one of the caller's sales, and stores it if edit reports
// a change. edit is called again after a conflict.
func (s Service) update(ctx context.Context, caller, number string, edit func(*Sale) (bool, error)) (*Sale, error) {
	number, valid := quote.ParseNumber(number)
	if !valid {
		return nil, ErrNotFound
	}
	key := schema.Quotes.Key(number)
	var sale *Sale
	err := store.Update(ctx, s.Store, []store.Key{key}, func(tx *store.Tx) (err error) {
		doc, found := tx.Doc(key)
		if !found {
			return ErrNotFound
		}
		sale, err = decode(doc)
		if err != nil {
			return err
		}
		if sale.Quote.Owner != caller {
			return ErrNotFound
		}
		changed, err := edit(sale)
		if err != nil || !changed {
			return err
		}
		return put(tx, sale)
	})
	if err != nil {
		return nil, err
	}
	return sale, nil
}
