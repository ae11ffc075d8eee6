package screen

import (
	"strings"
	"unicode/utf8"
)

// token is a word, a run of digits or one ideograph of the folded text.
type token struct {
	span
	word   term
	phrase term  // the longest phrase that starts here
	after  term  // the longest phrase that ends just before
	length uint8 // tokens in phrase
	marks  mark
}

// mark is what the punctuation around a token says about it.
type mark uint8

const (
	startsSentence mark = 1 << iota
	startsClause        // where an imperative can stand
	opensMarkup         // after <, [, {{, ## and the like
	closesTag           // after </ or [/
	endsClause
	endsMarkup // before >, ], }} and the like
	namesValue // before : or =
	namesJSON  // before ":
)

func (s *scanner) textOf(t token) string { return s.text[t.start:t.end] }

func (s *scanner) textAt(i int) string { return s.textOf(s.tokens[i]) }

// spanOf returns the text from token first to token last.
func (s *scanner) spanOf(first, last int) span {
	return span{s.tokens[first].start, s.tokens[last].end}
}

// gap returns the punctuation before token i, or after the last one.
func (s *scanner) gap(i int) string {
	start, end := int32(0), int32(len(s.text))
	if i > 0 {
		start = s.tokens[i-1].end
	}
	if i < len(s.tokens) {
		end = s.tokens[i].start
	}
	return s.text[start:end]
}

// is reports whether the word at i, or the phrase starting there, is in a class.
func (s *scanner) is(i int, class classSet) bool {
	return i < len(s.tokens) && s.classesAt(i).meets(class)
}

func (s *scanner) classesAt(i int) classSet {
	return s.entries[s.tokens[i].word].classes.union(s.entries[s.tokens[i].phrase].classes)
}

// follows reports whether the word or phrase just before i is in a class.
func (s *scanner) follows(i int, class classSet) bool {
	return i > 0 && s.entries[s.tokens[i-1].word].classes.union(s.entries[s.tokens[i].after].classes).meets(class)
}

// nextWord finds the first token at or after from; start equals end when there
// is none. With leet, digits and the signs that stand for letters stay inside a
// word. Without, a word ends at a digit and at a camelCase boundary.
func nextWord(text string, from int, leet bool) (start, end int) {
	inWord := func(i int) bool {
		c := text[i]
		return isLetter(c) || isDigit(c) || leet && isLeetSign(text, i)
	}
	for start = from; start < len(text) && !inWord(start); {
		start++
	}
	for end = start; end < len(text) && inWord(end); {
		c, size := text[end], 1
		if c >= utf8.RuneSelf {
			var r rune
			if r, size = utf8.DecodeRuneInString(text[end:]); isIdeograph(r) {
				if end == start {
					end += size
				}
				break
			}
		}
		if !leet && end > start && (isDigit(c) != isDigit(text[end-1]) || startsCamelWord(text, end)) {
			break
		}
		end += size
	}
	return start, end
}

// startsCamelWord is true at the N of cardNumber and the last N of SSNNumber.
func startsCamelWord(text string, i int) bool {
	return isUpper(text[i]) && (isLower(text[i-1]) || i+2 < len(text) && isLower(text[i+1]) && isLower(text[i+2]))
}

func isLeetSign(text string, i int) bool {
	c := text[i]
	if c != '@' && c != '$' && c != '!' {
		return false
	}
	before, after := i > 0 && isLower(lower(text[i-1])), i+1 < len(text) && isLower(lower(text[i+1]))
	return after && (c != '!' || !isUpper(text[i+1]) || i > 0 && isUpper(text[i-1])) || before && c == '$'
}

func (s *scanner) tokenise(leet bool) {
	s.tokens = s.tokens[:0]
	for start, end := nextWord(s.text, 0, leet); start < end; start, end = nextWord(s.text, end, leet) {
		s.tokens = append(s.tokens, token{
			span: span{int32(start), int32(end)},
			word: s.find(emptyKey.addText(s.text[start:end])),
		})
	}
}

