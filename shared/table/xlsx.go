package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/comptoir/shared/screen"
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
	limits   Limits
	parts    map[string]*zip.File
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
func readWorkbook(data []byte, matcher *matcher, limits Limits, name string) (*Table, error) {
	book, err := openWorkbook(data, limits)
	if err != nil {
		return nil, err
	}
	chosen, err := book.chooseSheet(matcher, name)
	if err != nil {
		return nil, err
	}
	all, err := book.readSheet(chosen.part, -1)
	if err != nil {
		return nil, err
	}
	table, err := matcher.table(all, matcher.find(all.rows))
	if err != nil {
		return nil, err
	}
	table.Sheet = chosen.name
	table.from1904 = book.from1904
	return table, nil
}

// chooseSheet returns the one sheet whose header has the columns, or else the one
// that has records. Failing that it returns the nearest, so that the caller can say
// which columns are missing.
func (b *workbook) chooseSheet(matcher *matcher, name string) (*sheet, error) {
	var (
		nearest              *sheet
		best                 header
		fitting, withRecords []sheet
	)
	for _, sheet := range b.sheets {
		if name == "" && sheet.hidden || name != "" && !strings.EqualFold(name, sheet.name) {
			continue
		}
		top, err := b.readSheet(sheet.part, headerDepth)
		if err != nil {
			return nil, err
		}
		found := matcher.find(top.rows)
		if found.missing == 0 && found.at < len(top.rows)-1 {
			fitting = append(fitting, sheet)
		}
		if slices.ContainsFunc(top.rows, matcher.isRecord) {
			withRecords = append(withRecords, sheet)
		}
		if nearest == nil || found.beats(best) {
			nearest, best = &sheet, found
		}
	}
	if fitting == nil {
		fitting = withRecords
	}
	switch {
	case nearest == nil:
		return nil, askForSheet(NoSheet, "choose one of the sheets %s", b.sheets)
	case len(fitting) > 1:
		return nil, askForSheet(SeveralSheets, "the sheets %s each have such a table", fitting)
	case len(fitting) == 1:
		return &fitting[0], nil
	}
	return nearest, nil
}

// askForSheet puts the names of the sheets in message.
func askForSheet(doubt Doubt, message string, sheets []sheet) Questions {
	question := Question{Doubt: doubt, Setting: SettingSheet}
	var names []string
	for _, sheet := range sheets {
		names = append(names, Quote(sheet.name))
		question.Choices = append(question.Choices, Choice{Answer: sheet.name, Meaning: screen.Redact(sheet.name)})
	}
	question.Message = fmt.Sprintf(message, strings.Join(names, ", "))
	return Questions{question}
}

func openWorkbook(data []byte, limits Limits) (*workbook, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errDamaged
	}
	book := &workbook{limits: limits, parts: map[string]*zip.File{}}
	limit := uint64(limits.ExpandedBytes)
	var expanded uint64
	for _, part := range archive.File {
		// archive/zip fails a part that outgrows the size it declares.
		expanded += min(part.UncompressedSize64, limit+1)
		if expanded > limit {
			return nil, pastLimit("it unzips to more than %d MiB", limit>>20)
		}
		name := strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))
		book.parts[name] = part
	}
	// The archive names its workbook, and the workbook its other parts.
	found := relationships{workbook: "xl/workbook.xml", sheets: map[string]string{}}
	if book.parts["_rels/.rels"] != nil {
		err = book.readRelationships("", &found)
	}
	if err == nil {
		err = book.readRelationships(found.workbook, &found)
	}
	if err == nil {
		err = book.readSheetList(found.workbook, found.sheets)
	}
	if err == nil && found.styles != "" {
		err = book.readStyles(found.styles)
	}
	if err == nil && book.parts[found.strings] != nil {
		err = book.readStrings(found.strings)
	}
	return book, err
}

// relationships names the parts of a workbook.
type relationships struct {
	sheets                    map[string]string // by id
	workbook, strings, styles string
}

// readRelationships adds the parts that owner refers to. The archive itself is "".
func (b *workbook) readRelationships(owner string, found *relationships) error {
	folder, name := path.Split(owner)
	return b.walk(folder+"_rels/"+name+".rels", func(tag tag) error {
		target := strings.ToLower(tag.attr("Target"))
		if !path.IsAbs(target) {
			target = path.Join("/", folder, target)
		}
		part := target[1:]
		switch path.Base(tag.attr("Type")) {
		case "officeDocument":
			found.workbook = part
		case "worksheet":
			found.sheets[tag.attr("Id")] = part
		case "sharedStrings":
			found.strings = part
		case "styles":
			found.styles = part
		}
		if len(found.sheets) > maxSheets {
			return pastLimit("it has more than %d sheets", maxSheets)
		}
		return nil
	})
}

func (b *workbook) readSheetList(workbook string, targets map[string]string) error {
	listed := map[string]bool{}
	err := b.walk(workbook, func(tag tag) error {
		part := targets[tag.attr("id")]
		switch {
		case tag.opens("workbookPr") && tag.attr("date1904") != "":
			b.from1904, _ = strconv.ParseBool(tag.attr("date1904"))
		case tag.opens("sheet") && part != "" && !listed[part]:
			listed[part] = true
			hidden := strings.HasSuffix(strings.ToLower(tag.attr("state")), "hidden")
			b.sheets = append(b.sheets, sheet{name: tag.attr("name"), part: part, hidden: hidden})
		}
		return nil
	})
	if err == nil && len(b.sheets) == 0 {
		return errDamaged
	}
	return err
}

func (b *workbook) readStyles(part string) error {
	known := builtInFormats()
	ofCells := false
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
			b.strings = append(b.strings, text.take())
		}
		if len(b.strings) > b.limits.Cells {
			return pastLimit("it has more than %d different texts", b.limits.Cells)
		}
		return text.see(tag)
	})
}
