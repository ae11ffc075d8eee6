// Package table reads the tables that people bring: delimited text, XLSX and
// JSON Lines. It finds the header under any title, matches its columns to the
// fields that the caller wants, and reads numbers and dates a column at a
// time, so that an ambiguous spelling is settled by its neighbours or refused.
//
// Cells hold unscreened text. Errors quote a file only through [Quote].
package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"example.com/comptoir/shared/screen"
)

// Kind is the type that the file itself gives a cell. Delimited text has only Text.
type Kind uint8

// The kinds of cell.
const (
	Text   Kind = iota
	Number      // Cell.Text is a plain decimal, with a point
	Date        // Cell.Text is YYYY-MM-DD
	Broken      // a formula error, or a JSON list or object
)

// Cell is one value, without the space around it. The zero Cell is empty.
type Cell struct {
	Text   string
	Kind   Kind
	format *format
}

// Empty reports whether the cell holds nothing.
func (c Cell) Empty() bool { return c.Text == "" }

// Code returns the cell as an identifier: a number keeps the leading zeros
// that its spreadsheet shows.
func (c Cell) Code() string {
	if c.Kind == Number && c.format != nil && c.format.digits > len(c.Text) {
		return strings.Repeat("0", c.format.digits-len(c.Text)) + c.Text
	}
	return c.Text
}

// Row is one record that is not empty.
type Row struct {
	// Line is where the row starts, as an editor or a spreadsheet numbers it.
	Line  int
	Cells []Cell
	// Err says why the row could not be split into its columns.
	Err error
	// width counts the empty cells at the end of a line of delimited text too.
	width int
}

// Cell returns the row's cell in a column, which is empty for a nil column.
func (r Row) Cell(column *Column) Cell {
	if column == nil || column.Index >= len(r.Cells) {
		return Cell{}
	}
	return r.Cells[column.Index]
}

// Filled returns the number of cells that are not empty.
func (r Row) Filled() (count int) {
	for _, cell := range r.Cells {
		if !cell.Empty() {
			count++
		}
	}
	return count
}

// Table is the part of a file under its header.
type Table struct {
	// Sheet names the worksheet, for a workbook.
	Sheet  string
	Header []Cell
	Rows   []Row
	// EmptyRows counts the empty rows between the header and the last row.
	EmptyRows int
	// Headings lists the lines of titles above the header and of its repeats.
	Headings []int
	columns  map[string][]*Column
	from1904 bool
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

// Read reads a whole file, whose format it tells from the content.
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
	switch start := bytes.TrimSpace(text); {
	case len(start) == 0:
		return nil, errEmpty
	case bytes.HasPrefix(start, []byte("%PDF")) || start[0] == '<':
		return nil, errors.New("the file is PDF, HTML or XML: save its table as CSV or XLSX")
	case bytes.IndexByte(text, 0) >= 0:
		return nil, fmt.Errorf("line %d holds a NUL byte, so the file is not text, or is UTF-16 with no byte-order mark: save it as CSV UTF-8",
			1+bytes.Count(text[:bytes.IndexByte(text, 0)], []byte("\n")))
	case isJSON(start):
		return readJSON(text, matcher)
	}
	return readDelimited(text, matcher)
}

var errEmpty = errors.New("the file is empty")

// decode returns UTF-8 text whose lines end in a line feed.
func decode(data []byte) ([]byte, error) {
	fallback := encoding.Nop
	if !utf8.Valid(data) {
		fallback = charmap.Windows1252
	}
	text, _, err := transform.Bytes(textunicode.BOMOverride(fallback.NewDecoder()), data)
	if err != nil {
		return nil, fmt.Errorf("decoding the file: %w", err)
	}
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return text, nil
}

// trim also drops the invisible marks that copying and joining files leave.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' })
}

// normal gives one spelling to texts that look the same, so that a row is
// still the same row after another program has saved it.
func normal(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Zs, r) {
			return ' '
		}
		return r
	}, norm.NFC.String(text))
}

var guardedFormula = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[;\t\n])'(["\s]*[=+@-])`) })

// unguard undoes what exports do to keep a spreadsheet from reading a cell as
// a formula ('=1+1) or from dropping its leading zeros (="0042").
func unguard(text string) string {
	switch {
	case strings.HasPrefix(text, `="`) && strings.Count(text, `"`) == 2 && strings.HasSuffix(text, `"`):
		return text[2 : len(text)-1]
	case strings.HasPrefix(text, "'") || strings.Contains(text, "'") && strings.ContainsAny(text, ";\t\n"):
		return guardedFormula().ReplaceAllString(text, "$1$2")
	}
	return text
}

// Quote returns text from a file in a form that is safe to print: screened,
// short and escaped.
func Quote(text string) string { return strconv.Quote(screen.Redact(text).Truncate(48).String()) }
