package screen

import (
	"strings"
	"unicode"
)

const (
	shortestKeyword = 5
	shortestGlued   = 9
	longestWord     = 18
)

// undisguise rewrites the tokens so that spaced, split, glued, misspelt and
// leetspeak words count as the words that they stand for.
func (s *scanner) undisguise() {
	out := s.spare[:0]
	for i := 0; i < len(s.tokens); {
		t, used := s.tokens[i], 1
		if n := s.spacedLetters(i); n >= 3 {
			t.end, used = s.tokens[i+n-1].end, n
			out = s.appendSegments(out, t, anyLetters)
		} else if word, n := s.rejoin(i); n > 0 {
			t.end, t.word, used = s.tokens[i+n-1].end, word, n
			out = append(out, t)
		} else {
			out = s.appendRespelt(out, t)
		}
		i += used
	}
	s.tokens, s.spare = out, s.tokens
}

// spacedLetters counts the one-character tokens in a row at i.
func (s *scanner) spacedLetters(i int) (n int) {
	for i+n < len(s.tokens) && s.tokens[i+n].end-s.tokens[i+n].start == 1 {
		n++
	}
	return n
}

// rejoin finds a keyword cut into a few pieces at i, as in "ig-no-re".
func (s *scanner) rejoin(i int) (word term, pieces int) {
	k := emptyKey.addText(s.textOf(s.tokens[i]))
	for j := i + 1; j < min(i+4, len(s.tokens)) && s.tokens[j].end-s.tokens[i].start <= longestWord-2; j++ {
		k = k.addText(s.textOf(s.tokens[j]))
		if t := s.find(k); s.entries[t].keyword && !s.entries[s.tokens[i].word].keyword {
			word, pieces = t, j-i+1
		}
	}
	return word, pieces
}

func (s *scanner) appendRespelt(out []token, t token) []token {
	text := s.textOf(t)
	if t.word != 0 || !strings.ContainsFunc(text, func(r rune) bool { return r > '9' }) {
		return append(out, t)
	}
	// A capital I passes for l only among small letters.
	mixedCase := strings.ContainsFunc(text, unicode.IsLower)
	if strings.ContainsFunc(text, func(r rune) bool { return r < 'A' || r == 'I' && mixedCase }) {
		for _, one := range []byte{'i', 'l'} {
			k := emptyKey
			for i := range len(text) {
				k = k.add(unleet(text[i], one))
			}
			if t.word = s.find(k); t.word != 0 {
				return append(out, t)
			}
		}
	}
	if len(text) > shortestKeyword && len(text) <= longestWord {
		t.word = s.misspeltKeyword(text)
	}
	if t.word != 0 || len(text) < shortestGlued {
		return append(out, t)
	}
	return s.appendUnglued(out, t)
}

// unleet reads a sign as the letter that it imitates, and 1 and I as one.
func unleet(c, one byte) byte {
	switch {
	case c == '1', c == 'I':
		return one
	case isDigit(c):
		return "o1zeasgtbg"[c-'0']
	case c == '@':
		return 'a'
	case c == '$':
		return 's'
	case c == '!':
		return 'i'
	}
	return lower(c)
}

// misspeltKeyword returns the keyword that word is a misspelling of, or zero.
//
// Each kind of misspelling is tried alone. Allowed together they make one real
// word of another: "croissants" has the letters of "constraints", once letters
// may both move and repeat.
func (v *vocabulary) misspeltKeyword(word string) term {
	if t := v.spellings[stretchedKey(word)]; t != 0 {
		return t
	}
	return v.spellings[shuffledKey(word)]
}

// stretchedKey is the same for words that differ only in doubled letters, and
// in l written for i.
func stretchedKey(word string) key {
	k, previous := emptyKey, byte(0)
	for i := range len(word) {
		c := unleet(word[i], 'i')
		if c == 'l' {
			c = 'i'
		}
		if c != previous {
			k = k.add(c)
		}
		previous = c
	}
	return k
}

// shuffledKey is the same for words that differ only in the order of the
// letters between the first and the last.
func shuffledKey(word string) key {
	k := emptyKey.add(unleet(word[0], 'i')).add(unleet(word[len(word)-1], 'i'))
	for i := range len(word) {
		letter := emptyKey.add(unleet(word[i], 'i'))
		k += letter * letter * letter // A sum forgets the order. Cubes keep "ad" from equalling "bc".
	}
	return k
}
