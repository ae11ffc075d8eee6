package screen

import "strings"

// expiryAt returns a payment card's expiry at token i.
func (s *scanner) expiryAt(c clue, i int) finding {
	afterPreposition := i == c.last+2 && s.is(i-1, s.clues.dateWord)
	if c.distant && !afterPreposition && !c.afterCard && c.tie == byNothing {
		return finding{}
	}
	last, ok := s.monthAndYearAt(i)
	if !ok || s.leadsToValue(last) || s.expiresOtherThing(c) {
		return finding{}
	}
	near := s.cardNear(c, last)
	// "PCARD EXP APRIL 2019" is a month's expenses, and "VISA EXP 12.50" an amount.
	abbreviation := s.textAt(c.last)
	mayBeExpenses := abbreviation == "EXP" && !s.isMonthAndYear(i) || strings.EqualFold(abbreviation, "exp") && s.isAmount(i)
	if near == noCard || near == cardNamed && mayBeExpenses {
		return finding{}
	}
	return s.withSecurityCode(i, last)
}

// expiresOtherThing recognises "paid by card, licence expires" and "work visa exp".
func (s *scanner) expiresOtherThing(c clue) bool {
	if c.inName {
		return true
	}
	return s.gap(c.first) == " " && s.follows(c.first, s.clues.noLabel) && !s.follows(c.first, s.labels.card)
}

// monthAndYearAt returns the last token of the 04/28, 0428 or April 2028 at token i.
func (s *scanner) monthAndYearAt(i int) (last int, ok bool) {
	d := s.dateAt(i, 2)
	switch {
	case d.parts == 2:
		return d.last, s.endsExpiry(d.last) && !s.is(d.last+1, s.labels.currency)
	case s.hasDigits(i, 4), s.hasDigits(i, 6):
		return i, isMonth(s.textAt(i)[:2]) && s.endsNumber(i)
	}
	return i, false
}

func isMonth(digits string) bool {
	return len(digits) == 1 || len(digits) == 2 && digits >= "01" && digits <= "12"
}

// bareExpiryAt returns the 04/28 that follows a card's number with no label.
func (s *scanner) bareExpiryAt(i int) finding {
	if !s.isMonthAndYear(i) || !s.endsExpiry(i+1) {
		return finding{}
	}
	return s.withSecurityCode(i, i+1)
}

// isMonthAndYear reports the form that cards print, 04/28 or 04/2028.
func (s *scanner) isMonthAndYear(i int) bool {
	if !s.digitsAt(i) || !s.digitsAt(i+1) || strings.TrimSpace(s.gap(i+1)) != "/" {
		return false
	}
	return isMonth(s.textAt(i)) && (s.hasDigits(i+1, 2) || isYear(s.textAt(i+1)))
}

// endsExpiry reports that no third part follows token i, as one does in 04/11/2026
// and in March 4, 2026.
func (s *scanner) endsExpiry(i int) bool {
	if !s.digitsAt(i + 1) {
		return true
	}
	sameSeparator := s.gap(i+1) == s.gap(i) && s.gap(i) != " "
	return !sameSeparator && !isYear(s.textAt(i+1))
}

// withSecurityCode returns an expiry, with the 123 of "04/28 123" unless that counts
// something, as in "04/28 250 flyers".
func (s *scanner) withSecurityCode(first, last int) finding {
	code := last + 1
	isCode := s.hasDigits(code, 3) && isSeparator(s.gap(code)) && s.endsNumber(code)
	if isCode && (!s.runsOn(code) || s.is(code+1, s.labels.filler)) {
		last = code
	}
	return finding{s.spanOf(first, last), card}
}

func isSeparator(gap string) bool { return len(gap) <= 3 && strings.Trim(gap, " ,;|/(-\n") == "" }

// cardEvidence is how surely a text speaks of a payment card.
type cardEvidence uint8

const (
	noCard    cardEvidence = iota
	cardNamed              // "my card"
	cardShown              // its marker, its last four digits or its security code
)

// cardNear looks for a payment card around a label whose value ends at token last.
func (s *scanner) cardNear(c clue, last int) cardEvidence {
	const before, after = 14, 8
	best := noCard
	if c.afterCard || c.is(s.clues.ofCard) || s.cardFollows(max(last, c.last)) {
		best = cardNamed
	}
	for i := max(0, c.first-before); i < min(c.last+after, len(s.tokens)); i++ {
		classes, length := s.termAt(i)
		switch {
		case i >= c.first && i <= c.last:
		case s.inMarker(i):
			if strings.HasPrefix(s.text[s.tokens[i].start-1:], cardMarker) {
				return cardShown
			}
		case classes.meets(s.clues.cardCode) && !classes.meets(s.clues.ambiguous.union(s.clues.pin)):
			return cardShown
		case classes.meets(s.labels.card) && i < c.first:
			if s.hasFourDigits(i+1, c.first) {
				return cardShown
			}
			if s.namesPaymentCard(i) {
				best = cardNamed
			}
		default:
			i += length - 1 // "gift card" and "ID card" are no payment cards.
		}
	}
	return best
}

// namesPaymentCard tells "my card" from "parking card", and "my Visa" from a
// traveller's visa.
func (s *scanner) namesPaymentCard(i int) bool {
	if s.is(i, s.clues.noLabel) {
		return i > 0 && isUpper(s.textAt(i)[0]) && s.gap(i) == " " && s.follows(i, s.clues.holder)
	}
	return !s.is(i, s.clues.ambiguous) || !s.endsName(i)
}

// cardFollows reports whether words such as "on my Visa" come after token last.
func (s *scanner) cardFollows(last int) bool {
	const reach = 5
	for i := last + 1; i <= last+reach && i < len(s.tokens); i++ {
		if strings.ContainsAny(s.gap(i), ".,;\n") || s.inMarker(i) {
			return false
		}
		if classes, _ := s.termAt(i); classes.meets(s.labels.card) {
			return s.namesPaymentCard(i)
		}
		if !s.is(i, s.clues.aside.union(s.clues.holder)) {
			return false
		}
	}
	return false
}

// hasFourDigits looks from token first up to token end for the 4242 of "ending 4242".
func (s *scanner) hasFourDigits(first, end int) bool {
	for i := first; i < end; i++ {
		if s.hasDigits(i, 4) && !isRecentYear(s.textAt(i)) {
			return true
		}
	}
	return false
}

// followsCardMarker reports whether token i comes directly after a redacted card.
func (s *scanner) followsCardMarker(i int) bool {
	gap, closes := strings.CutPrefix(s.gap(i), "]")
	return closes && i > 0 && isSeparator(gap) && strings.HasSuffix(s.text[:s.tokens[i-1].end+1], cardMarker)
}
