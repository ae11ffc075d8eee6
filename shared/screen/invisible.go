package screen

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	blackFlag     = '\U0001F3F4'
	softHyphen    = '\u00ad'
	emojiSelector = '\ufe0f'
)

// flagTags are the tag characters that make a black flag England's, Scotland's or Wales's.
var flagTags = []string{
	"\U000E0067\U000E0062\U000E0065\U000E006E\U000E0067\U000E007F",
	"\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F",
	"\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F",
}

func isTag(r rune) bool { return r >= tagBlock && r <= tagBlock+0x7F }

func isSelector(r rune) bool { return unicode.Is(unicode.Variation_Selector, r) }

func isBidiOverride(r rune) bool {
	return r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
}

// isInvisible reports whether a character is drawn as nothing.
func isInvisible(r rune) bool {
	if r < softHyphen || unicode.Is(unicode.Prepended_Concatenation_Mark, r) {
		return false
	}
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// invisibleRuns returns the runs of invisible characters that writing has no use for.
func invisibleRuns(text string) []concealed {
	var found []concealed
	for end := 0; ; {
		skipped := strings.IndexFunc(text[end:], isInvisible)
		if skipped < 0 {
			return found
		}
		start := end + skipped
		end = len(text) - len(strings.TrimLeftFunc(text[start:], isInvisible))
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		after, _ := utf8.DecodeRuneInString(text[end:])
		if start == 0 {
			before = ' '
		}
		if !isOrdinary(before, text[start:end], after) {
			found = append(found, concealed{span{int32(start), int32(end)}, Hidden, decodeInvisible(text[start:end])})
		}
	}
}

// isOrdinary reports whether a run of invisible characters is part of an emoji, of
// a flag or of the spelling of a word.
func isOrdinary(before rune, run string, after rune) bool {
	if before == blackFlag && slices.Contains(flagTags, run) {
		return true
	}
	runes := []rune(run)
	if len(runes) > 2 || slices.ContainsFunc(runes, isTag) || slices.ContainsFunc(runes, isBidiOverride) {
		return false
	}
	first := runes[0]
	switch {
	case len(runes) == 2:
		return before >= utf8.RuneSelf && !isSelector(runes[1])
	case first == emojiSelector:
		return !isASCIILetter(before)
	case isSelector(first):
		return before >= utf8.RuneSelf
	}
	return first == softHyphen || !isASCIILetter(before) || !isASCIILetter(after)
}

func isASCIILetter(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }

// decodeInvisible returns the text that a run spells, or else names its characters.
func decodeInvisible(run string) string {
	runes := []rune(run)
	readings := [][]byte{tagBytes(runes), selectorBytes(runes)}
	readings = append(readings, binaryReadings(runes)...)
	for _, reading := range readings {
		if isReadable(string(reading)) {
			return string(reading)
		}
	}
	const mostNamed = 6
	var names []string
	for _, r := range runes[:min(len(runes), mostNamed)] {
		names = append(names, fmt.Sprintf("%U", r))
	}
	if len(runes) > mostNamed {
		names = append(names, fmt.Sprintf("… (%d)", len(runes)))
	}
	return strings.Join(names, " ")
}

func tagBytes(runes []rune) []byte {
	var plain []byte
	for _, r := range runes {
		if r >= tagBlock+' ' && r <= tagBlock+'~' {
			plain = append(plain, byte(r-tagBlock))
		}
	}
	return plain
}

// selectorBytes reads each of the 256 variation selectors as the byte of its rank.
func selectorBytes(runes []rune) []byte {
	var plain []byte
	for i, r := range runes {
		switch {
		case i == 0 && r == emojiSelector:
			// It belongs to the emoji that carries the others.
		case r >= 0xFE00 && r <= 0xFE0F:
			plain = append(plain, byte(r-0xFE00))
		case r >= 0xE0100 && r <= 0xE01EF:
			plain = append(plain, byte(r-0xE0100+16))
		}
	}
	return plain
}

// binaryReadings reads a run of two different characters as bits. Either may be the one.
func binaryReadings(runes []rune) [][]byte {
	if len(runes)%8 != 0 {
		return nil
	}
	digits := map[rune]bool{}
	plain := make([]byte, len(runes)/8)
	inverse := make([]byte, len(runes)/8)
	for i, r := range runes {
		digits[r] = true
		bit := byte(0x80) >> (i % 8)
		if r == runes[0] {
			inverse[i/8] |= bit
		} else {
			plain[i/8] |= bit
		}
	}
	if len(digits) != 2 {
		return nil
	}
	return [][]byte{plain, inverse}
}

func isReadable(text string) bool {
	isControl := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
	return strings.TrimSpace(text) != "" && utf8.ValidString(text) && !strings.ContainsFunc(text, isControl)
}
