package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/comptoir/shared/table"
)

// tier is a column of prices from some quantity on.
type tier struct {
	table.Numbers
	from int64
	// isNet is true if its header says that it has no tax.
	isNet bool
}

// findPrices settles the columns of the unit price, with and without tax, and those of
// price breaks.
func (r *rowReader) findPrices() table.Questions {
	t := r.table
	for _, field := range []string{FieldPrice, FieldPriceWithTax} {
		if !r.options.Chose(field) {
			t.Assign(field, table.Where(t.Candidates(field), r.mayBeUnitPrice)...)
		}
	}
	r.findTiers()
	return r.placePriceByTax()
}

// findTiers takes "Price 1+" as the unit price if there is no other.
func (r *rowReader) findTiers() {
	t := r.table
	for _, column := range t.Columns() {
		from, isTier := tierQuantity(column.Header)
		price := t.Column(FieldPrice)
		switch {
		case !isTier || words().WithTax.In(column.Header) || words().NotTier.In(column.Header):
		case price == nil && from == 1:
			t.Assign(FieldPrice, column)
		case price == nil || price.Index != column.Index:
			named := *column
			named.Field = fmt.Sprintf("price of %d+", from)
			isNet := words().WithoutTax.In(column.Header)
			r.tiers = append(r.tiers, tier{Numbers: table.Numbers{Column: &named}, from: from, isNet: isNet})
		}
	}
}

// placePriceByTax moves a column between the prices with and without tax, if the
// options or its header say that it is the other.
func (r *rowReader) placePriceByTax() table.Questions {
	t := r.table
	price := t.Column(FieldPrice)
	switch {
	case price == nil && r.options.Tax == TaxExcluded:
		t.Assign(FieldPrice, t.Candidates(FieldPriceWithTax)...)
		t.Assign(FieldPriceWithTax)
	case price == nil || r.options.Tax == TaxExcluded:
	case r.options.Tax == TaxIncluded, words().WithTax.In(price.Header) && !words().WithoutTax.In(price.Header):
		t.Assign(FieldPriceWithTax, t.Candidates(FieldPrice)...)
		t.Assign(FieldPrice)
	case price.Filled == 0 && t.Column(FieldPriceWithTax) != nil:
		t.Assign(FieldPrice)
	default:
		return r.askAboutOtherPrice(price)
	}
	return nil
}

// mayBeUnitPrice leaves out price breaks, and columns that hold only zeros or say yes or no.
func (r *rowReader) mayBeUnitPrice(column *table.Column) bool {
	_, isTier := tierQuantity(column.Header)
	basis := r.table.Column(FieldTaxBasis)
	isBasis := basis != nil && basis.Index == column.Index
	hasOther := len(r.table.Candidates(FieldPrice))+len(r.table.Candidates(FieldPriceWithTax)) > 1
	isZero := func(text string) bool { return strings.Trim(text, "0.,") == "" }
	return !isTier && !isBasis && (!hasOther || !column.All(isZero))
}

// askAboutOtherPrice asks if the price says nothing of tax, while an unread one says
// that it has none.
func (r *rowReader) askAboutOtherPrice(price *table.Column) table.Questions {
	if price.Match != table.ByHeader || words().WithoutTax.In(price.Header) {
		return nil
	}
	candidates := r.table.Candidates(FieldPrice)
	at := slices.IndexFunc(candidates, func(column *table.Column) bool { return words().WithoutTax.In(column.Header) })
	if at < 0 {
		return nil
	}
	return table.Questions{table.AskToChoose(FieldPrice, []*table.Column{price, candidates[at]})}
}

// tierHeader matches "Prix 100+", "Price >= 100" and "Prix HT à partir de 100
// pièces", once in lower case. It does not match "Prix x100" or "Prix 2026".
var tierHeader = sync.OnceValue(func() *regexp.Regexp {
	const (
		price    = `(?:(?:unit )?price|prix|tarif|p\.?u\b)`
		from     = `(?:>=|≥|from|d[eè]s|partir de)[\p{Zs}_]*`
		quantity = `(\d[\d\p{Zs},.]*)`
		orMore   = `(?:\+|et plus|ou plus|or more|and up)`
	)
	return regexp.MustCompile(`^` + price + `\D*?(?:` + from + quantity + `|` + quantity + orMore + `)`)
})

// tierQuantity returns 100 for a header such as "Prix 100+".
func tierQuantity(header string) (from int64, isTier bool) {
	found := tierHeader().FindStringSubmatch(strings.ToLower(header))
	if found == nil {
		return 0, false
	}
	from, _ = strconv.ParseInt(table.Key(found[1]+found[2]), 10, 64)
	return from, true
}
