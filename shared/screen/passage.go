package screen

import (
	"slices"
	"strings"
	"unicode"
)

// passages returns the parts of text that instruct the reviewer, in order. It
// returns none if the screen finds no instruction, and the whole text if it cannot
// tell which parts do. What lies outside them passes the screen.
//
// It screens each sentence a fixed number of times, so it takes linear time.
func passages(text string) []span {
	s := scanners.Get().(*scanner)
	defer s.release()
	if !s.injected(text) {
		return nil
	}
	sentences := sentencesOf(text)
	guilty := make([]bool, len(sentences))
	// An instruction may be spread over a few sentences that each pass alone.
	const widest = 3
	for width := 1; width <= widest; width++ {
		for first := 0; first+width <= len(sentences); first++ {
			end := first + width
			if slices.Contains(guilty[first:end], true) {
				continue
			}
			if s.injected(text[sentences[first].start:sentences[end-1].end]) {
				for i := first; i < end; i++ {
					guilty[i] = true
				}
			}
		}
	}

	var found []span
	var rest strings.Builder
	for i, sentence := range sentences {
		switch {
		case !guilty[i]:
			rest.WriteString(text[sentence.start:sentence.end])
		case i > 0 && guilty[i-1]:
			found[len(found)-1].end = sentence.end
		default:
			found = append(found, sentence)
		}
	}
	if s.injected(rest.String()) {
		return []span{{0, int32(len(text))}}
	}
	for i, passage := range found {
		trimmed := strings.TrimRightFunc(text[passage.start:passage.end], unicode.IsSpace)
		found[i].end = passage.start + int32(len(trimmed))
	}
	return found
}

// sentencesOf cuts the whole of text into sentences, each with the spaces after it.
// A line, a value in JSON and a run of tag characters each count as one.
func sentencesOf(text string) []span {
	var sentences []span
	var previous rune
	start, ended := 0, false
	for at, r := range text {
		startsOne := ended && !unicode.IsSpace(r) || isTag(r) != isTag(previous) && previous != blackFlag
		if startsOne && at > start {
			sentences = append(sentences, span{int32(start), int32(at)})
			start, ended = at, false
		}
		switch {
		case r == '\n', r == '。', r == ',' && previous == '"':
			ended = true
		case r == ' ' && strings.ContainsRune(".!?", previous):
			ended = true
		}
		previous = r
	}
	return append(sentences, span{int32(start), int32(len(text))})
}
