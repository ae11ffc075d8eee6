package screen

import "strings"

// pairedSecretAt returns the password of "login: admin / Passw0rd1" or "creds
// bob:hunter22", if token i starts it.
func (s *scanner) pairedSecretAt(c clue, i int) finding {
	if i <= c.last+1 || !s.followsOneWord(c, i) || !partsPair(s.gap(i)) {
		return finding{}
	}
	const shortestPaired = 8 // Most systems ask for as much, and product names are often shorter.
	start, _ := s.secretStart(i)
	word := s.wordFrom(start)
	m := mixOf(word)
	// The rest of a web address or a path is no password.
	if len(word) < shortestPaired || !m.isScrambled() || m.small == 0 || strings.Contains(word, "/") || ordinaryCode().MatchString(word) {
		return finding{}
	}
	if !s.endsClause(start+len(word)) && !s.isFillerAfter(i, start+len(word)) {
		return finding{} // "Login: SSO / Office365 add-on"
	}
	return finding{span{int32(start), int32(start + len(word))}, secret}
}

// followsOneWord reports whether just a user's name stands between the label, with
// its "is", "with" or colon, and token i.
func (s *scanner) followsOneWord(c clue, i int) bool {
	name := i - 1
	for name > c.last+1 && !strings.Contains(s.gap(name), " ") {
		if strings.Contains(s.gap(name), "/") {
			return false
		}
		name--
	}
	return name == c.last+1 || tieOf(s.gap(name)) != byNothing || s.follows(name, s.clues.equals.union(s.clues.holder))
}

// isFillerAfter reports a word such as "for" as the first token from i on that
// starts after a position of the text.
func (s *scanner) isFillerAfter(i, position int) bool {
	for i < len(s.tokens) && int(s.tokens[i].start) < position {
		i++
	}
	return s.is(i, s.labels.filler.union(s.clues.aside))
}

// startsPair reports whether token i starts the user's name in "admin / Passw0rd1".
func (s *scanner) startsPair(i int) bool {
	start := int(s.tokens[i].start)
	end := start + len(s.wordFrom(start))
	return strings.HasPrefix(s.text[end:], " / ")
}

// partsPair reports a gap that can stand between a user's name and a password.
func partsPair(gap string) bool {
	gap = strings.TrimRight(gap, secretSymbols)
	return gap == ":" || strings.TrimSpace(gap) == "/"
}

// wordFrom returns the word at a position of the text, as far as a secret is judged.
func (s *scanner) wordFrom(start int) string {
	return firstWord(s.text[start:min(start+longestJudged, len(s.text))])
}
