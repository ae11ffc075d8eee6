package importer

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/sales/catalog"
	"example.com/comptoir/shared/table"
)

var catalogFields = []table.Field{
	{Name: "reference", Required: true, Headers: "reference,réf,référence article,réf article,référence produit,réf produit,code article,code produit," +
		"référence interne,internal reference,sku,variant sku,item code,product code,part number,part no,item number,item no,stock code,code"},
	{Name: "label", Headers: "désignation,libellé,label,libellé article,désignation article,product name,item name,nom du produit,name,nom," +
		"intitulé,title,description,item description,product description,produit,product,article,item"},
	{Name: "stock", Headers: "stock,stock physique,stock réel,quantité en stock,qté en stock,qté stock,en stock,on hand,qty on hand,quantity on hand," +
		"stock quantity,stock qty,quantity in stock,qty in stock,stock level,in stock,inventory,stock disponible,quantité disponible,quantité,qté,quantity,qty"},
	{Name: "price", Headers: "prix de vente ht,prix vente ht,pv ht,prix unitaire ht,pu ht,prix ht,tarif ht,unit price ht,price ht,unit price excl vat," +
		"unit price ex vat,price excl vat,price ex vat,price excl tax,net price,sales price,selling price,prix de vente,unit price,prix unitaire,pu,price,prix,tarif"},
	{Name: "vat", Headers: "taux de tva,taux tva,vat rate,tax rate,tva,vat,taxe,tax"},
	{Name: "currency", Headers: "currency,devise"},
	{Name: "breaks", Headers: "breaks,price breaks,quantity breaks,tiers,paliers,paliers de prix,prix dégressifs,tarif dégressif,tarifs dégressifs"},
	{Name: "from", Headers: "à partir de,from,from quantity,from qty,palier,quantité min,quantité minimum,qté min,qté mini,min qty,min quantity,minimum quantity"},
}

// offer is what one row says of an item. What the file has no column for is zero.
type offer struct {
	catalog.Item
	line int
	// from is the least quantity that the row's price is for, or 0.
	from int64
	// hasStock and hasVAT are false where the cell is empty or missing.
	hasStock, hasVAT bool
	wrong            faults
}

// offerReader reads the rows of one table.
type offerReader struct {
	*table.Table
	stock, price, vat, from table.Numbers
	tiers                   []tier
}

// tier is a column of prices from some quantity on.
type tier struct {
	table.Numbers
	from int64
}

// tierHeader matches "Prix 100+", "Price >= 100" and "Prix HT à partir de 100
// pièces", once in lower case. It does not match "Prix x100" or "Prix 2026".
var tierHeader = sync.OnceValue(func() *regexp.Regexp {
	const quantity = `(\d[\d\p{Zs},.]*)`
	return regexp.MustCompile(`^(?:(?:unit )?price|prix|tarif|p\.?u\b)\D*?(?:(?:>=|≥|from|d[eè]s|partir de)[\p{Zs}_]*` + quantity +
		`|` + quantity + `(?:\+|et plus|ou plus|or more|and up))`)
})

func newOfferReader(t *table.Table, mark rune) (*offerReader, error) {
	r := &offerReader{Table: t}
	columns := []*table.Column{t.Column("stock"), t.Column("price"), t.Column("vat"), t.Column("from")}
	for index, cell := range t.Header {
		header := strings.ToLower(cell.Text)
		if found := tierHeader().FindStringSubmatch(header); found != nil && !strings.Contains(header, "ttc") && !strings.Contains(header, "achat") {
			from, _ := strconv.ParseInt(table.Key(found[1]+found[2]), 10, 64)
			column := &table.Column{Index: index, Header: cell.Text}
			if from == 1 && columns[1] == nil {
				columns[1] = column
			} else if columns[1] == nil || columns[1].Index != index {
				r.tiers, columns = append(r.tiers, tier{from: from}), append(columns, column)
			}
		}
	}
	if columns[1] == nil && (columns[0] == nil || r.tiers != nil) {
		return nil, errNoPrice
	}
	numbers, err := t.Numbers(mark, columns...)
	if err != nil {
		return nil, err
	}
	r.stock, r.price, r.vat, r.from = numbers[0], numbers[1], numbers[2], numbers[3]
	for i := range r.tiers {
		r.tiers[i].Numbers = numbers[4+i]
	}
	return r, nil
}

