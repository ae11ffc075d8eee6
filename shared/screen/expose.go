package screen

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Concealment is a way to keep text from a person who reads it.
type Concealment string

// The concealments.
const (
	// Hidden text is written in characters that are drawn as nothing.
	Hidden Concealment = "hidden"
	// Encoded text is written in base64, in hexadecimal or in escapes.
	Encoded Concealment = "encoded"
)

// Piece is a stretch of a text, ready to be shown.
type Piece struct {
	// Text is as it was written. It is empty in a Hidden piece.
	Text string
	// Concealment is empty in an ordinary piece. In any other, Decoded is what the
	// piece says, redacted, or else the code points of its characters.
	Concealment Concealment
	Decoded     string
	// Instruction says that the piece is part of an instruction to the reviewer.
	Instruction bool
}

// Reveal cuts a text into pieces, so that what it conceals can be shown. Emoji,
// flags and the joiners of Persian or Indic words are ordinary text.
func Reveal(text Text) []Piece { return piecesOf(text.s, false, maxNesting) }

// Expose is Reveal, and also marks the sentences that instruct the reviewer. Where
// it cannot tell which do, it marks the whole text. It takes linear time.
func Expose(text Text) []Piece {
	var pieces []Piece
	end := int32(0)
	for _, passage := range passages(text.s) {
		pieces = append(pieces, piecesOf(text.s[end:passage.start], false, maxNesting)...)
		pieces = append(pieces, piecesOf(text.s[passage.start:passage.end], true, maxNesting)...)
		end = passage.end
	}
	return append(pieces, piecesOf(text.s[end:], false, maxNesting)...)
}

// Instructs reports whether the screen finds an instruction to the reviewer in the text.
func (t Text) Instructs() bool {
	s := scanners.Get().(*scanner)
	defer s.release()
	return s.injected(t.s)
}

// maxNesting is how many concealments inside one another are undone.
const maxNesting = 4

// concealed is a part of a text, and what it says.
type concealed struct {
	span
	how     Concealment
	decoded string
}

func piecesOf(text string, instruction bool, nesting int) []Piece {
	runs := slices.Concat(invisibleRuns(text), encodedPhrases(text), escapedRuns(text))
	slices.SortFunc(runs, func(a, b concealed) int { return cmp.Compare(a.start, b.start) })

	var pieces []Piece
	addOrdinary := func(text string) {
		if text != "" {
			pieces = append(pieces, Piece{Text: text, Instruction: instruction})
		}
	}
	end := int32(0)
	for _, run := range runs {
		if run.start < end {
			continue
		}
		addOrdinary(text[end:run.start])
		// The screen does not read every concealment, so one may still hold a personal number.
		decoded := Redact(undoNested(run.decoded, nesting-1))
		piece := Piece{Concealment: run.how, Decoded: decoded.s, Instruction: instruction}
		if run.how == Encoded {
			piece.Text = text[run.start:run.end]
		}
		pieces = append(pieces, piece)
		end = run.end
	}
	addOrdinary(text[end:])
	return pieces
}

func undoNested(text string, nesting int) string {
	if nesting == 0 {
		return text
	}
	var plain strings.Builder
	for _, piece := range piecesOf(text, false, nesting) {
		plain.WriteString(cmp.Or(piece.Decoded, piece.Text))
	}
	return plain.String()
}

// encodedPhrases returns the base64 and hexadecimal that says something. A long
// word or a reference may decode by chance, but hardly to words and spaces.
func encodedPhrases(text string) []concealed {
	var found []concealed
	for run, plain := range encodedRuns(text) {
		isPhrase := strings.Count(plain, " ") >= 2
		if !isPhrase && !(Text{plain}).Instructs() {
			continue
		}
		padding := len(text[run.end:]) - len(strings.TrimLeft(text[run.end:], "="))
		run.end += int32(padding)
		found = append(found, concealed{run, Encoded, plain})
	}
	return found
}

// escapedRuns returns the JSON, URL and HTML escapes that come many in a row.
func escapedRuns(text string) []concealed {
	const shortest = 4
	if isPlain(text) {
		return nil
	}
	var found []concealed
	for start := 0; start < len(text); {
		plain, size := readEscapes(text[start:])
		if utf8.RuneCountInString(plain) >= shortest && isReadable(plain) {
			found = append(found, concealed{span{int32(start), int32(start + size)}, Encoded, plain})
		}
		start += max(size, 1)
	}
	return found
}

// readEscapes decodes the escapes that text starts with.
func readEscapes(text string) (plain string, size int) {
	var runes []rune
	for size < len(text) && strings.IndexByte(`\%&`, text[size]) >= 0 {
		r, length := readRune(text[size:])
		if length == 1 {
			break
		}
		runes = append(runes, r)
		size += length
	}
	return string(runes), size
}
