package catalog

import "github.com/shopspring/decimal"

// Offer is an item as a buyer sees it. Prices are in euros before tax.
type Offer struct {
	Reference string
	Label     string
	Available int64
	UnitPrice decimal.Decimal
	// VATRate is a percentage: 20, or 5.5.
	VATRate decimal.Decimal
	// Breaks are in rising order of quantity.
	Breaks []PriceBreak
}

// PriceFor returns the unit price of a line of that many units.
func (o Offer) PriceFor(quantity int64) decimal.Decimal {
	price := o.UnitPrice
	for _, b := range o.Breaks {
		if quantity >= b.From {
			price = b.UnitPrice
		}
	}
	return price
}

// Shortage is a line that stock cannot cover.
type Shortage struct {
	Reference string
	Requested int64
	Available int64
	// UnitPrice is zero unless the line was being quoted.
	UnitPrice decimal.Decimal
}

func (i Item) offer() *Offer {
	return &Offer{
		Reference: i.Reference,
		Label:     i.Label,
		Available: i.Available(),
		UnitPrice: i.UnitPrice,
		VATRate:   i.VATRate,
		Breaks:    i.Breaks,
	}
}
