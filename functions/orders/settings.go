package orders

import (
	"errors"
	"strings"
	"time"
	_ "time/tzdata" // A function's image need not have a zone database.

	"example.com/comptoir/shared/sales/quote"
	"example.com/comptoir/shared/settings"
)

// Settings configure the agent. In the seller's details and the terms, the two
// characters \n start a new line.
type Settings struct {
	StockURL settings.URL `env:"STOCK_URL" envDefault:"http://localhost:8001"`
	// StockTimeout leaves room for the stock function's cold start.
	StockTimeout time.Duration `env:"STOCK_TIMEOUT" envDefault:"10s"`
	ModelName    string        `env:"ORDERS_MODEL_NAME" envDefault:"gemini-3.1-flash-lite"`

	SellerName         string `env:"SELLER_NAME"`
	SellerAddress      string `env:"SELLER_ADDRESS"`
	SellerContact      string `env:"SELLER_CONTACT"`
	SellerRegistration string `env:"SELLER_REGISTRATION"`
	SellerVATNumber    string `env:"SELLER_VAT_NUMBER"`
	Terms              string `env:"QUOTE_TERMS"`
	ValidDays          int    `env:"QUOTE_VALID_DAYS" envDefault:"30"`
	// TimeZone is where a quote's last day ends.
	TimeZone time.Location `env:"QUOTE_TIME_ZONE" envDefault:"Europe/Paris"`
}

// Validate implements the check that settings.Load makes.
func (s *Settings) Validate() error {
	switch {
	case s.ValidDays < 1 || s.ValidDays > 3650:
		return errors.New("QUOTE_VALID_DAYS: must be from 1 to 3650")
	case s.StockTimeout <= 0:
		return errors.New("STOCK_TIMEOUT: must be more than zero")
	}
	return nil
}

func (s *Settings) policy() quote.Policy {
	lines := func(text string) string { return strings.ReplaceAll(text, `\n`, "\n") }
	seller := quote.Seller{
		Name:         lines(s.SellerName),
		Address:      lines(s.SellerAddress),
		Contact:      lines(s.SellerContact),
		Registration: lines(s.SellerRegistration),
		VATNumber:    s.SellerVATNumber,
		Terms:        lines(s.Terms),
	}
	return quote.Policy{Seller: seller, ValidDays: s.ValidDays, Zone: &s.TimeZone}
}
