// Package quote holds the rules of a quote: what may be asked for, how it is
// priced and numbered, and how it moves once it is issued.
//
// They are functions on plain types. Package sales calls them, stores what they
// return and talks to stock.
package quote

import (
	"time"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/sales/catalog"
)

// Currency is that of the catalogue's prices, and so of every new quote.
const Currency = "EUR"

// Quote is an offer as issued. Only its State ever changes: its amounts are
// never computed again.
type Quote struct {
	Number string
	State  State
	// Owner is the caller who asked for it. To anyone else it does not exist.
	Owner string
	// RequestKey is the Key of the request that it answers.
	RequestKey string
	Customer   string
	Seller     Seller
	// Language is the tag of the language in which the document is printed.
	Language string
	// IssuedOn and ValidUntil are days, at midnight UTC. The quote can be accepted
	// through ValidUntil.
	IssuedOn, ValidUntil time.Time
	Amounts
	// Shortages are the lines that were cut or left out for lack of stock.
	Shortages []catalog.Shortage
}

// Amounts are the lines and totals of a quote, all in one currency.
type Amounts struct {
	Lines []Line
	// VAT has the highest rate first.
	VAT []VAT
	// Gross is Net plus Tax.
	Net, Tax, Gross money.Amount
}

// Line is one item of a quote.
type Line struct {
	Reference string
	Label     string
	Quantity  int64
	// UnitPrice may have more decimals than the currency.
	UnitPrice decimal.Decimal
	VATRate   decimal.Decimal
	Net       money.Amount
}

// VAT is the tax at one rate.
type VAT struct {
	// Rate is a percentage.
	Rate      decimal.Decimal
	Base, Tax money.Amount
}

// Seller is what a quote says of its issuer, as it stood on that day.
type Seller struct {
	Name         string
	Address      string
	Contact      string
	Registration string
	VATNumber    string
	Terms        string
}

// Policy is how a seller issues quotes.
type Policy struct {
	Seller    Seller
	ValidDays int
	// Zone is where a quote's last day ends.
	Zone *time.Location
}

// Day returns the seller's date at a moment, as midnight UTC.
func (p Policy) Day(moment time.Time) time.Time {
	year, month, day := moment.In(p.Zone).Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}

// Issue returns the quote for what stock covers of demands, which Match made of
// request. Its error is ErrTotalTooLarge.
func (p Policy) Issue(number string, request Request, demands []Demand, now time.Time) (Quote, error) {
	amounts, err := Price(demands)
	if err != nil {
		return Quote{}, err
	}
	today := p.Day(now)
	return Quote{
		Number:     number,
		State:      Open,
		Owner:      request.Caller,
		RequestKey: request.Key,
		Customer:   request.Customer,
		Seller:     p.Seller,
		Language:   request.Language,
		IssuedOn:   today,
		ValidUntil: today.AddDate(0, 0, p.ValidDays),
		Amounts:    amounts,
		Shortages:  shortagesOf(demands),
	}, nil
}
