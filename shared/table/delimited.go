package table

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
)

const separators = ",;\t|"

var (
	errQuote   = errors.New("a quotation mark is not closed, or text follows it")
	errTooMany = errors.New("the row has more cells than the header: put quotation marks around a value that holds the separator")
)

// readDelimited takes the separator under which the header matches best.
func readDelimited(text []byte, matcher *matcher) (*Table, error) {
	var (
		best      header
		separator rune
	)
	for _, candidate := range separators {
		// An error here comes again below, if this separator is the right one.
		top, _ := split(text, candidate, headerDepth)
		if found := matcher.find(top.rows); separator == 0 || found.beats(best) {
			best, separator = found, candidate
		}
	}
	all, err := split(text, separator, -1)
	if err != nil {
		return nil, err
	}
	table, err := matcher.table(all, best)
	if err != nil {
		return nil, err
	}
	if best.at >= 0 {
		refuseShifted(table.Rows, best.width)
	}
	return table, nil
}

// refuseShifted marks the rows in which an unquoted separator has pushed
// values into the wrong columns. Empty cells past the header are harmless
// only if most rows have them.
func refuseShifted(rows []Row, headerWidth int) {
	widths, usual := map[int]int{}, headerWidth
	for _, row := range rows {
		widths[row.width]++
		if row.width > usual && widths[row.width]*2 > len(rows) {
			usual = row.width
		}
	}
	for i, row := range rows {
		if row.Err == nil && (len(row.Cells) > headerWidth || row.width > usual) {
			rows[i].Err = errTooMany
		}
	}
}

// split reads up to limit rows, or all if limit is negative. Quoting is strict,
// because a lenient reader lets one stray quotation mark swallow the lines
// after it. A line that breaks the rules is dealt with alone, and reading
// starts again under it.
func split(text []byte, separator rune, limit int) (*grid, error) {
	var (
		all    = new(grid)
		source = new(ration)
		buffer = bufio.NewReader(source)
		cells  []Cell
	)
	open := func(part []byte) *csv.Reader {
		source.source = bytes.NewReader(part)
		buffer.Reset(source)
		reader := csv.NewReader(buffer)
		reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
		reader.TrimLeadingSpace = separator != '\t'
		return reader
	}
	reader, line := open(text), 1
	for len(all.rows) != limit {
		before := reader.InputOffset()
		source.renew()
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		read := text[:reader.InputOffset()-before]
		blanks := len(read) - len(bytes.TrimLeft(read, "\n"))
		all.empty, line, text, read = all.empty+blanks, line+blanks, text[blanks:], read[blanks:]
		row := Row{Line: line}
		switch {
		case errors.Is(err, errRationSpent) && !bytes.Contains(read, []byte("\n")):
			return all, tooLong(line)
		case len(record) > maxSheetColumns:
			return all, tooWide(line)
		case err != nil:
			first, _, _ := bytes.Cut(text, []byte("\n"))
			read = text[:min(len(first)+1, len(text))]
			record, row.Err = nil, errQuote
			if errors.Is(err, csv.ErrBareQuote) && bytes.Count(text[:reader.InputOffset()-before-int64(blanks)], []byte("\n")) <= 1 {
				// An inch mark, as in 2" pipe.
				lenient := open(first)
				lenient.LazyQuotes = true
				source.renew()
				if record, err = lenient.Read(); err == nil {
					row.Err = nil
				}
			}
			reader = open(text[len(read):])
		}
		line, text = line+bytes.Count(read, []byte("\n")), text[len(read):]
		cells = cells[:0]
		for _, field := range record {
			cells = append(cells, Cell{Text: trim(field)})
		}
		row.Cells, row.width = cells, len(cells)
		if err := all.add(row); err != nil {
			return all, err
		}
	}
	return all, nil
}
