package catalog

import (
	"net/url"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// storedItem is a document of schema.Items.
type storedItem struct {
	Reference string          `json:"reference"`
	Label     string          `json:"label"`
	Stock     int64           `json:"stock"`
	Reserved  int64           `json:"reserved"`
	UnitPrice decimal.Decimal `json:"unit_price"`
	VATRate   decimal.Decimal `json:"vat_rate"`
	Breaks    []storedBreak   `json:"breaks,omitempty"`
	// A withdrawn item is no longer sold. It remains for the units that orders hold.
	Withdrawn bool `json:"withdrawn,omitempty"`
}

type storedBreak struct {
	From      int64           `json:"from"`
	UnitPrice decimal.Decimal `json:"unit_price"`
}

func itemKey(reference string) store.Key {
	return schema.Items.Key(url.PathEscape(Canonical(reference)))
}

func storeItem(item Item) storedItem {
	stored := storedItem{
		Reference: item.Reference, Label: item.Label,
		Stock: item.Stock, Reserved: item.Reserved,
		UnitPrice: item.UnitPrice, VATRate: item.VATRate,
	}
	for _, b := range item.Breaks {
		stored.Breaks = append(stored.Breaks, storedBreak(b))
	}
	return stored
}

func (s storedItem) item() *Item {
	item := &Item{
		Reference: s.Reference, Label: s.Label,
		Stock: s.Stock, Reserved: s.Reserved,
		UnitPrice: s.UnitPrice, VATRate: s.VATRate,
	}
	for _, b := range s.Breaks {
		item.Breaks = append(item.Breaks, PriceBreak(b))
	}
	return item
}

// put gives a withdrawn item no query field, so that no list or search finds it.
func (s storedItem) put(tx *store.Tx) error {
	var fields store.Fields
	if !s.Withdrawn {
		fields = store.Fields{"reference": Canonical(s.Reference), "term": s.item().terms()}
	}
	return tx.Put(itemKey(s.Reference), s, fields)
}

// storedReservation is a document of schema.Reservations.
type storedReservation struct {
	id        string
	State     State            `json:"state"`
	Goods     []storedGood     `json:"goods,omitempty"`
	Shortages []storedShortage `json:"shortages,omitempty"`
}

type storedGood struct {
	Reference string `json:"reference"`
	Quantity  int64  `json:"quantity"`
}

type storedShortage struct {
	Reference string `json:"reference"`
	Requested int64  `json:"requested"`
	Available int64  `json:"available"`
}

func (s *storedReservation) reservation() Reservation {
	reservation := Reservation{State: s.State}
	for _, short := range s.Shortages {
		shortage := Shortage{Reference: short.Reference, Requested: short.Requested, Available: short.Available}
		reservation.Shortages = append(reservation.Shortages, shortage)
	}
	return reservation
}

func (s *storedReservation) put(tx *store.Tx) error {
	return tx.Put(schema.Reservations.Key(s.id), s, nil)
}

func decodeReservation(doc store.Doc) (*storedReservation, error) {
	if doc.Format == 1 {
		return decodeReservationFormat1(doc)
	}
	stored := &storedReservation{id: doc.ID}
	return stored, doc.Decode(stored)
}

// decodeReservationFormat1 reads references that are spelt as lists of code points.
func decodeReservationFormat1(doc store.Doc) (*storedReservation, error) {
	var old struct {
		State State `json:"state"`
		Goods []struct {
			Reference []rune `json:"reference"`
			Quantity  int64  `json:"quantity"`
		} `json:"goods"`
		Shortages []storedShortage `json:"shortages"`
	}
	if err := doc.Decode(&old); err != nil {
		return nil, err
	}
	stored := &storedReservation{id: doc.ID, State: old.State, Shortages: old.Shortages}
	for _, good := range old.Goods {
		stored.Goods = append(stored.Goods, storedGood{Reference: string(good.Reference), Quantity: good.Quantity})
	}
	return stored, nil
}

// Upgrade rewrites the reservations of earlier formats.
func Upgrade() store.Upgrade {
	put := func(tx *store.Tx, reservation *storedReservation) error { return reservation.put(tx) }
	return store.NewPlainUpgrade(schema.Reservations, decodeReservation, put)
}
