package table

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/comptoir/shared/money"
)

var errEnough = errors.New("enough rows")

// readSheet reads up to limit rows, or all if limit is negative. It goes by
// the cells that are there, whatever size the sheet claims.
func (b *workbook) readSheet(part string, limit int) (*grid, error) {
	var (
		all     = new(grid)
		row     Row
		column  int
		start   tag
		formula bool
		text    richText
	)
	err := b.walk(part, func(tag tag) error {
		switch {
		case tag.opens("row"):
			line := row.Line + 1
			if given, err := strconv.Atoi(tag.attr("r")); err == nil && given > line {
				all.empty, line = all.empty+given-line, given
			}
			if line > maxSheetRows {
				return pastLimit("a sheet has more than %d rows", maxSheetRows)
			}
			row, column = Row{Line: line, Cells: row.Cells[:0]}, 0
		case tag.opens("c"):
			start, formula, text = tag, false, richText{text: text.text[:0]}
			column++
			if name := strings.TrimRight(tag.attr("r"), "0123456789"); name != "" {
				if column = columnNumber(name); column < 1 {
					return errDamaged
				}
			} else if column > maxSheetColumns {
				return tooWide(row.Line)
			}
		case tag.opens("f"):
			formula = true
		case tag.opens("v") && start.attr("t") == "str":
			formula = false // Its result is saved, and may be the empty text.
		case tag.closes("c"):
			cell, err := b.cell(start, text.take(), formula)
			if err != nil || cell.Empty() {
				return err
			}
			if column > MaxColumns {
				return tooWide(row.Line)
			}
			if column <= len(row.Cells) {
				return errDamaged
			}
			row.Cells = append(append(row.Cells, make([]Cell, column-1-len(row.Cells))...), cell)
		case tag.closes("row"):
			if err := all.add(row); err != nil {
				return err
			}
			if row.Cells = row.Cells[:0]; len(all.rows) == limit {
				return errEnough
			}
		}
		return text.see(tag)
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	return all, err
}

// cell gives a cell's value, whatever its format rounds or hides.
func (b *workbook) cell(start tag, value string, formula bool) (Cell, error) {
	switch kind := start.attr("t"); {
	case value == "" && formula:
		return Cell{Text: "a formula with no saved result", Kind: Broken}, nil
	case value == "":
		return Cell{}, nil
	case kind == "s":
		index, err := strconv.Atoi(value)
		if err != nil || index < 0 || index >= len(b.strings) {
			return Cell{}, errDamaged
		}
		return Cell{Text: b.strings[index]}, nil
	case kind == "e":
		return Cell{Text: "a formula error", Kind: Broken}, nil
	case kind == "b":
		return Cell{Text: strconv.FormatBool(value == "1")}, nil
	case kind != "" && kind != "n":
		return Cell{Text: value}, nil
	}
	number, err := strconv.ParseFloat(value, 64)
	if err != nil || math.IsNaN(number) || math.Abs(number) > 1e30 {
		return Cell{Text: "a number that cannot be read", Kind: Broken}, nil //nolint:nilerr // the cell carries the fault
	}
	cell := Cell{Text: value, Kind: Number}
	if style, _ := strconv.Atoi(start.attr("s")); style >= 0 && style < len(b.formats) {
		cell.format = b.formats[style]
	}
	if cell.format != nil && cell.format.date {
		if day, ok := serialDate(number, b.from1904); ok {
			return Cell{Text: day, Kind: Date}, nil
		}
	}
	if strings.ContainsAny(value, ".eE") {
		// A spreadsheet keeps 15 digits: the rest is binary noise, as in 0.070000000000000007.
		number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'e', 14, 64), 64)
		cell.Text = strconv.FormatFloat(number, 'f', -1, 64)
	}
	return cell, nil
}

// serialDate reads a count of days as a spreadsheet does.
func serialDate(days float64, from1904 bool) (string, bool) {
	const lastDay = 2958465 // 31 December 9999
	if days < 1 || days > lastDay {
		return "", false
	}
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if from1904 {
		epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	}
	const halfASecond = 0.5 / 86400 // A computed midnight can fall just short.
	return epoch.AddDate(0, 0, int(days+halfASecond)).Format(time.DateOnly), true
}

// columnNumber returns 1 for A and 27 for AA, or 0 for a name that is no column's.
func columnNumber(name string) (number int) {
	for _, letter := range strings.ToUpper(name) {
		if number = 26*number + int(letter-'A') + 1; letter < 'A' || letter > 'Z' || number > maxSheetColumns {
			return 0
		}
	}
	return number
}

// richText joins the runs of a text, leaving out its phonetic reading.
type richText struct {
	text     []byte
	phonetic bool
}

func (r *richText) see(tag tag) error {
	switch {
	case tag.name == "rPh":
		r.phonetic = !tag.closing
	case !r.phonetic && (tag.closes("t") || tag.closes("v")):
		if r.text = append(r.text, tag.text...); len(r.text) > MaxRowBytes {
			return pastLimit("a cell has more than %d characters", MaxCellLength)
		}
	}
	return nil
}

var escapedCharacter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`) })

func (r *richText) take() string {
	text := string(r.text)
	r.text = r.text[:0]
	if strings.Contains(text, "_x") {
		text = escapedCharacter().ReplaceAllStringFunc(text, func(escape string) string {
			code, _ := strconv.ParseUint(escape[2:6], 16, 16)
			return string(rune(code))
		})
	}
	return trim(strings.ReplaceAll(text, "\r\n", "\n"))
}

// format is what a number format says about the meaning of a value.
type format struct {
	date, percent bool
	currency      string
	digits        int // of a code such as 00042
}

// builtInFormats are those that ECMA-376 lets a workbook use by number alone.
// Its currency formats follow the reader's locale, so they name no currency.
func builtInFormats() map[string]*format {
	formats := map[string]*format{"9": {percent: true}, "10": {percent: true}}
	for _, id := range strings.Fields("14 15 16 17 22 27 28 29 30 31 36 50 51 54 57 58") {
		formats[id] = &format{date: true}
	}
	return formats
}

// formatLiteral matches the parts of a format that are not placeholders: a
// currency tag, quoted text, a colour or condition, an escape, and padding.
var formatLiteral = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\[\$([^\]-]*)[^\]]*\]|"([^"]*)"|\[[^\]]*\]|\\(.)|[_*].|(\p{Sc})`)
})

func parseFormat(code string) *format {
	const maxFormatBytes = 255 // as in Excel
	positive, _, _ := strings.Cut(code[:min(len(code), maxFormatBytes)], ";")
	var literal strings.Builder
	for _, parts := range formatLiteral().FindAllStringSubmatch(positive, -1) {
		literal.WriteString(strings.Join(parts[1:], ""))
	}
	placeholders := strings.ToLower(formatLiteral().ReplaceAllString(positive, ""))
	parsed := &format{date: strings.ContainsAny(placeholders, "dy"), percent: strings.Contains(placeholders, "%")}
	if currency, ok := money.Currency(literal.String()); ok {
		parsed.currency = currency
	}
	if strings.Trim(positive, "0") == "" {
		parsed.digits = len(positive)
	}
	return parsed
}
