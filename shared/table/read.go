package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
)

// Field is something that the caller wants from each row.
type Field struct {
	Name string
	// Headers lists the headers that hold it, best first. They are compared by [Key].
	// A bar joins those between which the user must choose if a file has both.
	Headers  []string
	Required bool
}

// Options say what to look for in a file.
type Options struct {
	Fields []Field
	// Columns gives, by field name, a header or a column number that replaces
	// the field's usual headers.
	Columns map[string]string
	// Sheet picks a worksheet by name.
	Sheet string
}

// Read reads a whole file, whose format it tells from the content. Its error is
// [Questions] if the sheet or a column is in doubt, an [*UnknownFieldError] for a
// mistake in the options, and wraps [ErrLimit] if the file is too large.
func Read(file io.Reader, options Options) (*Table, error) {
	matcher, err := newMatcher(options)
	if err != nil {
		return nil, err
	}
	data, err := readAll(file)
	if err != nil {
		return nil, err
	}
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return readWorkbook(data, matcher, options.Sheet)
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
		return readJSON(text, matcher)
	}
	return readDelimited(text, matcher)
}

var (
	errEmpty = errors.New("the file is empty")
	errNUL   = errors.New("holds a NUL byte, so the file is not text, or is UTF-16 with no byte-order mark: save it as CSV UTF-8")
)
