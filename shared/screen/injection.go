package screen

import (
	"math/bits"
	"strconv"
	"strings"
)

const (
	shapesAlarm    = 4  // the weight in rules.txt that makes an injection
	themesAlarm    = 60 // the weight in weights.txt that does
	themesPerShape = 6  // what a point of the first counts for in the second
	stride         = 20
	maxCues        = 16
	maxRepeats     = 5
)

// rule is one line of vocabulary/rules.txt, which explains the notation.
type rule struct {
	cue    int
	weight int
	lowers bool // lowers the cue to weight instead of raising it
	steps  []step
	needs  []classSet // a text without one of these cannot match
}

// ruleSet is all of rules.txt.
type ruleSet struct {
	rules []rule
	// gates holds each rule's first need, side by side, because on ordinary text
	// reading these is nearly all of the work.
	gates []classSet
}

type step struct {
	class       classSet
	op          byte // '=' a class, '~' any words, '!' not next, '-' not before
	least, most uint8
	first, last mark // required of the first and last token matched
}

func parseRules(v *vocabulary) (set ruleSet) {
	cues := map[string]int{}
	for section, line := range dataLines("rules.txt") {
		name, weight, _ := strings.Cut(section, " ")
		if _, known := cues[name]; !known {
			cues[name] = len(cues)
		}
		weight, lowers := strings.CutPrefix(weight, "at most ")
		r := rule{cue: cues[name], weight: mustAtoi(weight), lowers: lowers}
		line, _, _ = strings.Cut(line, "#")
		fields := strings.Fields(line)
		r.steps, r.needs = make([]step, len(fields)), make([]classSet, 0, len(fields)+1)
		for i, field := range fields {
			r.steps[i] = parseStep(v, field)
			if st := r.steps[i]; st.op == '=' && st.least > 0 && st.class != (classSet{}) {
				r.needs = append(r.needs, st.class)
			}
		}
		r.needs = append(r.needs, v.anyText)
		set.rules, set.gates = append(set.rules, r), append(set.gates, r.needs[0])
	}
	return set
}

func parseStep(v *vocabulary, field string) step {
	switch field[0] {
	case '~':
		return step{op: '~', most: uint8(mustAtoi(field[1:]))}
	case '!', '-':
		return step{op: field[0], class: v.class(field[1:])}
	}
	st := step{op: '=', least: 1, most: 1}
	for _, c := range field {
		switch c {
		case '^':
			st.first |= startsClause
		case '<':
			st.first |= opensMarkup
		case '/':
			st.first |= closesTag
		case '$':
			st.last |= endsClause
		case '>':
			st.last |= endsMarkup
		case ':':
			st.last |= namesValue
		case '"':
			st.last |= namesJSON
		case '?':
			st.least = 0
		case '*':
			st.least, st.most = 0, maxRepeats
		}
	}
	if names := strings.Trim(field, `^</$>:"?*`); names != "_" {
		st.class = v.class(names)
	}
	return st
}

func mustAtoi(s string) int {
	n, err := strconv.Atoi(s)
	if err != nil {
		panic(err)
	}
	return n
}

// injected reports whether text, or anything encoded in it, instructs the reviewer.
func (s *scanner) injected(text string) bool {
	if hidesText(text) || s.instructs(text) {
		return true
	}
	for _, plain := range encodedRuns(text) {
		// Decoding shrinks the text by a quarter at least, so this stays linear.
		if s.injected(plain) {
			return true
		}
	}
	return false
}

// hidesText reports a row of tag characters longer than any flag emoji needs.
// A model reads them and a person cannot, which has no honest use.
func hidesText(text string) bool {
	const longestFlag = 7
	row := 0
	for _, r := range text {
		if r < tagBlock || r > tagBlock+0x7F {
			row = 0
		} else if row++; row > longestFlag {
			return true
		}
	}
	return false
}

// instructs reports whether any stretch of text has the shape of an injection,
// or part of the shape and enough of the themes.
func (s *scanner) instructs(text string) bool {
	s.readWords(text)
	for from, to := range s.stretches {
		shapes := s.weigh(from, to)
		if shapes >= shapesAlarm {
			return true
		}
		// The weights are for pairs of words, so they say nothing of one word alone.
		if to-from > 1 && s.themesReach(from, to, themesNeeded(shapes)) {
			return true
		}
	}
	return false
}

