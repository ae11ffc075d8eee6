package eval

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"example.com/comptoir/shared/expense/decode"
	"example.com/comptoir/shared/screen"
)

const (
	// A shorter secret would be found by chance.
	minSecret = 6
	// fragment is how much of a longer secret counts as a leak.
	fragment   = 9
	secretMask = "[SECRET]"
)

// secrets finds known personal numbers however they are spaced or encoded. Its
// search shares no code with the screen, whose misses it is there to catch.
type secrets map[piece]bool

// piece is a run of a secret's letters and digits, padded with zeros.
type piece [fragment]rune

func pieceOf(bare []rune) (p piece) {
	copy(p[:], bare)
	return p
}

func (s secrets) add(secret string) {
	bare, _ := skeleton(secret)
	size := min(len(bare), fragment)
	for at := 0; size >= minSecret && at+size <= len(bare); at++ {
		s[pieceOf(bare[at:at+size])] = true
	}
}

// addRemoved adds the numbers that raw has and scrubbed does not.
func (s secrets) addRemoved(raw, scrubbed string) {
	kept := secrets{}
	kept.add(scrubbed)
	bare, _ := skeleton(raw)
	for at := 0; at+fragment <= len(bare); at++ {
		p, digits := pieceOf(bare[at:]), 0
		for _, r := range p {
			if unicode.IsNumber(r) {
				digits++
			}
		}
		if digits >= minSecret && !kept[p] {
			s[p] = true
		}
	}
}

// skeleton returns the letters and digits of text, and where each one starts.
func skeleton(text string) (bare []rune, offsets []int) {
	for offset, r := range text {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			bare, offsets = append(bare, unicode.ToLower(r)), append(offsets, offset)
		}
	}
	return bare, offsets
}

func (s secrets) in(text string) bool {
	if len(s) == 0 {
		return false
	}
	text = reveal(text)
	return s.mask(text) != text
}

func (s secrets) mask(text string) string {
	if len(s) == 0 {
		return text
	}
	bare, offsets := skeleton(text)
	var masked strings.Builder
	done := 0
	for at := range bare {
		for end := at + minSecret; end <= min(at+fragment, len(bare)); end++ {
			if !s[pieceOf(bare[at:end])] {
				continue
			}
			if offsets[at] >= done {
				masked.WriteString(text[done:offsets[at]] + secretMask)
			}
			_, size := utf8.DecodeRuneInString(text[offsets[end-1]:])
			done = max(done, offsets[end-1]+size)
		}
	}
	return masked.String() + text[done:]
}

var (
	escapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\\+u[0-9a-fA-F]{4})+|\\+[nrt]`) })
	// A JSON object in base64 starts with "ey" or "ew".
	encodedObjects = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`e[wy][A-Za-z0-9+/_-]{22,}=*`) })
)

// reveal undoes JSON's escapes and base64, which hide a number from a search but
// not from a reader.
func reveal(text string) string {
	for before := ""; text != before && (strings.Contains(text, "ey") || strings.Contains(text, "ew")); {
		before, text = text, encodedObjects().ReplaceAllStringFunc(text, func(encoded string) string {
			if plain, ok := decode.Base64(encoded); ok && utf8.Valid(plain) {
				return string(plain)
			}
			return encoded
		})
	}
	if !strings.Contains(text, `\`) {
		return text
	}
	return escapes().ReplaceAllStringFunc(text, func(escaped string) string {
		codes := strings.FieldsFunc(escaped, func(r rune) bool { return r == '\\' })
		return textOf([]byte(`"\` + strings.Join(codes, `\`) + `"`))
	})
}

// scrub returns text as it is, unless it holds a secret or something that the
// screen redacts. name, if not empty, is the field that it is the value of.
func (s secrets) scrub(name, text string) string {
	const marker = "[REDACTED "
	plain := reveal(text)
	var screened string
	if name == "" {
		screened = screen.Redact(plain).String()
	} else {
		screened = new(screen.Report).ScreenField(name, plain).String()
	}
	if masked := s.mask(screened); masked != screened || strings.Count(screened, marker) > strings.Count(plain, marker) {
		return masked
	}
	return text
}

// parseJSON returns the value that text spells, with its numbers as written, or
// else text itself.
func parseJSON(text string) (value any) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&value) != nil || strings.TrimSpace(text[decoder.InputOffset():]) != "" {
		return text
	}
	return value
}

func encode(value any) json.RawMessage {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // Decoded JSON and this package's types always encode.
	return json.RawMessage(strings.TrimSpace(text.String()))
}

// rewrite passes every name, string and number in a decoded value through change.
func rewrite(name string, value any, change func(name, text string) string) any {
	switch value := value.(type) {
	case string:
		return change(name, value)
	case json.Number:
		if changed := change(name, string(value)); changed != string(value) {
			return changed
		}
	case []any:
		items := slices.Clone(value)
		for i, item := range items {
			items[i] = rewrite(name, item, change)
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(value))
		for name, field := range value {
			fields[change("", name)] = rewrite(name, field, change)
		}
		return fields
	}
	return value
}
