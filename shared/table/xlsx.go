package table

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"
)

// A workbook's parts are walked with encoding/xml. The streaming reader of
// excelize gives neither a cell's type nor its format, without which the text
// "1.250" and the number 1.25 look alike and a euro amount loses its currency;
// its other reader holds a sheet's whole rectangle in memory.

const (
	maxSheetRows    = 1 << 20
	maxSheets       = 1_000
	maxStyles       = 65_536
	maxSheetColumns = 16_384
)

var errDamaged = errors.New("the file is not an XLSX workbook, or is damaged: save it again as .xlsx or CSV")

type workbook struct {
	parts    map[string]*zip.File
	expanded uint64
	sheets   []sheet
	strings  []string
	formats  []*format // by style
	from1904 bool
}

type sheet struct {
	name, part string
	hidden     bool
}

// readWorkbook reads the named sheet, or the one visible sheet that has the
// columns wanted.
func readWorkbook(data []byte, matcher *matcher, name string) (*Table, error) {
	book, err := openWorkbook(data)
	if err != nil {
		return nil, err
	}
	var (
		chosen         *sheet
		best           header
		names, fitting []string
	)
	for _, sheet := range book.sheets {
		names = append(names, Quote(sheet.name))
		if name == "" && sheet.hidden || name != "" && !strings.EqualFold(name, sheet.name) {
			continue
		}
		top, err := book.readSheet(sheet.part, headerDepth)
		if err != nil {
			return nil, err
		}
		found := matcher.find(top.rows)
		if len(found.missing) == 0 && found.at < len(top.rows)-1 {
			fitting = append(fitting, Quote(sheet.name))
			chosen, best = &sheet, found
		} else if chosen == nil || fitting == nil && found.beats(best) {
			chosen, best = &sheet, found
		}
	}
	switch {
	case chosen == nil:
		return nil, fmt.Errorf("choose one of the sheets %s with --sheet", strings.Join(names, ", "))
	case len(fitting) > 1:
		return nil, fmt.Errorf("the sheets %s each have such a table: choose one with --sheet", strings.Join(fitting, ", "))
	}
	all, err := book.readSheet(chosen.part, -1)
	if err != nil {
		return nil, err
	}
	table, err := matcher.table(all, best)
	if err != nil {
		return nil, err
	}
	table.Sheet, table.from1904 = chosen.name, book.from1904
	return table, nil
}

func openWorkbook(data []byte) (*workbook, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errDamaged
	}
	book := &workbook{parts: map[string]*zip.File{}}
	for _, part := range archive.File {
		// archive/zip fails a part that outgrows the size it declares.
		if book.expanded += min(part.UncompressedSize64, MaxExpandedBytes+1); book.expanded > MaxExpandedBytes {
			return nil, pastLimit("it unzips to more than %d MiB", MaxExpandedBytes>>20)
		}
		book.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	targets := map[string]string{}
	var stringsPart, stylesPart string
	err = book.walk("xl/_rels/workbook.xml.rels", func(tag tag) error {
		target := strings.ToLower(tag.attr("Target"))
		if !path.IsAbs(target) {
			target = path.Join("/xl", target)
		}
		switch path.Base(tag.attr("Type")) {
		case "worksheet":
			targets[tag.attr("Id")] = target[1:]
		case "sharedStrings":
			stringsPart = target[1:]
		case "styles":
			stylesPart = target[1:]
		}
		if len(targets) > maxSheets {
			return pastLimit("it has more than %d sheets", maxSheets)
		}
		return nil
	})
	if err == nil {
		err = book.readSheetList(targets)
	}
	if err == nil && stylesPart != "" {
		err = book.readStyles(stylesPart)
	}
	if err == nil && book.parts[stringsPart] != nil {
		err = book.readStrings(stringsPart)
	}
	return book, err
}

func (b *workbook) readSheetList(targets map[string]string) error {
	listed := map[string]bool{}
	err := b.walk("xl/workbook.xml", func(tag tag) error {
		switch part := targets[tag.attr("id")]; {
		case tag.opens("workbookPr") && tag.attr("date1904") != "":
			b.from1904, _ = strconv.ParseBool(tag.attr("date1904"))
		case tag.opens("sheet") && part != "" && !listed[part]:
			listed[part] = true
			b.sheets = append(b.sheets, sheet{tag.attr("name"), part, strings.HasSuffix(strings.ToLower(tag.attr("state")), "hidden")})
		}
		return nil
	})
	if err == nil && len(b.sheets) == 0 {
		return errDamaged
	}
	return err
}

func (b *workbook) readStyles(part string) error {
	known, ofCells := builtInFormats(), false
	return b.walk(part, func(tag tag) error {
		switch {
		case len(known) > maxStyles || len(b.formats) > maxStyles:
			return pastLimit("it has more than %d styles", maxStyles)
		case tag.opens("numFmt"):
			known[tag.attr("numFmtId")] = parseFormat(tag.attr("formatCode"))
		case tag.name == "cellXfs":
			ofCells = !tag.closing
		case tag.opens("xf") && ofCells:
			b.formats = append(b.formats, known[tag.attr("numFmtId")])
		}
		return nil
	})
}

func (b *workbook) readStrings(part string) error {
	var text richText
	return b.walk(part, func(tag tag) error {
		if tag.closes("si") {
			if b.strings = append(b.strings, text.take()); len(b.strings) > MaxCells {
				return pastLimit("it has more than %d different texts", MaxCells)
			}
		}
		return text.see(tag)
	})
}

// tag is the start or the end of an XML element.
type tag struct {
	name    string
	closing bool
	attrs   []xml.Attr
	// text is what stood since the tag before. It is valid until the next.
	text []byte
}

func (t tag) opens(name string) bool  { return !t.closing && t.name == name }
func (t tag) closes(name string) bool { return t.closing && t.name == name }

func (t tag) attr(name string) string {
	for _, attr := range t.attrs {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

// walk calls visit for each tag of a part, in constant memory.
func (b *workbook) walk(name string, visit func(tag) error) error {
	if b.parts[name] == nil {
		return errDamaged
	}
	part, err := b.parts[name].Open()
	if err != nil {
		return errDamaged
	}
	defer part.Close()
	source := &ration{source: part}
	decoder := xml.NewDecoder(source)
	var text []byte
	for depth := 0; ; {
		token, err := decoder.RawToken()
		switch {
		case errors.Is(err, errRationSpent):
			return pastLimit("a cell or a tag is longer than %d MiB", MaxRowBytes>>20)
		case errors.Is(err, io.EOF) && depth == 0:
			return nil
		case err != nil:
			return errDamaged
		}
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			err = visit(tag{name: token.Name.Local, attrs: token.Attr})
		case xml.EndElement:
			depth--
			err = visit(tag{name: token.Name.Local, closing: true, text: text})
		case xml.CharData:
			text = append(text, token...)
			continue
		default:
			continue
		}
		if err != nil {
			return err
		}
		text = text[:0]
		source.renew()
	}
}