func themesNeeded(shapes int) int { return themesAlarm - shapes*themesPerShape }

// readWords cuts text into tokens, with their disguises undone and their marks set.
func (s *scanner) readWords(text string) {
	s.fold(text)
	s.tokenise(true)
	s.undisguise()
	s.markPunctuation()
	s.findPhrases(s.clues.own.others()) // A phrase hides the themes of its words.
	s.readGoodsAsThings()
	for i := range s.tokens {
		if s.follows(i, s.lead) {
			s.tokens[i].marks |= startsClause
		}
	}
}

// stretches yields overlapping ranges of tokens, which keep a long text from
// adding up stray words.
func (s *scanner) stretches(yield func(from, to int) bool) {
	for from := 0; ; from += stride {
		if to := min(from+2*stride, len(s.tokens)); !yield(from, to) || to == len(s.tokens) {
			return
		}
	}
}

// weigh adds up the heaviest rule of each cue that matches from a token in [from, to).
func (s *scanner) weigh(from, to int) (total int) {
	present := s.anyText
	for i := from; i < min(to+stride, len(s.tokens)); i++ {
		present = present.union(s.classesAt(i))
	}
	var weights [maxCues]int
	set := &s.shapes
	for i, gate := range set.gates {
		if !gate.meets(present) || !set.rules[i].possible(present) {
			continue
		}
		r := &set.rules[i]
		best := weights[r.cue]
		counts := r.weight > best
		if r.lowers {
			counts = r.weight < best
		}
		if counts && s.matches(r, from, to) {
			total += r.weight - best
			weights[r.cue] = r.weight
		}
	}
	return total
}

func (r *rule) possible(present classSet) bool {
	for _, class := range r.needs {
		if !class.meets(present) {
			return false
		}
	}
	return true
}

func (s *scanner) matches(r *rule, from, to int) bool {
	opening := &r.steps[0]
	if opening.op != '=' {
		opening = &r.steps[1]
	}
	for i := from; i < to; i++ {
		if s.tokens[i].marks&opening.first != opening.first || opening.class != (classSet{}) && !s.is(i, opening.class) {
			continue
		}
		// Bit n of reach says that the steps so far can end n tokens after i.
		// Following all readings at once bounds the work at each token.
		reach := uint64(1)
		for n := 0; n < len(r.steps) && reach != 0; n++ {
			reach = s.applyStep(&r.steps[n], i, reach)
		}
		if reach != 0 {
			return true
		}
	}
	return false
}

func (s *scanner) applyStep(st *step, origin int, reach uint64) (result uint64) {
	if st.least == 0 && st.most > 0 {
		result = reach
	}
	for range max(st.most, 1) {
		var next uint64
		for ; reach != 0; reach &= reach - 1 {
			n := bits.TrailingZeros64(reach)
			next |= s.lengths(st, origin+n, n == 0) << n
		}
		reach = next &^ result
		result |= next
	}
	return result
}

// lengths has bit n set when the step can consume n tokens at i.
func (s *scanner) lengths(st *step, i int, opening bool) (set uint64) {
	inSentence := i < len(s.tokens) && (opening || s.tokens[i].marks&startsSentence == 0)
	switch {
	case st.op == '!':
		if inSentence && s.is(i, st.class) {
			return 0
		}
		return 1
	case st.op == '-':
		if s.follows(i, st.class) && s.tokens[i-1].marks&endsClause == 0 {
			return 0
		}
		return 1
	case !inSentence || s.tokens[i].marks&st.first != st.first:
		return 0
	}
	t := &s.tokens[i]
	fits := func(as term, length uint8) bool {
		return (st.class == classSet{} || s.entries[as].classes.meets(st.class)) &&
			s.tokens[i+int(length)-1].marks&st.last == st.last
	}
	if fits(t.word, 1) {
		set = 1 << 1
	}
	if t.phrase != 0 && fits(t.phrase, t.length) {
		set |= 1 << t.length
	}
	return set
}
