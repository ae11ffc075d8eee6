package screen

import "strings"

// expiryAt returns a card's expiry at token i. "Card exp April 2026" may be a month's
// expenses, so without the card's digits nearby only the form 04/28 counts.
func (s *scanner) expiryAt(c clue, i int) finding {
	if c.distant && (i != c.last+2 || !s.is(i-1, s.clues.dateWord)) {
		return finding{}
	}
	if s.gap(c.first) == " " && s.follows(c.first, s.clues.noLabel) && !s.follows(c.first, s.labels.card) {
		return finding{} // "Paid by card, licence expires 04/28"
	}
	d := s.dateAt(i, 2)
	if text := s.textAt(i); d.parts < 2 && s.digitsAt(i) && len(text) == 4 && text < "1300" {
		d = date{span: s.tokens[i].span, last: i, parts: 2}
	}
	if d.parts < 2 || !s.endsExpiry(d.last) || s.isAmount(i) {
		return finding{}
	}
	if near := s.cardNear(c); near == noCard || near == cardNamed && !s.isMonthAndYear(i) {
		return finding{}
	}
	return s.withSecurityCode(i, d.last)
}

// bareExpiryAt returns the 04/28 that follows a card's number with no label.
func (s *scanner) bareExpiryAt(i int) finding {
	if !s.isMonthAndYear(i) || !s.endsExpiry(i+1) {
		return finding{}
	}
	return s.withSecurityCode(i, i+1)
}

func (s *scanner) isMonthAndYear(i int) bool {
	if !s.digitsAt(i) || !s.digitsAt(i+1) || strings.TrimSpace(s.gap(i+1)) != "/" {
		return false
	}
	month, year := s.textAt(i), s.textAt(i+1)
	return (len(month) == 1 || len(month) == 2 && month <= "12") && (len(year) == 2 || isYear(year))
}

// endsExpiry reports that no third part follows token i, as one does in 04/11/2026.
func (s *scanner) endsExpiry(i int) bool {
	return !s.digitsAt(i+1) || s.gap(i+1) != s.gap(i) || s.gap(i+1) == " "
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

// cardNear looks for a payment card around a label.
func (s *scanner) cardNear(c clue) cardEvidence {
	const before, after = 14, 8
	best := noCard
	for i := max(0, c.first-before); i < min(c.last+after, len(s.tokens)); i++ {
		classes, length := s.termAt(i)
		ambiguous := classes.meets(s.clues.ambiguous)
		switch {
		case i >= c.first && i <= c.last:
		case s.inMarker(i):
			if strings.HasPrefix(s.text[s.tokens[i].start-1:], cardMarker) {
				return cardShown
			}
		case classes.meets(s.clues.cardCode) && !ambiguous && !classes.meets(s.clues.pin):
			return cardShown
		case classes.meets(s.labels.card) && i < c.first:
			if s.hasFourDigits(i+1, c.first) {
				return cardShown
			}
			if !classes.meets(s.clues.noLabel) && (!ambiguous || !s.endsName(i)) {
				best = cardNamed
			}
		default:
			i += length - 1 // "gift card" and "ID card" are no payment cards.
		}
	}
	return best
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
