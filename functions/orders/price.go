package orders

import (
	"slices"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/sales/trade"
)

// Quote is an offer as issued. Its amounts are text, and are never computed again.
type Quote struct {
	ID       string `json:"id"`
	Currency string `json:"currency"`
	IssuedOn string `json:"issued_on"`
	// ValidUntil is the last day on which the quote can be accepted.
	ValidUntil string `json:"valid_until"`
	Customer   string `json:"customer,omitempty"`
	Amounts
}

// Amounts are the lines and totals that a quote and its order share.
type Amounts struct {
	Lines    []Line `json:"lines"`
	VAT      []VAT  `json:"vat"`
	TotalHT  string `json:"total_ht"`
	TotalTVA string `json:"total_tva"`
	TotalTTC string `json:"total_ttc"`
}

// Line is one item of a quote.
type Line struct {
	Reference string `json:"reference"`
	Label     string `json:"label,omitempty"`
	Quantity  int64  `json:"quantity"`
	UnitPrice string `json:"unit_price"`
	VATRate   string `json:"vat_rate"`
	TotalHT   string `json:"total_ht"`
}

// VAT is the tax at one rate.
type VAT struct {
	Rate   string `json:"rate"`
	Base   string `json:"base"`
	Amount string `json:"amount"`
}

// demand is how many of an item are wanted.
type demand struct {
	*trade.Offer
	wanted int64
}

// demands adds up the lines that name one item.
func demands(lines []trade.Line, offers []*trade.Offer) []demand {
	var merged []demand
	for i, offer := range offers {
		at := slices.IndexFunc(merged, func(d demand) bool { return d.Reference == offer.Reference })
		if at < 0 {
			at, merged = len(merged), append(merged, demand{Offer: offer})
		}
		merged[at].wanted += int64(lines[i].Quantity)
	}
	return merged
}

// covered is the quantity that stock allows.
func (d demand) covered() int64 { return min(d.wanted, d.Available) }

func shortagesOf(wanted []demand) []trade.Shortage {
	shortages := []trade.Shortage{}
	for _, d := range wanted {
		if d.wanted <= d.Available {
			continue
		}
		price := d.PriceFor(d.Available)
		if d.Available == 0 {
			price = d.PriceFor(d.wanted)
		}
		shortages = append(shortages, trade.Shortage{
			Reference: d.Reference, Requested: d.wanted, Available: d.Available, UnitPrice: trade.Price(price),
		})
	}
	return shortages
}

// price computes what stock covers. As in EN 16931, each line is rounded to the
// cent, and VAT is rounded once a rate, on the sum of its lines; a half goes up.
// It returns false for a total above money.Max.
func price(wanted []demand) (Amounts, bool) {
	type band struct{ rate, base decimal.Decimal }
	var (
		amounts Amounts
		bands   []band
	)
	for _, d := range wanted {
		quantity := d.covered()
		if quantity <= 0 {
			continue
		}
		unit := d.PriceFor(quantity)
		total := unit.Mul(decimal.NewFromInt(quantity)).Round(2)
		amounts.Lines = append(amounts.Lines, Line{
			Reference: d.Reference, Label: d.Label, Quantity: quantity,
			UnitPrice: trade.Price(unit), VATRate: d.VATRate.String(), TotalHT: total.StringFixed(2),
		})
		if at := slices.IndexFunc(bands, func(b band) bool { return b.rate.Equal(d.VATRate) }); at >= 0 {
			bands[at].base = bands[at].base.Add(total)
		} else {
			bands = append(bands, band{d.VATRate, total})
		}
	}
	slices.SortFunc(bands, func(a, b band) int { return b.rate.Cmp(a.rate) })
	var net, tax decimal.Decimal
	for _, b := range bands {
		amount := b.base.Mul(b.rate).Shift(-2).Round(2)
		amounts.VAT = append(amounts.VAT, VAT{Rate: b.rate.String(), Base: b.base.StringFixed(2), Amount: amount.StringFixed(2)})
		net, tax = net.Add(b.base), tax.Add(amount)
	}
	gross, err := money.FromDecimal(net.Add(tax))
	amounts.TotalHT, amounts.TotalTVA, amounts.TotalTTC = net.StringFixed(2), tax.StringFixed(2), gross.String()
	return amounts, err == nil
}
