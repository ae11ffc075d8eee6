package importer

import (
	"cmp"
	"strings"

	"example.com/comptoir/shared/table"
)

// variants describes a shop's export, which names a product on its first row only.
// The rows under it are its variants and its further pictures.
type variants struct {
	// handle is nil if the file has none.
	handle *table.Column
	// options tell one variant from another, such as its size.
	options []*table.Column
	// titles has, by line, the product's name for a row that has none.
	titles map[int]string
}

func findVariants(t *table.Table) variants {
	v := variants{titles: map[int]string{}}
	for _, column := range t.Unread() {
		switch {
		case words().Handles.Has(column.Header):
			v.handle = column
		case words().Options.Has(column.Header):
			option := *column
			option.Field = "option"
			v.options = append(v.options, &option)
		}
	}
	if v.handle == nil && v.options == nil {
		return v
	}
	label := t.Column(FieldLabel)
	var product table.Row
	for _, row := range t.Rows {
		switch {
		case !row.Cell(label).Empty():
			product = row
		case row.Cell(v.handle).Text == product.Cell(v.handle).Text:
			v.titles[row.Line] = product.Cell(label).Text
		}
	}
	return v
}

// label completes a row's own label, which may be empty.
func (v variants) label(row table.Row, own string) string {
	if v.handle == nil && v.options == nil {
		return own
	}
	parts := []string{cmp.Or(own, v.titles[row.Line])}
	for _, column := range v.options {
		if value := row.Cell(column).Text; !words().NoOption.Has(value) {
			parts = append(parts, value)
		}
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

// isPicture reports whether a row has a handle, but neither a reference nor a price.
func (r *rowReader) isPicture(row table.Row, e entry) bool {
	return !row.Cell(r.variants.handle).Empty() && e.Reference == "" && row.Cell(r.priceColumn()).Empty()
}
