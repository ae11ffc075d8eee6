package quote

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"example.com/comptoir/shared/sales/catalog"
)

// MaxCustomer is the length in characters of the longest name and address.
const MaxCustomer = 300

// Request asks for a quote.
type Request struct {
	Caller string
	// Key is the same each time this request is sent, so that it gets one quote.
	Key      string
	Lines    []catalog.Line
	Customer string
	// Language is the tag of the language in which to print the document.
	Language string
	// Restated is true if a line may repeat or correct another. Two lines for one
	// item are then refused, where otherwise they are added up.
	Restated bool
}

// The reasons for refusing a request that concern no single line.
var (
	ErrCustomerTooLong = fmt.Errorf("the customer's name and address are over %d characters", MaxCustomer)
	ErrRepeatedItem    = errors.New("an item is in the request twice")
)

// UnknownItemError is a line that does not surely name one item.
type UnknownItemError struct {
	// Line counts from 0.
	Line int
	// Suggestions are the references that it may have meant.
	Suggestions []string
}

func (e *UnknownItemError) Error() string {
	return fmt.Sprintf("line %d names no single item", e.Line+1)
}

// NoQuantityError is a line that names an item, but not how many.
type NoQuantityError struct {
	// Line counts from 0.
	Line  int
	Offer catalog.Offer
}

func (e *NoQuantityError) Error() string { return fmt.Sprintf("line %d has no quantity", e.Line+1) }

// OutOfStockError says that not one unit of any line is available.
type OutOfStockError struct{ Shortages []catalog.Shortage }

func (*OutOfStockError) Error() string { return "every item is out of stock" }

// Check returns ErrCustomerTooLong, or an error of catalog.CheckLines, for a
// request that is not worth looking up.
func (r Request) Check() error {
	if err := catalog.CheckLines(r.Lines); err != nil {
		return err
	}
	if utf8.RuneCountInString(r.Customer) > MaxCustomer {
		return ErrCustomerTooLong
	}
	return nil
}

// Demand is how many units of an item are wanted.
type Demand struct {
	*catalog.Offer
	Wanted int64
}

// covered is the quantity that stock allows.
func (d Demand) covered() int64 { return min(d.Wanted, d.Available) }

// Match pairs the lines of a request with what the catalogue found for them, and
// returns one demand an item. Its error is the first that applies of
// *UnknownItemError, *NoQuantityError, ErrRepeatedItem and *OutOfStockError.
func Match(request Request, found catalog.Resolution) ([]Demand, error) {
	if at := slices.Index(found.Offers, nil); at >= 0 {
		unknown := &UnknownItemError{Line: at}
		for _, offer := range found.Suggestions {
			unknown.Suggestions = append(unknown.Suggestions, offer.Reference)
		}
		return nil, unknown
	}
	var demands []Demand
	for i, offer := range found.Offers {
		quantity := request.Lines[i].Quantity
		if quantity <= 0 {
			return nil, &NoQuantityError{Line: i, Offer: *offer}
		}
		earlier := slices.IndexFunc(demands, func(d Demand) bool { return d.Reference == offer.Reference })
		if earlier >= 0 {
			demands[earlier].Wanted += quantity
		} else {
			demands = append(demands, Demand{Offer: offer, Wanted: quantity})
		}
	}
	if request.Restated && len(demands) < len(request.Lines) {
		return nil, ErrRepeatedItem
	}
	if !slices.ContainsFunc(demands, func(d Demand) bool { return d.covered() > 0 }) {
		return nil, &OutOfStockError{Shortages: shortagesOf(demands)}
	}
	return demands, nil
}

// shortagesOf gives each shortage the price of what is available, or that of the
// whole quantity if nothing is.
func shortagesOf(demands []Demand) []catalog.Shortage {
	var shortages []catalog.Shortage
	for _, d := range demands {
		if d.Wanted <= d.Available {
			continue
		}
		price := d.PriceFor(d.Available)
		if d.Available == 0 {
			price = d.PriceFor(d.Wanted)
		}
		shortage := catalog.Shortage{Reference: d.Reference, Requested: d.Wanted, Available: d.Available, UnitPrice: price}
		shortages = append(shortages, shortage)
	}
	return shortages
}
