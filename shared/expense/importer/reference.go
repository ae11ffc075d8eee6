package importer

import (
	"slices"
	"strconv"
	"strings"

	"example.com/comptoir/shared/table"
)

// Two claims with different references are never duplicates. So a column that is
// wrongly taken for the reference can get an expense paid twice, whereas one that
// is wrongly passed over can only get one held.

// referenceColumn returns the column of transaction ids, or nil.
func (r *rowReader) referenceColumn() *table.Column {
	column := r.table.Column(FieldReference)
	if column == nil || r.options.Chose(FieldReference) || r.exportedID != nil {
		return column
	}
	if r.holdsOtherField(column) {
		return nil
	}
	key := table.Key(column.Header)
	vague := slices.ContainsFunc(vagueReferenceHeaders, func(header string) bool { return table.Key(header) == key })
	if vague && (r.numbersRows(column) || r.spansDates(column)) {
		return nil
	}
	return column
}

// holdsOtherField reports whether the user gave the column to another field.
func (r *rowReader) holdsOtherField(column *table.Column) bool {
	return slices.ContainsFunc(fields, func(field table.Field) bool {
		other := r.table.Column(field.Name)
		return other != nil && other != column && other.Index == column.Index
	})
}

// numbersRows reports whether a column only counts the rows, in any order. The
// next export would give the same transaction another number.
func (r *rowReader) numbersRows(column *table.Column) bool {
	lastLine := r.table.Rows[len(r.table.Rows)-1].Line
	found := false
	for _, row := range r.table.Rows {
		text := row.Cell(column).Text
		if text == "" || r.dateOf(row) == "" {
			continue
		}
		number, err := strconv.Atoi(text)
		if err != nil || number > lastLine {
			return false
		}
		found = true
	}
	return found
}

// spansDates reports whether most of a column's values stand beside several dates.
// A transaction has one date, so they name something else, such as a trip.
func (r *rowReader) spansDates(column *table.Column) bool {
	type usage struct {
		rows    int
		date    string
		several bool
	}
	usages := map[string]usage{}
	for _, row := range r.table.Rows {
		reference, _ := readReference(row.Cell(column))
		date := r.dateOf(row)
		if reference == "" || date == "" {
			continue
		}
		u := usages[reference]
		u.several = u.several || u.rows > 0 && u.date != date
		u.date = date
		u.rows++
		usages[reference] = u
	}
	filled, spanning := 0, 0
	for _, u := range usages {
		filled += u.rows
		if u.several {
			spanning += u.rows
		}
	}
	return 2*spanning > filled
}

// dateOf returns a row's date, or "" if it has none that can be read.
func (r *rowReader) dateOf(row table.Row) string {
	date, _ := r.dates.Read(row)
	return date
}

// readReference refuses an id that a spreadsheet has damaged, since it would tell
// the row apart from the same one in the original file.
func readReference(cell table.Cell) (reference string, readable bool) {
	// A spreadsheet keeps this many digits of a number, and makes zeros of the rest.
	const keptDigits = 15
	lostDigits := cell.Kind == table.Number && len(cell.Text) > keptDigits && strings.Trim(cell.Text[keptDigits:], "0") == ""
	if cell.Kind == table.Broken || cell.Kind == table.Date || cell.IsRounded() || lostDigits {
		return "", false
	}
	return withoutPlaceholder(cell.Code()), true
}

// placeholders are what exports write in a cell that has no value.
var placeholders = []string{"-", "--", "–", "—", "0", "n/a", "#n/a", "none", "null", "nonref", "notprovided"}

func withoutPlaceholder(text string) string {
	if slices.ContainsFunc(placeholders, func(placeholder string) bool { return strings.EqualFold(text, placeholder) }) {
		return ""
	}
	return text
}