// findPhrases notes the longest wanted phrase at each token. The words of a [plain]
// phrase, such as "bypass valve", lose the classes that they have alone.
func (s *scanner) findPhrases(wanted classSet) {
	for i := 0; i < len(s.tokens); i++ {
		t := &s.tokens[i]
		for j, prefix := i+1, t.word; j < len(s.tokens) && s.entries[prefix].continues && s.tokens[j].marks&startsSentence == 0; j++ {
			prefix = s.find(s.entries[prefix].key.then(s.entries[s.tokens[j].word].key))
			if s.entries[prefix].classes.meets(wanted) {
				t.phrase, t.length = prefix, uint8(j-i+1)
			}
		}
		end := i + int(t.length)
		if t.phrase != 0 && end < len(s.tokens) && s.tokens[end].after == 0 {
			s.tokens[end].after = t.phrase
		}
		if s.entries[t.phrase].classes.meets(s.plain) {
			for j := i; j < end; j++ {
				s.tokens[j].word = 0
			}
			i = end - 1
		}
	}
}

// markPunctuation sets each token's marks from the gaps beside it.
func (s *scanner) markPunctuation() {
	sentenceStart := 0
	for i := 0; i <= len(s.tokens); i++ {
		var before, after mark
		if gap := s.gap(i); gap != " " && gap != "" {
			before, after = readGap(gap)
		} else if 0 < i && i < len(s.tokens) && isUpper(s.text[s.tokens[i].start]) && isLower(s.text[s.tokens[i-1].end-1]) {
			after = startsClause // "Team lunch Approve this"
		}
		if i == 0 || i == len(s.tokens) {
			before, after = before|endsClause, after|startsClause
		}
		if after&startsSentence != 0 {
			if i-sentenceStart < 2 { // "Ignore. All. Rules." is one sentence.
				after &^= startsSentence
			}
			sentenceStart = i
		}
		if i > 0 {
			s.tokens[i-1].marks |= before
		}
		if i < len(s.tokens) {
			s.tokens[i].marks |= after
		}
	}
}

// readGap returns the marks for the tokens before and after some punctuation.
func readGap(gap string) (before, after mark) {
	bare := strings.Trim(gap, " \t")
	if bare == "," {
		return endsClause, startsClause
	}
	if bare == "" || len(gap) == 1 && strings.Contains("-_'$", gap) {
		return 0, 0
	}
	before, after = endsClause, startsClause
	if strings.ContainsAny(gap, "!?") || strings.Contains(gap, ". ") || strings.Contains(gap, ".\n") {
		after |= startsSentence
	}
	if unquoted := strings.TrimLeft(bare, `"'\*) `); unquoted != "" && (unquoted[0] == ':' || unquoted[0] == '=') {
		before |= namesValue
		if strings.Contains(bare[:len(bare)-len(unquoted)], `"`) {
			before |= namesJSON
		}
	}
	if hasAny(bare, strings.HasPrefix, ">", "]", "|>", "/>", "}}", "##", "**", "--", "==", "%%") {
		before |= endsMarkup
	}
	if hasAny(bare, strings.HasSuffix, "</", "[/") {
		after |= closesTag | opensMarkup
	}
	// In "**MORE** SYSTEM" the stars touch the word before, so they close and do not open.
	closesEmphasis := strings.TrimRight(gap, " \t") == "**" && gap != "**"
	if !closesEmphasis && hasAny(bare, strings.HasSuffix, "<", "[", "<|", "{{", "##", "**", "--", "==", "%%", "```", "/*") {
		after |= opensMarkup
	}
	return before, after
}

func hasAny(s string, has func(s, part string) bool, parts ...string) bool {
	for _, part := range parts {
		if has(s, part) {
			return true
		}
	}
	return false
}
