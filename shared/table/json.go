package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

var errNotObject = errors.New("the line is not one whole JSON object with distinct keys")

// objects turns JSON objects into rows, with a column for each key.
type objects struct {
	grid
	decoder jsontext.Decoder
	names   []Cell
	byName  map[string]int
	byKey   map[string]int
	cells   []Cell
}

// isJSON also holds where one line of comment comes before the first object.
func isJSON(text []byte) bool {
	_, second, _ := bytes.Cut(text, newline)
	start := bytes.TrimLeft(text, "[ \t\n")
	return bytes.HasPrefix(start, []byte("{")) || bytes.HasPrefix(second, []byte(`{"`))
}

// readJSON reads an object a line, or else a list or a run of indented objects.
func readJSON(text []byte, matcher *matcher, limits Limits) (*Table, error) {
	reader := &objects{grid: grid{limits: limits}, byName: map[string]int{}, byKey: map[string]int{}}
	read := reader.lines
	first, _, _ := bytes.Cut(bytes.TrimSpace(text), newline)
	if first[0] == '[' || len(bytes.TrimSpace(first)) == 1 {
		read = reader.document
	}
	if err := read(text); err != nil {
		return nil, err
	}
	if len(reader.names) == 0 && reader.rows != nil && reader.rows[0].Err != nil {
		return nil, fmt.Errorf("line %d: %w", reader.rows[0].Line, reader.rows[0].Err)
	}
	head := matcher.match(Row{Cells: reader.names}, -1)
	return matcher.table(&reader.grid, head)
}

func (o *objects) lines(text []byte) error {
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if err := o.record(line, number); err != nil {
			return err
		}
	}
	return nil
}

func (o *objects) document(text []byte) error {
	source := &boundedReader{source: bytes.NewReader(text)}
	decoder := jsontext.NewDecoder(source, jsontext.AllowDuplicateNames(true))
	line, counted := 1, 0
	for {
		source.renew()
		var (
			value jsontext.Value
			err   error
		)
		kind := decoder.PeekKind()
		if kind == ']' || kind == '[' && decoder.StackDepth() == 0 {
			_, err = decoder.ReadToken()
		} else {
			value, err = decoder.ReadValue()
		}
		start := int(decoder.InputOffset()) - len(value)
		line += countLines(text[counted:start])
		counted = start
		switch {
		case errors.Is(err, errTooLong):
			return tooLong(line)
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("the JSON is broken or cut short after line %d", line)
		case value != nil:
			if err := o.record(value, line); err != nil {
				return err
			}
		}
	}
}

func (o *objects) record(text []byte, line int) error {
	if len(text) > MaxRowBytes {
		return tooLong(line)
	}
	row := Row{Line: line}
	if object := trim(string(text)); object != "" {
		o.cells = o.cells[:0]
		o.decoder.Reset(bytes.NewBufferString(object))
		err := o.object(true)
		if len(o.names) > MaxColumns {
			return pastLimit("it has more than %d different keys by line %d", MaxColumns, line)
		}
		row.Cells = o.cells
		if err != nil || int(o.decoder.InputOffset()) != len(object) {
			row.Cells, row.Err = nil, errNotObject
		}
	}
	return o.add(row)
}

// object reads one object into o.cells. Publishers wrap their fields in
// "data" or "expense", which an outer object may therefore hold.
func (o *objects) object(outer bool) error {
	open, err := o.decoder.ReadToken()
	if err != nil || open.Kind() != '{' {
		return errNotObject
	}
	for o.decoder.PeekKind() != '}' && len(o.names) <= MaxColumns {
		token, err := o.decoder.ReadToken()
		if err != nil {
			return err
		}
		name := token.String()
		if outer && o.decoder.PeekKind() == '{' && (name == "data" || name == "expense") {
			err = o.object(false)
		} else {
			err = o.member(o.column(name))
		}
		if err != nil {
			return err
		}
	}
	_, err = o.decoder.ReadToken()
	return err
}

func (o *objects) member(index int) error {
	for len(o.cells) <= index {
		o.cells = append(o.cells, Cell{})
	}
	cell := &o.cells[index]
	if !cell.Empty() {
		return errNotObject
	}
	kind := o.decoder.PeekKind()
	if kind == '{' || kind == '[' {
		*cell = Cell{Text: "a list or an object", Kind: Broken}
		return o.decoder.SkipValue()
	}
	token, err := o.decoder.ReadToken()
	switch {
	case err != nil:
		return err
	case kind == '0':
		*cell = Cell{Text: token.String(), Kind: Number}
	case kind != 'n':
		*cell = Cell{Text: trim(token.String())}
	}
	return nil
}

// column gives one column to keys that differ only in spelling, such as
// "Amount" and "amount".
func (o *objects) column(name string) int {
	index, known := o.byName[name]
	if known {
		return index
	}
	key := Key(name)
	index, known = o.byKey[key]
	if !known {
		index = len(o.names)
		o.names = append(o.names, Cell{Text: name})
		o.byKey[key] = index
	}
	if len(o.byName) < MaxColumns {
		o.byName[name] = index
	}
	return index
}
