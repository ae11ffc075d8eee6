package importer

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/importing"
	"example.com/comptoir/shared/table"
)

// Options say how to read a catalogue.
type Options struct {
	importing.Options
	// VATRate, a percentage, stands in where the file gives none. It may be nil.
	VATRate *decimal.Decimal
	// Tax says whether the column of prices includes it, or is empty to take that from the file.
	Tax string
	// PricePer is how many units a price is for where its row gives no number, or 0 to
	// take that from the file.
	PricePer int64
}

// The values of Options.Tax.
const (
	TaxIncluded = "included"
	TaxExcluded = "excluded"
)

// The settings that only a catalogue has.
const (
	SettingTax      table.Setting = "tax"
	SettingPricePer table.Setting = "price per"
)

// Set is [importing.Options.Set] for the settings of a catalogue too.
func (o *Options) Set(setting table.Setting, field, answer string) error {
	switch {
	case setting == SettingTax:
		o.Tax = strings.ToLower(answer)
		if o.Tax != TaxIncluded && o.Tax != TaxExcluded {
			return errors.New("must be included or excluded")
		}
	case setting == SettingPricePer:
		units, err := strconv.ParseInt(answer, 10, 32)
		if err != nil || units < 1 {
			return errors.New("must be a number of units, such as 100")
		}
		o.PricePer = units
	case setting == table.SettingDefault && field == FieldVAT:
		rate, err := ParseVATRate(answer)
		if err != nil {
			return fmt.Errorf("has a rate that %w", err)
		}
		o.VATRate = &rate
	default:
		return o.Options.Set(setting, field, answer)
	}
	return nil
}
