package table

import (
	"encoding/xml"
	"errors"
	"io"
)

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
	source := &boundedReader{source: part}
	decoder := xml.NewDecoder(source)
	var text []byte
	depth := 0
	for {
		token, err := decoder.RawToken()
		switch {
		case errors.Is(err, errTooLong):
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
