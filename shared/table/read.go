package table

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
)

// Field is something that the caller wants from each row.
type Field struct {
	Name string
	// Headers lists the headers that hold it, best first. They are compared by [Key].
	// A bar joins those between which the user must choose if a file has both.
	Headers List
	// Any other header may hold it if it has one of Words and none of Except.
	Words, Except Phrases
	// Holds is what most of its cells must be, if that matters.
	Holds    Content
	Required bool
}

// holdsMoney is true of a field of numbers, rates or currencies.
func (f Field) holdsMoney() bool { return f.Holds != 0 && f.Holds&(WordContent|DateContent) == 0 }

// Names returns the name of each field.
func Names(fields []Field) []string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = field.Name
	}
	return names
}

// Options say what to look for in a file.
type Options struct {
	Fields []Field
	// Columns gives, by field name, a header or a column number that replaces
	// the field's usual headers.
	Columns map[string]string
	// Sheet picks a worksheet by name.
	Sheet string
	// Separator is that of delimited text, or 0 to take it from the file.
	Separator rune
	// Limits are DefaultLimits unless set.
	Limits Limits
}

// Read reads a whole file, whose format it tells from the content. Its error is
// [Questions] if the sheet is in doubt, an [*UnknownFieldError] for a mistake in the
// options, and wraps [ErrLimit] if the file is too large.
//
// A field may still lack a column, or have two. The caller settles what it can, and
// then calls [Table.AskAboutColumns].
func Read(file io.Reader, options Options) (*Table, error) {
	matcher, err := newMatcher(options)
	if err != nil {
		return nil, err
	}
	limits := cmp.Or(options.Limits, DefaultLimits)
	data, err := readAll(file, limits)
	if err != nil {
		return nil, err
	}
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return readWorkbook(data, matcher, limits, options.Sheet)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, errors.New("the file is an old .xls workbook or has a password: save it as .xlsx with none, or as CSV")
	}
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	start := bytes.TrimSpace(text)
	beforeNUL, _, hasNUL := bytes.Cut(text, []byte{0})
	switch {
	case len(start) == 0:
		return nil, errEmpty
	case bytes.HasPrefix(start, []byte("%PDF")) || start[0] == '<':
		return nil, errors.New("the file is PDF, HTML or XML: save its table as CSV or XLSX")
	case hasNUL:
		return nil, fmt.Errorf("line %d %w", 1+countLines(beforeNUL), errNUL)
	case isJSON(start):
		return readJSON(text, matcher, limits)
	}
	return readDelimited(text, matcher, limits, options.Separator)
}

var (
	errEmpty = errors.New("the file is empty")
	errNUL   = errors.New("holds a NUL byte, so the file is not text, or is UTF-16 with no byte-order mark: save it as CSV UTF-8")
)
