package importer

import (
	"strings"

	"example.com/comptoir/shared/table"
)

// variants describes a shop's export, which names a product on its first row only.
// The rows under the same handle are its variants and its further pictures.
type variants struct {
	// handle is nil if the file has none. titles has each handle's first label.
	handle *table.Column
	titles map[string]string
	// options tell one variant from another, such as its size.
	options []*table.Column
}

func findVariants(t *table.Table) variants {
	v := variants{titles: map[string]string{}}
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
	if v.handle == nil {
		return v
	}
	for _, row := range t.Rows {
		if handle := row.Cell(v.handle).Text; handle != "" && v.titles[handle] == "" {
			v.titles[handle] = row.Cell(t.Column(FieldLabel)).Text
		}
	}
	return v
}

// label completes a row's own label, which may be empty.
func (v variants) label(row table.Row, own string) string {
	if own == "" {
		own = v.titles[row.Cell(v.handle).Text]
	}
	parts := []string{own}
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
