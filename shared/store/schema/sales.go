package schema

import (
	"example.com/comptoir/shared/outbox"
	"example.com/comptoir/shared/store"
)

var salesCollections = []*store.Collection{Items, CatalogState, Reservations, Quotes}

// AskStock is the kind of the effect that carries an order's intent to stock.
const AskStock = "stock"

var (
	// Items holds the catalogue, by reference. The list term holds what a search
	// can find an item by. A withdrawn item has neither field.
	Items = &store.Collection{
		Name: "items", Format: 1, Lists: []string{"term"},
		Shapes: []store.Shape{{OrderBy: "reference", Optional: []string{"term"}}},
	}
	// CatalogState holds one document, which says whether the catalogue is the
	// demonstration one.
	CatalogState = &store.Collection{Name: "catalog_state", Format: 1}
	// Reservations holds, by order id, what the stock agent did for each order.
	// Format 1 spells references as lists of code points.
	Reservations = &store.Collection{Name: "reservations", Format: 2}
	// Quotes holds each issued quote by its number, with the order made from it.
	// The field ordered is set once a quote is accepted. Format 1 has no effects.
	Quotes = &store.Collection{
		Name: "quotes", Format: 2,
		Shapes: append(
			outbox.Shapes(AskStock),
			store.Shape{OrderBy: "ordered", Descending: true, Required: []string{"owner"}},
		),
	}
)