var errNoPrice = errors.New("found no column for the price before tax: name it with --column price=HEADER, or by its number")

// hasBreaks reports whether the file is able to state price breaks.
func (r *offerReader) hasBreaks() bool {
	return r.tiers != nil || r.from.Column != nil || r.Column("breaks") != nil
}

// roundedCode matches what a spreadsheet makes of a long code that it took for a number.
var roundedCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d[.,]\d+E\+\d+$`) })

func (r *offerReader) read(row table.Row) (o offer) {
	text := func(field string) string {
		return strings.Join(strings.Fields(o.wrong.text(field, row.Cell(r.Column(field)))), " ")
	}
	o.line, o.Reference, o.Label = row.Line, text("reference"), text("label")
	switch {
	case o.Reference == "":
		o.wrong.check("reference", table.ErrEmpty)
	case row.Cell(r.Column("reference")).Kind == table.Date:
		o.wrong.check("reference", errors.New("was turned into a date by a spreadsheet"))
	case strings.Contains(o.Reference, "E+") && roundedCode().MatchString(o.Reference):
		o.wrong.check("reference", errors.New("was rounded by a spreadsheet, which took it for a number"))
	default:
		// Checked now, because the reference is looked up before the item is whole.
		if err := named(o.Reference).Validate(); err != nil {
			o.wrong = append(o.wrong, err.Error())
		}
	}
	if currency, _ := money.Currency(text("currency")); currency != "" && currency != "EUR" {
		o.wrong.check("price", errNotEuros)
	}
	var err error
	if o.hasStock = !row.Cell(r.stock.Column).Empty(); o.hasStock {
		o.Stock, err = wholeNumber(r.stock.Read(row))
		o.wrong.check("stock", err)
	}
	if !row.Cell(r.from.Column).Empty() {
		o.from, err = wholeNumber(r.from.Read(row))
		o.wrong.check("least quantity", err)
	}
	if r.price.Column != nil {
		o.UnitPrice, err = price(r.price.Read(row))
		if currency := r.price.Column.Currency; currency != "" && currency != "EUR" {
			err = errNotEuros
		}
		o.wrong.check("price", err)
	}
	if o.hasVAT = !row.Cell(r.vat.Column).Empty(); o.hasVAT && !isExempt(row.Cell(r.vat.Column).Text) {
		o.VATRate, err = vatRate(r.vat.Read(row))
		o.wrong.check("VAT rate", err)
	}
	for _, tier := range r.tiers {
		if cell := row.Cell(tier.Column); !cell.Empty() && cell.Text != "-" {
			unitPrice, err := price(tier.Read(row))
			o.wrong.check(fmt.Sprintf("price from %d units", tier.from), err)
			o.Breaks = append(o.Breaks, catalog.PriceBreak{From: tier.from, UnitPrice: unitPrice})
		}
	}
	listed, err := r.listedBreaks(o.wrong.text("list of price breaks", row.Cell(r.Column("breaks"))))
	o.wrong.check("list of price breaks", err)
	o.Breaks = append(o.Breaks, listed...)
	return o
}

// named returns an item that is valid if its reference is.
func named(reference string) catalog.Item {
	return catalog.Item{Reference: reference, UnitPrice: decimal.New(1, 0)}
}

var (
	breakSeparator = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[;|/\n]|,\s`) })
	listedBreak    = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:>=|≥|from|d[eè]s|[aà] partir de)?\s*(\d[\d\p{Zs},.]*)\+?\s*(?:->|=>|[:=@→])(.+)$`)
	})
)

// listedBreaks reads "100: 0,07; 1000: 0,06".
func (r *offerReader) listedBreaks(list string) (breaks []catalog.PriceBreak, err error) {
	if list == "" {
		return nil, nil
	}
	for _, entry := range breakSeparator().Split(strings.TrimRight(list, ";|"), catalog.MaxBreaks+1) {
		parts := listedBreak().FindStringSubmatch(strings.TrimSpace(entry))
		if parts == nil {
			return nil, errors.New(`is not written like "100: 0.07; 1000: 0.06"`)
		}
		numbers := r.price
		if written, _ := money.ParseWritten(parts[2], 0); written.Mark != 0 {
			numbers.Mark = written.Mark
		}
		from, err := wholeNumber(numbers.Parse(parts[1]))
		if err != nil {
			return nil, fmt.Errorf("has a quantity that %w", err)
		}
		unitPrice, err := price(numbers.Parse(parts[2]))
		if err != nil {
			return nil, fmt.Errorf("has a price that %w", err)
		}
		breaks = append(breaks, catalog.PriceBreak{From: from, UnitPrice: unitPrice})
	}
	return breaks, nil
}

func wholeNumber(figure table.Figure, err error) (int64, error) {
	switch {
	case err != nil:
		return 0, err
	case figure.Percent || figure.Currency != "" || !figure.Value.IsInteger():
		return 0, errors.New("is not a whole number of units")
	case figure.Value.Abs().GreaterThan(decimal.NewFromInt(catalog.MaxStock)):
		return 0, errors.New("is beyond a million million")
	}
	return figure.Value.IntPart(), nil
}

var errNotEuros = errors.New("is not in euros")

// price rounds to the finest price that the catalogue keeps, since a formula
// such as 10/1.2 gives many more decimals than anyone means.
func price(figure table.Figure, err error) (decimal.Decimal, error) {
	switch {
	case err != nil:
		return decimal.Zero, err
	case figure.Percent:
		return decimal.Zero, errors.New("is a percentage")
	case figure.Currency != "" && figure.Currency != "EUR":
		return decimal.Zero, errNotEuros
	case figure.Value.Exponent() < -catalog.MaxPriceDecimals:
		return figure.Value.Round(catalog.MaxPriceDecimals), nil
	}
	return figure.Value, nil
}

func isExempt(text string) bool {
	return text >= "A" && slices.Contains([]string{"exonere", "exoneree", "exo", "exempt", "zerorated"}, table.Key(text))
}

// usualRates are VAT rates of European countries, as percentages.
const usualRates = " 0 0.9 1.05 1.75 2.1 2.5 2.6 3 3.7 3.8 4 4.8 5 5.5 6 7 7.7 8 8.1 8.5 9 9.5 10 11 12 12.5 13 13.5 14 15 16 17 17.5 18 19 19.6 20 21 22 23 24 25 25.5 27 "

// vatRate reads 20, 20% and 0.2 alike. With no percent sign a number must be a
// usual rate, because a column headed "VAT" may as well hold amounts or codes.
func vatRate(figure table.Figure, err error) (decimal.Decimal, error) {
	switch {
	case err != nil:
		return decimal.Zero, err
	case figure.Currency != "":
		return decimal.Zero, errors.New("is an amount")
	case figure.Percent:
		return figure.Value, nil
	}
	for _, rate := range []decimal.Decimal{figure.Value, figure.Value.Shift(2)} {
		if rate = rate.Round(catalog.MaxPriceDecimals); strings.Contains(usualRates, " "+rate.String()+" ") {
			return rate, nil
		}
	}
	return decimal.Zero, errors.New("is not a usual one: if it is right, write it with a percent sign")
}

// ParseVATRate reads a rate as a cell would be read, and returns a percentage.
func ParseVATRate(text string) (decimal.Decimal, error) {
	if isExempt(text) {
		return decimal.Zero, nil
	}
	return vatRate(table.Numbers{}.Parse(text))
}
