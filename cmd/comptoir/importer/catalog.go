package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/sales/catalog"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/table"
)

// standardVAT is the French rate, for new items in a file with no VAT column.
const standardVAT = 20

// CatalogOptions say how to read a catalogue.
type CatalogOptions struct {
	Options
	// VATRate, a percentage, stands in where the file gives none. It may be nil.
	VATRate *decimal.Decimal
}

// CatalogReport says what became of a catalogue file.
type CatalogReport struct {
	Added       int  `json:"added"`
	Changed     int  `json:"changed"`
	Unchanged   int  `json:"unchanged"`
	DemoRemoved bool `json:"demo_removed"`
	Report
}

// Catalog adds a file's items to the catalogue in s, or updates them. An item
// keeps its reservations and whatever the file has no column for, and items
// that the file lacks stay. The report is nil only if nothing was stored.
func Catalog(ctx context.Context, s store.Store, file io.Reader, options CatalogOptions) (*CatalogReport, error) {
	t, err := table.Read(file, table.Options{Fields: catalogFields, Columns: options.Columns, Sheet: options.Sheet})
	if err != nil {
		return nil, err
	}
	if len(t.Rows) == 0 {
		return nil, errNoRows
	}
	err = overlooked(t, options.Options, "stock", "stock", "code min mini minimum max maxi maximum alerte value valeur")
	if options.VATRate == nil {
		err = errors.Join(err, overlooked(t, options.Options, "vat", "tva vat", "prix price tarif"))
	}
	if err != nil {
		return nil, err
	}
	reader, err := newOfferReader(t, options.DecimalMark)
	if err != nil {
		return nil, err
	}
	run := &catalogImport{
		offerReader: reader, options: options, report: &CatalogReport{Report: newReport(t, catalogFields, options.Options)},
		lines: map[string][]int{},
	}
	if t.Column("price") == nil {
		run.report.use("price", reader.price.Column)
	}
	for _, tier := range reader.tiers {
		run.report.use(fmt.Sprintf("price of %d+", tier.from), tier.Column)
	}
	run.report.noteUnread(t.Header)
	if run.demo, err = holdsDemo(ctx, s); err != nil {
		return nil, err
	}
	if options.DryRun {
		s = unchanging{s}
	}
	products := catalog.New(s)
	err = inBatches(options.Options, run.offers(), catalog.MaxBatch, func(batch []offer) error { return run.store(ctx, products, batch) })
	for _, note := range []string{noteRepeated, noteLeastQuantity, noteNoStock, noteStandardVAT, noteBreaksDropped} {
		if lines := run.lines[note]; lines != nil {
			slices.Sort(lines)
			run.report.note("%s: %s.", note, Lines(lines))
		}
	}
	run.report.sort()
	return run.report, err
}

const (
	noteRepeated      = "Repeats of an earlier row, imported once"
	noteLeastQuantity = "The first price is for more than one unit, and will be quoted for fewer too"
	noteNoStock       = "No stock given, so it is 0"
	noteStandardVAT   = "No VAT column, so new items are at 20% (--vat names another rate)"
	noteBreaksDropped = "The price changed and the file has no price breaks, so the old breaks were dropped"
)

// unchanging is a store that ignores writes.
type unchanging struct{ store.Store }

func (unchanging) Commit(context.Context, ...store.Write) error { return nil }

// holdsDemo reports whether an import would replace the demonstration catalogue.
func holdsDemo(ctx context.Context, s store.Store) (bool, error) {
	changes, err := catalog.New(unchanging{s}).Upsert(ctx, []catalog.Item{named("any")})
	return changes.DemoRemoved, err
}

type catalogImport struct {
	*offerReader
	options CatalogOptions
	report  *CatalogReport
	// demo is true if the stored items are made up, so that none may lend a value.
	demo bool
	// lines holds the lines that each note is about.
	lines map[string][]int
}

func (c *catalogImport) remark(note string, line int) { c.lines[note] = append(c.lines[note], line) }

// offers returns one offer for each reference, in the order of the file.
func (c *catalogImport) offers() []offer {
	var (
		groups  [][]offer
		indexes = make(map[string]int, len(c.Rows))
	)
	for _, row := range c.Rows {
		if row.Err != nil {
			c.report.leaveOut(row.Line, row.Err.Error())
			continue
		}
		o := c.read(row)
		key := catalog.Canonical(o.Reference)
		index, repeated := indexes[key]
		switch {
		case c.isSubtotal(row, o):
			c.report.Subtotals = append(c.report.Subtotals, row.Line)
		case row.Filled() == 1 && slices.ContainsFunc(row.Cells, isWording) && !looksLikeCode(o.Reference):
			c.report.Headings = append(c.report.Headings, row.Line)
		case repeated && key != "":
			groups[index] = append(groups[index], o)
		default:
			indexes[key], groups = len(groups), append(groups, []offer{o})
		}
	}
	offers := make([]offer, 0, len(groups))
	for _, group := range groups {
		if o, ok := c.merge(group); ok {
			offers = append(offers, o)
		}
	}
	return offers
}

