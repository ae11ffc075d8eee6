package catalog

import (
	"context"

	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/sales/trade"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// Reservation is kept for good, whatever became of it. That is what makes a
// late or repeated message harmless: a refusal stays a refusal, and a release
// that overtakes its reservation leaves nothing to reserve.
type Reservation struct {
	State     trade.State      `json:"state"`
	Goods     []trade.Good     `json:"goods,omitempty"`
	Shortages []trade.Shortage `json:"shortages,omitempty"`
}

// Act applies an action at most once, and returns where the reservation stands.
func (c *Catalog) Act(ctx context.Context, request trade.Request) (held Reservation, err error) {
	key := schema.Reservations.Key(request.Reservation)
	if !key.Valid() || len(request.Goods) > trade.MaxLines {
		return held, fault.New(fault.Invalid, "a reservation has an id and at most %d lines", trade.MaxLines)
	}
	err = store.Update(ctx, c.store, append(keysOf(request.Goods), key), func(tx *store.Tx) error {
		held = Reservation{}
		found, err := tx.Get(key, &held)
		switch action := request.Action; {
		case err != nil:
			return err
		case action == trade.Reserve && !found:
			held, err = reserve(tx, request.Goods)
		case action == trade.Release && !found:
			held.State = trade.Released
		case action == trade.Release && held.State == trade.Reserved:
			held.State, err = trade.Released, free(ctx, tx, held.Goods, false)
		case action == trade.Deliver && held.State == trade.Reserved:
			held.State, err = trade.Delivered, free(ctx, tx, held.Goods, true)
		case found && (action == trade.Reserve || action == trade.Release || action == trade.Deliver):
			return nil
		default:
			return fault.New(fault.Invalid, "the action is unknown, or there is no such reservation to deliver")
		}
		if err != nil {
			return err
		}
		return tx.Put(key, held, nil)
	})
	return held, err
}

func keysOf(goods []trade.Good) []store.Key {
	keys := make([]store.Key, len(goods), len(goods)+1)
	for i, good := range goods {
		keys[i] = itemKey(string(good.Reference))
	}
	return keys
}

// reserve holds every line or none.
func reserve(tx *store.Tx, goods []trade.Good) (Reservation, error) {
	var shortages []trade.Shortage
	records, seen := make([]record, len(goods)), make(map[store.Key]bool, len(goods))
	for i, key := range keysOf(goods) {
		wanted := goods[i].Quantity
		if seen[key] || wanted <= 0 {
			return Reservation{}, fault.New(fault.Invalid, "a reservation names each item once, with a quantity")
		}
		seen[key] = true
		if _, err := tx.Get(key, &records[i]); err != nil {
			return Reservation{}, err
		}
		available := records[i].Available()
		if records[i].Withdrawn {
			available = 0
		}
		if wanted > available {
			shortages = append(shortages, trade.Shortage{Reference: string(goods[i].Reference), Requested: wanted, Available: available})
		}
		records[i].Reserved += wanted
	}
	if len(shortages) > 0 {
		return Reservation{State: trade.Refused, Shortages: shortages}, nil
	}
	for _, r := range records {
		if err := r.put(tx); err != nil {
			return Reservation{}, err
		}
	}
	return Reservation{State: trade.Reserved, Goods: goods}, nil
}

// free ends the hold on goods. Delivered units also leave the stock on hand.
func free(ctx context.Context, tx *store.Tx, goods []trade.Good, delivered bool) error {
	keys := keysOf(goods)
	if err := tx.Read(ctx, keys...); err != nil {
		return err
	}
	for i, key := range keys {
		var r record
		found, err := tx.Get(key, &r)
		if found && err == nil {
			r.Reserved -= goods[i].Quantity
			if delivered {
				r.Stock -= goods[i].Quantity
			}
			err = r.put(tx)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
