package catalog

import (
	"context"
	"slices"

	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// Action is something to do with a reservation.
type Action string

// The actions.
const (
	Reserve Action = "reserve"
	Release Action = "release"
	Deliver Action = "deliver"
)

// State is where a reservation stands. Only Reserved goods are held.
type State string

// The states.
const (
	absent    State = ""
	Reserved  State = "reserved"
	Refused   State = "refused"
	Released  State = "released"
	Delivered State = "delivered"
)

// Command asks for an action on a reservation.
type Command struct {
	Action Action
	// Reservation is the id under which each action happens once.
	Reservation string
	// Goods are what to Reserve, each item once.
	Goods []Line
}

// Reservation is what became of the goods of one order.
type Reservation struct {
	State State
	// Shortages are why it is Refused.
	Shortages []Shortage
}

// move is one way in which a reservation changes.
type move struct {
	from   State
	action Action
	to     State
	// reserved and onHand are added to an item's two counts for each unit.
	reserved, onHand int64
}

// moves is the whole life of a reservation. One that stock cannot cover becomes
// Refused in place of Reserved. Any other action leaves a reservation as it is.
//
// A reservation is kept for good, which makes a late or repeated command harmless:
// a refusal stays a refusal, and a release that overtakes its reservation leaves
// nothing to reserve.
var moves = []move{
	{from: absent, action: Reserve, to: Reserved, reserved: +1},
	{from: absent, action: Release, to: Released},
	{from: Reserved, action: Release, to: Released, reserved: -1},
	{from: Reserved, action: Deliver, to: Delivered, reserved: -1, onHand: -1},
}

var (
	errReservation = fault.New(fault.Invalid, "a reservation has an id and at most %d lines", MaxLines)
	errGoods       = fault.New(fault.Invalid, "a reservation names each item once, with a quantity")
	errAction      = fault.New(fault.Invalid, "the action is unknown, or there is no such reservation to deliver")
)

// Act applies a command at most once, and returns where the reservation stands.
// It reserves every line or none. A command that makes no sense is fault.Invalid.
func (c *Catalog) Act(ctx context.Context, command Command) (Reservation, error) {
	key := schema.Reservations.Key(command.Reservation)
	if !key.Valid() || len(command.Goods) > MaxLines {
		return Reservation{}, errReservation
	}
	if !slices.Contains([]Action{Reserve, Release, Deliver}, command.Action) {
		return Reservation{}, errAction
	}
	goods := make([]storedGood, len(command.Goods))
	for i, line := range command.Goods {
		goods[i] = storedGood(line)
	}
	var held *storedReservation
	err := store.Update(ctx, c.store, append(keysOf(goods), key), func(tx *store.Tx) (err error) {
		held, err = loadReservation(tx, key)
		if err != nil {
			return err
		}
		return held.apply(ctx, tx, command.Action, goods)
	})
	if err != nil {
		return Reservation{}, err
	}
	return held.reservation(), nil
}

func loadReservation(tx *store.Tx, key store.Key) (*storedReservation, error) {
	doc, found := tx.Doc(key)
	if !found {
		return &storedReservation{id: key.ID}, nil
	}
	return decodeReservation(doc)
}

// apply makes the move that action calls for, if there is one, and stores it.
func (s *storedReservation) apply(ctx context.Context, tx *store.Tx, action Action, wanted []storedGood) error {
	at := slices.IndexFunc(moves, func(m move) bool { return m.from == s.State && m.action == action })
	if at < 0 && s.State == absent {
		return errAction
	}
	if at < 0 {
		return nil
	}
	s.State = moves[at].to
	if s.State == Reserved {
		shortages, err := shortagesOf(tx, wanted)
		if err != nil {
			return err
		}
		if len(shortages) > 0 {
			s.State, s.Shortages = Refused, shortages
			return s.put(tx)
		}
		s.Goods = wanted
	}
	if err := moves[at].count(ctx, tx, s.Goods); err != nil {
		return err
	}
	return s.put(tx)
}

func keysOf(goods []storedGood) []store.Key {
	keys := make([]store.Key, len(goods))
	for i, good := range goods {
		keys[i] = itemKey(good.Reference)
	}
	return keys
}

// shortagesOf returns the goods that are not available. An unknown or withdrawn
// item has none available.
func shortagesOf(tx *store.Tx, goods []storedGood) ([]storedShortage, error) {
	var shortages []storedShortage
	seen := make(map[store.Key]bool, len(goods))
	for i, key := range keysOf(goods) {
		good := goods[i]
		if seen[key] || good.Quantity <= 0 {
			return nil, errGoods
		}
		seen[key] = true
		var stored storedItem
		if _, err := tx.Get(key, &stored); err != nil {
			return nil, err
		}
		available := stored.item().Available()
		if stored.Withdrawn {
			available = 0
		}
		if good.Quantity > available {
			shortages = append(shortages, storedShortage{Reference: good.Reference, Requested: good.Quantity, Available: available})
		}
	}
	return shortages, nil
}

// count changes the counts of each item as the move says.
func (m move) count(ctx context.Context, tx *store.Tx, goods []storedGood) error {
	keys := keysOf(goods)
	if err := tx.Read(ctx, keys...); err != nil {
		return err
	}
	for i, key := range keys {
		var stored storedItem
		found, err := tx.Get(key, &stored)
		if err != nil {
			return err
		}
		if !found {
			continue
		}
		stored.Reserved += m.reserved * goods[i].Quantity
		stored.Stock += m.onHand * goods[i].Quantity
		if err := stored.put(tx); err != nil {
			return err
		}
	}
	return nil
}