func looksLikeCode(text string) bool {
	return !strings.Contains(text, " ") && strings.ContainsAny(text, "0123456789-_")
}

// isSubtotal holds for a row whose only words are "Total" or the like, and for
// "Total Visserie" where it has no price.
func (c *catalogImport) isSubtotal(row table.Row, o offer) bool {
	if o.Reference != "" && o.Label != "" {
		return false
	}
	name := cmp.Or(o.Reference, o.Label, row.Cells[0].Text)
	kind, _ := readLabel(name)
	return kind >= bareLabel || kind == partLabel && row.Cell(c.price.Column).Empty() && !looksLikeCode(name)
}

// merge makes one offer of the rows that share a reference. They may be price
// breaks or exact repeats. If they disagree or one is bad, all are left out:
// nothing says which price is meant.
func (c *catalogImport) merge(group []offer) (merged offer, ok bool) {
	slices.SortStableFunc(group, func(a, b offer) int { return cmp.Compare(a.from, b.from) })
	merged, ok = group[0], group[0].wrong == nil
	var lines, repeats []int
	for i, o := range group {
		if lines = append(lines, o.line); i == 0 {
			continue
		}
		agrees := (o.Label == "" || o.Label == merged.Label) && (!o.hasStock || o.Stock == merged.Stock) &&
			(!o.hasVAT || o.VATRate.Equal(merged.VATRate))
		if previous := group[i-1]; o.from == previous.from {
			agrees = agrees && o.UnitPrice.Equal(previous.UnitPrice) && fmt.Sprint(o.Breaks) == fmt.Sprint(previous.Breaks)
			repeats = append(repeats, o.line)
		} else {
			merged.Breaks = slices.Concat(merged.Breaks, o.Breaks, []catalog.PriceBreak{{From: o.from, UnitPrice: o.UnitPrice}})
		}
		if ok = ok && agrees && o.wrong == nil; len(merged.Breaks) > catalog.MaxBreaks {
			merged.Breaks = merged.Breaks[:catalog.MaxBreaks+1] // Enough for Validate to refuse.
		}
	}
	if !ok {
		slices.Sort(lines)
		shared := "the same reference is on " + Lines(lines) + ", which disagree; none of them was imported"
		for _, o := range group {
			c.report.leaveOut(o.line, cmp.Or(o.wrong.String(), shared))
		}
		return merged, false
	}
	for _, line := range repeats {
		c.remark(noteRepeated, line)
	}
	if merged.from > 1 {
		c.remark(noteLeastQuantity, merged.line)
	}
	slices.SortStableFunc(merged.Breaks, func(a, b catalog.PriceBreak) int { return cmp.Compare(a.From, b.From) })
	return merged, true
}

func (c *catalogImport) store(ctx context.Context, products *catalog.Catalog, batch []offer) error {
	stored := make([]*catalog.Item, len(batch))
	if !c.demo {
		references := make([]string, len(batch))
		for i, o := range batch {
			references[i] = o.Reference
		}
		var err error
		if stored, err = products.Get(ctx, references...); err != nil {
			return err
		}
	}
	items := make([]catalog.Item, 0, len(batch))
	for i, o := range batch {
		item, notes, err := c.complete(o, stored[i])
		if err != nil {
			c.report.leaveOut(o.line, err.Error())
			continue
		}
		for _, note := range notes {
			c.remark(note, o.line)
		}
		items = append(items, item)
	}
	changes, err := products.Upsert(ctx, items)
	c.report.Added += changes.Added
	c.report.Changed += changes.Changed
	c.report.Unchanged += changes.Unchanged
	c.report.DemoRemoved = c.report.DemoRemoved || changes.DemoRemoved
	return err
}

// complete fills in what the file does not say from the stored item, which may be nil.
func (c *catalogImport) complete(o offer, stored *catalog.Item) (item catalog.Item, notes []string, err error) {
	item, old := o.Item, cmp.Or(stored, &catalog.Item{})
	item.Label = cmp.Or(item.Label, old.Label)
	switch {
	case c.stock.Column == nil && stored != nil:
		item.KeepStock = true
	case !o.hasStock:
		notes = append(notes, noteNoStock)
	}
	if c.price.Column == nil {
		if stored == nil {
			return item, nil, fmt.Errorf("the item is new, and the import %w", errNoPrice)
		}
		item.UnitPrice = old.UnitPrice
	}
	switch {
	case o.hasVAT:
	case c.options.VATRate != nil:
		item.VATRate = *c.options.VATRate
	case stored != nil:
		item.VATRate = old.VATRate
	case c.vat.Column != nil:
		return item, nil, fmt.Errorf("the VAT rate %w: fill it in, or give one with --vat", table.ErrEmpty)
	default:
		item.VATRate, notes = decimal.New(standardVAT, 0), append(notes, noteStandardVAT)
	}
	switch {
	case c.hasBreaks() || old.Breaks == nil:
	case item.UnitPrice.Equal(old.UnitPrice):
		item.Breaks = old.Breaks
	default:
		notes = append(notes, noteBreaksDropped)
	}
	return item, notes, item.Validate()
}
