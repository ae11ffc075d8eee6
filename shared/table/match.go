package table

import (
	"cmp"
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

// matcher tells which fields each cell of a header may stand for.
type matcher struct {
	fields []Field
	// open has the fields that the user gave no column.
	open     []Field
	known    map[string][]meaning // by Key
	named    map[string]string    // by field, the header that the user gave
	numbered map[string]int       // by field, the index that the user gave
}

// meaning is one thing that a header may say.
type meaning struct {
	field string
	match Match
	rank  int
}

func newMatcher(options Options) (*matcher, error) {
	m := &matcher{
		fields:   options.Fields,
		known:    map[string][]meaning{},
		named:    map[string]string{},
		numbered: map[string]int{},
	}
	names := Names(options.Fields)
	for _, field := range options.Fields {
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
	m.open = append(m.open, field)
	for rank, equals := range field.Headers {
		for header := range strings.SplitSeq(equals, "|") {
			key := Key(header)
			if !slices.ContainsFunc(m.known[key], func(other meaning) bool { return other.field == field.Name }) {
				m.known[key] = append(m.known[key], meaning{field: field.Name, match: ByHeader, rank: rank})
			}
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
		meanings, currency := m.lookUp(cell.Text)
		if chosen := m.chosenFor(cell.Text); chosen != nil {
			meanings = chosen
		}
		for _, meant := range meanings {
			column := &Column{
				Field: meant.field, Index: index, Header: cell.Text,
				Currency: currency, Match: meant.match, rank: meant.rank,
			}
			found.columns[meant.field] = append(found.columns[meant.field], column)
		}
		if len(meanings) > 0 {
			found.recognised++
		}
	}
	found.exact = len(m.numbered) == 0
	for _, field := range m.fields {
		if index, given := m.numbered[field.Name]; given {
			column := &Column{Field: field.Name, Index: index}
			column.Header = row.Cell(column).Text
			_, column.Currency = m.lookUp(column.Header)
			found.columns[field.Name] = []*Column{column}
		}
		columns := found.columns[field.Name]
		slices.SortStableFunc(columns, func(a, b *Column) int { return cmp.Or(int(a.Match-b.Match), a.rank-b.rank) })
		if field.Required && (columns == nil || columns[0].Match > ByHeader) {
			found.exact = false
		}
	}
	found.missing = len(m.unfound(found.columns))
	return found
}

// unfound returns the fields that must have a column, and have none.
func (m *matcher) unfound(columns map[string][]*Column) []string {
	var fields []string
	for _, field := range m.fields {
		_, named := m.named[field.Name]
		if (named || field.Required) && columns[field.Name] == nil {
			fields = append(fields, field.Name)
		}
	}
	return fields
}

// chosenFor returns the fields that the user gave a header to.
func (m *matcher) chosenFor(header string) []meaning {
	var meanings []meaning
	for field, name := range m.named {
		if Key(name) == Key(header) {
			meanings = append(meanings, meaning{field: field, match: ByUser})
		}
	}
	return meanings
}

// lookUp returns what a header may mean, and the currency that it names, if any.
func (m *matcher) lookUp(text string) (meanings []meaning, currency string) {
	words := Words(text)
	meanings, currency = m.lookUpWhole(words)
	if meanings == nil {
		currency = CurrencyIn(text)
	}
	// A remark may follow the header itself, as in "Réf.* (p.ref)".
	beforeRemark, _, _ := strings.Cut(strings.ReplaceAll(text, "[", "("), "(")
	remarked, _ := m.lookUpWhole(Words(beforeRemark))
	meanings = slices.Clip(meanings)
	for _, field := range m.open {
		ofField := func(meant meaning) bool { return meant.field == field.Name }
		at := slices.IndexFunc(remarked, ofField)
		switch {
		case slices.ContainsFunc(meanings, ofField) || field.Except.Among(words):
		case at >= 0:
			meanings = append(meanings, meaning{field: field.Name, match: ByWord, rank: remarked[at].rank})
		case field.Words.Among(words):
			meanings = append(meanings, meaning{field: field.Name, match: ByWord, rank: len(field.Headers)})
		}
	}
	return meanings, currency
}

// lookUpWhole finds a known header, also with a currency in it, such as "Montant en €".
func (m *matcher) lookUpWhole(words []string) (meanings []meaning, currency string) {
	if known := m.known[strings.Join(words, "")]; known != nil {
		return known, ""
	}
	for start := range words {
		// Two words first, for "CA $".
		for end := min(start+2, len(words)); end > start; end-- {
			code, isCurrency := money.Currency(strings.Join(words[start:end], ""))
			if isCurrency && m.known[keyWithout(words, start, end)] != nil {
				return m.known[keyWithout(words, start, end)], code
			}
		}
	}
	return nil, ""
}

// keyWithout returns a header's key without words[start:end], nor an "in" before them.
func keyWithout(words []string, start, end int) string {
	if start > 0 && (words[start-1] == "in" || words[start-1] == "en") {
		start--
	}
	return strings.Join(slices.Concat(words[:start], words[end:]), "")
}

// CurrencyIn returns the first currency that a header or a title names, or "". A
// code that is also a word, such as ALL, counts only in brackets.
func CurrencyIn(text string) string {
	words := Words(text)
	for i, word := range words {
		words[i] = cmp.Or(strings.TrimLeft(word, "0123456789"), word) // "28.50EUR"
	}
	for start := range words {
		for end := min(start+2, len(words)); end > start; end-- {
			code, isCurrency := money.Currency(strings.Join(words[start:end], ""))
			first, _ := utf8.DecodeRuneInString(words[end-1])
			switch {
			case !isCurrency:
			case !unicode.IsLetter(first), strings.Contains(text, "("+code+")"):
				return code
			case end == start+1 && money.IsCurrent(code) && !money.IsAlsoWord(code):
				return code
			}
		}
	}
	return ""
}
