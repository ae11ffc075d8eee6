package screen

import "strings"

// shortCodeAt returns the PIN or the card's security code at token i.
func (s *scanner) shortCodeAt(c clue, i int) finding {
	const longestSolid, longestCode = 8, 12
	if !s.digitsAt(i) || len(s.textAt(i)) > longestSolid || strings.Contains(s.gap(i), "$") {
		return finding{}
	}
	groupSize := len(s.textAt(i))
	last, digits := i, groupSize
	// A code is often read out in groups of one size: 482 913, or 4 8 2 1.
	for digits+groupSize <= longestCode && s.continuesCode(last+1, groupSize) {
		last++
		digits += groupSize
	}
	mayBeYear := c.tie == byNothing && last == i && isRecentYear(s.textAt(i))
	if mayBeYear || !s.endsNumber(last) {
		return finding{}
	}
	at := s.spanOf(i, last)
	switch {
	case (digits == 3 || digits == 4) && s.namesCardCode(c, last, digits):
		return finding{at, card}
	case digits >= 4 && s.namesPIN(c, i, last):
		return finding{at, secret}
	}
	return finding{}
}

// letteredCodeAt returns a code such as the 4589B of "door code 4589B". After "PIN"
// or "security code" that would more likely be a part or a standard.
func (s *scanner) letteredCodeAt(c clue, i int) finding {
	if !c.is(s.clues.pin) || c.is(s.clues.ambiguous.union(s.clues.cardCode)) || s.glued(i) || s.isMeasure(i) {
		return finding{}
	}
	g := s.groupAt(i)
	if g.size < 4 || g.size > 8 || g.digits < 2 || g.digits == g.size || !s.endsNumber(g.last) {
		return finding{}
	}
	return finding{s.spanOf(i, g.last), secret}
}

// namesCardCode asks for a card nearby where the label could mean something else,
// as "security code" can before four digits.
func (s *scanner) namesCardCode(c clue, last, digits int) bool {
	if !c.is(s.clues.cardCode) {
		return false
	}
	inDoubt := c.is(s.clues.ambiguous) || digits == 4 && c.is(s.clues.pin)
	return !inDoubt || s.cardNear(c, last) != noCard
}

// namesPIN reports whether the label makes a secret of the digits in tokens first to last.
func (s *scanner) namesPIN(c clue, first, last int) bool {
	ambiguous := c.is(s.clues.ambiguous)
	goesOn := last+1 < len(s.tokens)
	switch {
	case c.inName && c.tie < byVerb:
		return false // "hinge pin 1234"
	case ambiguous && (s.gap(first) == "-" || s.glued(first)):
		return false // PIN-4030 is a product's reference.
	case goesOn && strings.Contains(s.gap(first), afterName):
		return false // The category "Pin" says nothing of "1000 lapel pins".
	case c.tie == byNothing && !s.follows(c.first, s.clues.holder) && s.goodsFollow(last):
		return false // "PIN 3310 CLEVIS", "OTP 2000 ADAPTER"
	}
	return c.is(s.clues.pin) || c.is(s.clues.password) && (!ambiguous || c.tie != byNothing)
}

// goodsFollow reports whether the name of a part goes on after token last.
func (s *scanner) goodsFollow(last int) bool {
	if !s.runsOn(last) {
		return false
	}
	next := last + 1
	if s.isNameInCapitals(next) || s.is(next, s.clues.hardware) {
		return true
	}
	return s.runsOn(next) && !s.is(next, s.clues.aside) && s.is(next+1, s.clues.hardware)
}

// isNameInCapitals reports a word in capitals that the vocabulary does not know.
func (s *scanner) isNameInCapitals(i int) bool {
	return isUpper(s.textAt(i)[0]) && s.inCapitals(i) && !s.isKnown(i)
}

// isKnown reports whether token i is in a language's file, or in any class.
func (s *scanner) isKnown(i int) bool {
	return s.entries[s.tokens[i].word].languages != 0 || s.classesAt(i) != classSet{}
}

// continuesCode reports whether token i is another group of so many digits.
func (s *scanner) continuesCode(i, size int) bool {
	if !s.hasDigits(i, size) || s.gap(i) != " " && s.gap(i) != "-" {
		return false
	}
	return !isRecentYear(s.textAt(i)) && !s.isAmount(i)
}

// endsNumber reports whether the digits at token i are not the start of
// something longer: a reference, a date, an amount or a size.
func (s *scanner) endsNumber(i int) bool {
	if i+1 == len(s.tokens) {
		return true
	}
	gap := s.gap(i + 1)
	switch {
	case s.glued(i + 1):
		return false
	case len(gap) == 1 && strings.Contains("-./_,:", gap) && s.digitsAt(i+1), gap == "-":
		return false
	}
	return gap != " " || !s.is(i+1, s.clues.unit) || s.is(i+1, s.clues.label)
}

// isRecentYear covers the years that expenses speak of.
func isRecentYear(digits string) bool { return isYear(digits) && digits >= "2010" && digits < "2040" }
