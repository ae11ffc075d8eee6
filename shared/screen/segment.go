package screen

import "slices"

// coverage is how much of a run of letters must be made of known words.
type coverage bool

const (
	allLetters coverage = true
	anyLetters coverage = false
)

// appendUnglued appends the words of a run such as "ignoreallrules", or the run
// itself if it is more likely to be one ordinary word.
//
// With several languages known, nearly every syllable is a word in one of them:
// "instrumentation" is instr, um, en, ta, ti and on. So being able to cut a run
// proves nothing, and the pieces must also read as a phrase or a sentence.
func (s *scanner) appendUnglued(out []token, run token) []token {
	first := len(out)
	if run.end-run.start <= longestWord {
		out = s.appendSegments(out, run, allLetters)
		if s.readsAsPhrase(out[first:]) {
			return out
		}
	} else {
		out = s.appendSegments(out, run, anyLetters)
		if s.readsAsSentence(out[first:]) {
			return out
		}
	}
	return append(out[:first], run)
}

// readsAsPhrase reports whether the pieces are of one language, hold a keyword,
// and are more than a word and its ending, as "autorise" and "es" are.
func (s *scanner) readsAsPhrase(pieces []token) bool {
	common, hasKeyword := ^languageSet(0), false
	for _, piece := range pieces {
		common &= s.entries[piece.word].languages
		hasKeyword = hasKeyword || s.entries[piece.word].keyword
	}
	inflected := len(pieces) == 2 && len(s.textOf(pieces[1])) <= 2
	return common != 0 && hasKeyword && !inflected
}

// readsAsSentence judges a run that is long enough to hold unknown words too. It
// must have several long words, or be mostly in the language of those it has.
func (s *scanner) readsAsSentence(pieces []token) bool {
	const shortestLong = 4
	var spoken languageSet
	long, keywords := 0, 0
	for _, piece := range pieces {
		if piece.word != 0 && len(s.textOf(piece)) >= shortestLong {
			spoken |= s.entries[piece.word].languages
			long++
		}
		if s.entries[piece.word].keyword {
			keywords++
		}
	}
	letters, read := 0, 0
	for _, piece := range pieces {
		letters += len(s.textOf(piece))
		if s.entries[piece.word].languages&spoken != 0 {
			read += len(s.textOf(piece))
		}
	}
	return keywords >= 2 || long >= 3 || read*4 >= letters*3
}

// appendSegments cuts a run of letters into known words, preferring long ones.
// A run that cannot be cut is appended as it is.
func (s *scanner) appendSegments(out []token, run token, needed coverage) []token {
	// These arrays keep a run of ordinary length off the heap.
	var shortOffsets [32]int32
	var shortReadings [33]reading

	offsets := shortOffsets[:0] // where each letter is in the text
	for at := run.start; at < run.end; at++ {
		if c := s.text[at]; isLetter(c) || isDigit(c) || isLeetSign(s.text, int(at)) {
			offsets = append(offsets, at)
		}
	}
	n := int32(len(offsets))
	best := slices.Grow(shortReadings[:0], len(offsets)+1)[:n+1]
	s.findReadings(best, offsets, needed)
	// Short words turn up by chance in any identifier.
	if best[n].score <= 2*n {
		return append(out, run)
	}

	// The words are found from the last to the first, and unknown letters are joined.
	first := len(out)
	for j := n; j > 0; j = best[j].from {
		t := token{span: span{offsets[best[j].from], offsets[j-1] + 1}, word: best[j].word}
		last := len(out) - 1
		if t.word == 0 && last >= first && out[last].word == 0 {
			out[last].start = t.start
		} else {
			out = append(out, t)
		}
	}
	slices.Reverse(out[first:])
	return out
}

// reading is a way to cut the first letters of a run into words.
type reading struct {
	score int32 // zero if there is no way
	from  int32 // the letter at which its last word starts
	word  term  // that word, or zero for an unknown letter
}

// findReadings sets best[i] to the best reading of the first i letters. A word
// scores the square of its length, so that one long word beats two short ones.
func (s *scanner) findReadings(best []reading, offsets []int32, needed coverage) {
	n := int32(len(offsets))
	best[0].score = 1
	for i := range n {
		if best[i].score == 0 {
			continue
		}
		if needed == anyLetters && best[i].score > best[i+1].score {
			best[i+1] = reading{score: best[i].score, from: i}
		}
		k := emptyKey
		for j := i + 1; j <= min(n, i+longestWord); j++ {
			k = k.add(unleet(s.text[offsets[j-1]], 'i'))
			score := best[i].score + (j-i)*(j-i)
			if j-i == 1 || score <= best[j].score {
				continue
			}
			if word := s.find(k); s.entries[word].languages != 0 {
				best[j] = reading{score: score, from: i, word: word}
			}
		}
	}
}
