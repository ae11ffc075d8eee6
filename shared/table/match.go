package table

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/comptoir/shared/money"
)

// maxHeaderBytes keeps long prose from being compared with headers.
const maxHeaderBytes = 200

// matcher tells which field each cell of a header stands for.
type matcher struct {
	fields   []Field
	known    map[string]meaning // by Key
	named    map[string]string  // by field, the header that the user gave
	numbered map[string]int     // by field, the index that the user gave
}

// meaning is what a header says. Its field is empty if the header is unknown.
type meaning struct {
	field    string
	rank     int
	currency string
}

func newMatcher(options Options) (*matcher, error) {
	m := &matcher{
		fields:   options.Fields,
		known:    map[string]meaning{},
		named:    map[string]string{},
		numbered: map[string]int{},
	}
	var names []string
	for _, field := range options.Fields {
		names = append(names, field.Name)
		if _, chosen := options.Columns[field.Name]; !chosen {
			m.learn(field)
		}
	}
	for _, field := range slices.Sorted(maps.Keys(options.Columns)) {
		header := options.Columns[field]
		number, err := strconv.Atoi(header)
		switch {
		case !slices.Contains(names, field):
			return nil, &UnknownFieldError{Field: field, Known: names}
		case err == nil && number >= 1 && number <= MaxColumns:
			m.numbered[field] = number - 1
		case header != "":
			m.named[field] = header
		}
	}
	return m, nil
}

func (m *matcher) learn(field Field) {
	for rank, equals := range field.Headers {
		for header := range strings.SplitSeq(equals, "|") {
			m.known[Key(header)] = meaning{field: field.Name, rank: rank}
		}
	}
}

// match reads a row as a header. at is the row's index.
func (m *matcher) match(row Row, at int) header {
	found := header{Row: row, at: at, columns: map[string][]*Column{}, span: row.Filled()}
	for index, cell := range row.Cells {
		if cell.Empty() || len(cell.Text) > maxHeaderBytes {
			continue
		}
		meant := m.lookUp(cell.Text)
		for _, field := range m.fieldsOf(cell.Text, meant) {
			column := &Column{Field: field, Index: index, Header: cell.Text, Currency: meant.currency, rank: meant.rank}
			found.columns[field] = append(found.columns[field], column)
			found.recognised++
		}
	}
	for _, field := range m.fields {
		if index, given := m.numbered[field.Name]; given {
			column := &Column{Field: field.Name, Index: index}
			column.Header = row.Cell(column).Text
			column.Currency = m.lookUp(column.Header).currency
			found.columns[field.Name] = []*Column{column}
		}
		slices.SortStableFunc(found.columns[field.Name], func(a, b *Column) int { return a.rank - b.rank })
		_, named := m.named[field.Name]
		if (named || field.Required) && found.columns[field.Name] == nil {
			found.missing = append(found.missing, field.Name)
		}
	}
	return found
}

// fieldsOf returns the fields that the user gave a header to, or else its usual one.
func (m *matcher) fieldsOf(header string, usual meaning) []string {
	var fields []string
	for field, name := range m.named {
		if Key(name) == Key(header) {
			fields = append(fields, field)
		}
	}
	if fields == nil && usual.field != "" {
		return []string{usual.field}
	}
	return fields
}

// lookUp also recognises a header with a currency in it, such as "Montant en €".
func (m *matcher) lookUp(text string) meaning {
	words := Words(text)
	if meant, known := m.known[strings.Join(words, "")]; known {
		return meant
	}
	var unknown meaning
	for start := range words {
		// Two words first, for "CA $".
		for end := min(start+2, len(words)); end > start; end-- {
			code, isCurrency := money.Currency(strings.Join(words[start:end], ""))
			if !isCurrency {
				continue
			}
			meant, known := m.known[keyWithout(words, start, end)]
			if known {
				meant.currency = code
				return meant
			}
			// In an unknown header "all" or "top" is a word, but "ALL" or "€" a currency.
			first, _ := utf8.DecodeRuneInString(words[end-1])
			if unknown.currency == "" && (strings.Contains(text, code) || !unicode.IsLetter(first)) {
				unknown.currency = code
			}
		}
	}
	return unknown
}

// keyWithout returns a header's key without words[start:end], nor an "in" before them.
func keyWithout(words []string, start, end int) string {
	if start > 0 && (words[start-1] == "in" || words[start-1] == "en") {
		start--
	}
	return strings.Join(slices.Concat(words[:start], words[end:]), "")
}
