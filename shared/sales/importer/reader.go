package importer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/comptoir/shared/importing"
	"example.com/comptoir/shared/table"
)

// rowReader reads the rows of one table as entries.
type rowReader struct {
	table                   *table.Table
	stock, price, vat, from table.Numbers
	tiers                   []tier
	// noPrice is why a new item is left out of a file that only updates stock.
	noPrice importing.Reason
}

// tier is a column of prices from some quantity on.
type tier struct {
	table.Numbers
	from int64
}

// newRowReader settles how the table is to be read, or asks.
func newRowReader(t *table.Table, options Options) (*rowReader, table.Questions) {
	questions := importing.AskAboutUnread(t, options.Options, stockHint)
	if options.VATRate == nil {
		questions = append(questions, importing.AskAboutUnread(t, options.Options, vatHint)...)
	}
	if questions != nil {
		return nil, questions
	}
	price, tiers := priceColumns(t)
	stock := t.Column(FieldStock)
	whichPrice := importing.AskForColumn(t, table.NoColumn, FieldPrice, "the price before tax")
	onlyUpdatesStock := stock != nil && tiers == nil
	if price == nil && !onlyUpdatesStock {
		return nil, table.Questions{whichPrice}
	}
	columns := []*table.Column{stock, price, t.Column(FieldVAT), t.Column(FieldFrom)}
	firstTier := len(columns)
	for _, tier := range tiers {
		columns = append(columns, tier.Column)
	}
	numbers, questions := t.Numbers(options.DecimalMark, columns...)
	if questions != nil {
		return nil, questions
	}
	for i := range tiers {
		tiers[i].Numbers = numbers[firstTier+i]
	}
	return &rowReader{
		table: t,
		stock: numbers[0],
		price: numbers[1],
		vat:   numbers[2],
		from:  numbers[3],
		tiers: tiers,
		noPrice: importing.Reason{
			Field:    FieldPrice,
			Message:  "the item is new, and the import " + whichPrice.Message,
			Question: &whichPrice,
		},
	}, nil
}

// priceColumns returns the column of the unit price, which may be nil, and those
// of price breaks. "Price 1+" serves as the unit price if there is no other.
func priceColumns(t *table.Table) (price *table.Column, tiers []tier) {
	price = t.Column(FieldPrice)
	for _, column := range t.Columns() {
		from, isTier := tierQuantity(column.Header)
		switch {
		case !isTier:
		case price == nil && from == 1:
			column.Field = FieldPrice
			price = column
		case price == nil || price.Index != column.Index:
			column.Field = fmt.Sprintf("price of %d+", from)
			tiers = append(tiers, tier{Numbers: table.Numbers{Column: column}, from: from})
		}
	}
	return price, tiers
}

// tierQuantity returns 100 for a header such as "Prix 100+".
func tierQuantity(header string) (from int64, isTier bool) {
	header = strings.ToLower(header)
	found := tierHeader().FindStringSubmatch(header)
	isOtherPrice := slices.ContainsFunc(otherPrices, func(word string) bool { return strings.Contains(header, word) })
	if found == nil || isOtherPrice {
		return 0, false
	}
	from, _ = strconv.ParseInt(table.Key(found[1]+found[2]), 10, 64)
	return from, true
}

// columns returns those that are read. A field that has none gives nil.
func (r *rowReader) columns() []*table.Column {
	var columns []*table.Column
	for _, field := range fields {
		columns = append(columns, r.table.Column(field.Name))
	}
	if r.table.Column(FieldPrice) == nil {
		columns = append(columns, r.price.Column)
	}
	for _, tier := range r.tiers {
		columns = append(columns, tier.Column)
	}
	return columns
}

// hasBreaks reports whether the file is able to state price breaks.
func (r *rowReader) hasBreaks() bool {
	return r.tiers != nil || r.from.Column != nil || r.table.Column(FieldBreaks) != nil
}
