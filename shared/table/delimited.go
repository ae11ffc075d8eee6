package table

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"sync"
)

const separators = "\t;|,"

var (
	errQuote   = errors.New("a quotation mark is not closed, or text follows it")
	errTooMany = errors.New("the row has more cells than the table has columns: put quotation marks around a value that holds the separator")
)

func readDelimited(text []byte, matcher *matcher, limits Limits, separator rune) (*Table, error) {
	if separator == 0 {
		separator = findSeparator(text, matcher, limits)
	}
	all, err := split(text, separator, limits, -1)
	if err != nil {
		return nil, err
	}
	return matcher.table(all, matcher.find(all.rows))
}

// findSeparator prefers one that gives an exact header, then one that gives most
// records and figures. A comma wins no tie, since it also stands in numbers and in prose.
func findSeparator(text []byte, matcher *matcher, limits Limits) (separator rune) {
	var best []int
	for _, candidate := range separators {
		// An error here comes again when the whole file is split, if this separator is the right one.
		top, _ := split(text, candidate, limits, headerDepth)
		head := matcher.find(top.rows)
		certain, records, figures := 0, 0, 0
		if head.isCertain() {
			certain = head.recognised
		}
		for _, row := range top.rows {
			if matcher.isRecord(row) {
				records++
				figures += countFigures(row)
			}
		}
		score := []int{certain, records, figures, head.recognised, head.span}
		if slices.Compare(score, best) > 0 {
			best, separator = score, candidate
		}
	}
	return separator
}

func countFigures(row Row) (count int) {
	for _, cell := range row.Cells {
		if cell.Content()&dateOrNumber != 0 {
			count++
		}
	}
	return count
}

// refuseShifted marks the rows in which an unquoted separator has pushed values
// into the wrong columns. Empty cells past the header are harmless only if most
// rows have them. headerWidth is 0 if there is no header.
func refuseShifted(rows []Row, headerWidth int) {
	widths := map[int]int{}
	usual := headerWidth
	for _, row := range rows {
		widths[row.width]++
		if row.width > usual && widths[row.width]*2 > len(rows) {
			usual = row.width
		}
	}
	if usual == 0 {
		return
	}
	for i, row := range rows {
		if row.Err == nil && (len(row.Cells) > cmp.Or(headerWidth, usual) || row.width > usual) {
			rows[i].Err = errTooMany
		}
	}
}

// split reads up to limit rows, or all if limit is negative. With an error it
// still returns the rows before it.
func split(text []byte, separator rune, limits Limits, limit int) (*grid, error) {
	s := &splitter{all: grid{limits: limits, delimited: true}, rest: text, line: 1, separator: separator}
	s.buffer = bufio.NewReader(&s.source)
	s.reader = s.open(text)
	for len(s.all.rows) != limit {
		err := s.readRow()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return &s.all, err
		}
	}
	return &s.all, nil
}

// splitter reads delimited text. Quoting is strict, because a lenient reader lets
// one stray quotation mark swallow the lines after it. A line that breaks the rules
// is dealt with alone, and reading starts again under it.
type splitter struct {
	all       grid
	separator rune
	// rest is the text that is in no row yet, and line is where it starts.
	rest []byte
	line int

	source boundedReader
	buffer *bufio.Reader
	reader *csv.Reader
	cells  []Cell
}

// open returns a reader of text. Any earlier one is no longer usable.
func (s *splitter) open(text []byte) *csv.Reader {
	s.source = boundedReader{source: bytes.NewReader(text)}
	s.buffer.Reset(&s.source)
	reader := csv.NewReader(s.buffer)
	reader.Comma = s.separator
	reader.FieldsPerRecord = -1
	reader.ReuseRecord = true
	reader.TrimLeadingSpace = s.separator != '\t'
	return reader
}

// readRow adds the next row to the grid. It returns io.EOF if there is none.
func (s *splitter) readRow() error {
	before := s.reader.InputOffset()
	s.source.renew()
	record, err := s.reader.Read()
	if errors.Is(err, io.EOF) {
		return err
	}
	read := s.rest[:s.reader.InputOffset()-before]
	rowText := bytes.TrimLeft(read, "\n")
	emptyLines := len(read) - len(rowText)
	s.all.empty += emptyLines
	s.advance(emptyLines)

	row := Row{Line: s.line}
	switch {
	case errors.Is(err, errTooLong) && countLines(rowText) == 0:
		return tooLong(s.line)
	case len(record) > maxSheetColumns:
		return tooWide(s.line)
	case err != nil:
		mayBeInches := errors.Is(err, csv.ErrBareQuote) && countLines(rowText) <= 1
		record, row.Err = s.readBrokenLine(mayBeInches)
	default:
		s.advance(len(rowText))
	}
	s.cells = s.cells[:0]
	for _, field := range record {
		s.cells = append(s.cells, Cell{Text: trim(field)})
	}
	row.Cells = s.cells
	row.width = len(s.cells)
	return s.all.add(row)
}

func (s *splitter) advance(length int) {
	s.line += countLines(s.rest[:length])
	s.rest = s.rest[length:]
}

// paddedQuote matches the spaces with which some exports follow a closing quotation mark.
var paddedQuote = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`" +([,;\t|]|$)`) })

// readBrokenLine passes one line whose quoting is wrong. It returns the line's fields
// only if they were padded, or if its quotation marks may be inch marks, as in 2" pipe.
func (s *splitter) readBrokenLine(mayBeInches bool) ([]string, error) {
	line, _, _ := bytes.Cut(s.rest, newline)
	again := s.open(paddedQuote().ReplaceAll(line, []byte(`"$1`)))
	again.LazyQuotes = mayBeInches
	record, err := again.Read()
	s.advance(min(len(line)+1, len(s.rest)))
	s.reader = s.open(s.rest)
	if err != nil {
		return nil, errQuote
	}
	return record, nil
}
