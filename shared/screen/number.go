package screen

import (
	"slices"
	"strings"
)

// number is a personal number found among the tokens.
type number struct {
	span
	kind kind
	last int // its last token
	size int // its letters and digits
}

// longestNumber is the length of the longest IBAN.
const longestNumber = 34

// run is a row of digit groups, such as 412-55-0187, that may be one number.
type run struct {
	first, last int
	digits      []byte
	groups      []byte // the length of each
}

func (r run) shaped(groups ...byte) bool { return slices.Equal(r.groups, groups) }

func (s *scanner) digitsAt(i int) bool {
	return i >= 0 && i < len(s.tokens) && isDigit(s.text[s.tokens[i].start])
}

// joined reports whether tokens i-1 and i are close enough to be one number.
func (s *scanner) joined(i int) bool {
	if i <= 0 || i >= len(s.tokens) {
		return false
	}
	gap := s.gap(i)
	return gap == " " || len(gap) <= 6 && len(strings.TrimSpace(gap)) <= 2 && !strings.ContainsAny(gap, `$"[]`) && gap != afterName
}

// bound reports whether tokens i-1 and i are digits of one written reference,
// as in 702-0329881, so that no number starts or ends between them.
func (s *scanner) bound(i int) bool {
	return s.digitsAt(i-1) && s.digitsAt(i) && (s.gap(i) == "-" || s.gap(i) == ".")
}

func (s *scanner) found(k kind, first, last, size int) number {
	return number{span{s.tokens[first].start, s.tokens[last].end}, k, last, size}
}

// numberAt returns the personal number, if any, whose digits start at token i.
// Sure signs go first: a checksum, then a label, then shape alone.
func (s *scanner) numberAt(i int, previous number) number {
	if !s.digitsAt(i) || s.inHash(s.tokens[i].span) {
		return number{}
	}
	floor := -1
	if previous.kind != none {
		floor = previous.last
	}
	before := s.labelBefore(i, floor)
	if n := s.ibanAt(i, floor, before); n.kind != none {
		return n
	}
	shaped, sure := s.shapedAt(i, before)
	if sure {
		return shaped
	}
	if n := s.labelledAt(i, floor, before); n.kind != none && (n.kind != shaped.kind || n.last >= shaped.last) {
		return n
	}
	if shaped.kind != none || before.is(s.labels.impersonal) || s.bound(i) {
		return shaped
	}
	// "SSNs 412550187 and 412550188": a list goes on with numbers of the same size.
	if gap := i - previous.last; previous.kind != none && gap <= 3 && (gap == 1 || s.is(i-1, s.labels.filler) || s.gap(i) == "") {
		if n := s.codeAt(i, floor, previous.kind, sizes{previous.size, previous.size, previous.size}); n.kind != none {
			return n
		}
	}
	if last := s.lastGroup(i); last >= 0 {
		return s.labelledAt(i, floor, s.labelAfter(last))
	}
	return number{}
}

// lastGroup returns the last token of the number at i, or -1 if it is too long.
func (s *scanner) lastGroup(i int) int {
	for j := i; j < i+longestNumber; j++ {
		if !s.joined(j+1) || !s.digitsAt(j+1) && (s.gap(j+1) != "" || !s.digitsAt(j+2)) {
			return j
		}
	}
	return -1
}

// shapedAt finds the longest run at i with the shape or checksum of a kind. It
// is sure when no label could make it another kind or a longer number.
func (s *scanner) shapedAt(i int, before label) (best number, sure bool) {
	var digits, groups [19]byte
	r := run{first: i, digits: digits[:0], groups: groups[:0]}
	for r.last = i; r.last == i || s.joined(r.last); r.last++ {
		group := s.textOf(s.tokens[r.last])
		corsica := len(r.digits) == 6 && (group == "A" || group == "B") && s.gap(r.last) == ""
		if !s.digitsAt(r.last) && !corsica || len(r.digits)+len(group) > len(digits) {
			break
		}
		if r.digits = append(r.digits, group...); corsica {
			r.groups[len(r.groups)-1]++
		} else {
			r.groups = append(r.groups, byte(len(group)))
		}
		if k, certain := s.judge(r, before); k != none && (certain || !sure || k == best.kind) {
			best, sure = s.found(k, i, r.last, len(r.digits)), certain || sure
		}
	}
	return best, sure
}

func (s *scanner) judge(r run, before label) (k kind, sure bool) {
	switch {
	case r.shaped(3, 2, 4):
		return s.judgeSSN(r, before)
	case len(r.digits) < 13 || strings.HasSuffix(s.gap(r.first), "+"):
		return none, false
	case s.isNIR(r, before):
		return nir, !before.is(s.labels.card.union(s.labels.bank).union(s.labels.account))
	case slices.Max(r.digits) <= '9':
		return s.judgeCard(r, before)
	}
	return none, false
}

func (s *scanner) judgeSSN(r run, before label) (k kind, sure bool) {
	l := &s.labels
	separator := strings.TrimSpace(s.gap(r.last))
	continues := func(i int) bool { return s.bound(i) && s.gap(i) == separator }
	switch {
	case continues(r.first) || continues(r.last+1) || before.is(l.item) || before.is(l.reference) && s.hasSuffixLetter(r.last):
		return none, false
	case separator == "-" && !before.is(l.bank.union(l.account)):
		return s.taxKind(r.digits, before), true
	case before.is(l.reference) || s.looksCounted(r.first, r.last) || strings.HasSuffix(s.gap(r.first), "+"):
		return none, false
	}
	return s.taxKind(r.digits, before), false
}

// hasSuffixLetter recognises the end of a code such as 204-11-3307-B.
func (s *scanner) hasSuffixLetter(last int) bool {
	return last+1 < len(s.tokens) && s.gap(last+1) == "-" && len(s.textOf(s.tokens[last+1])) == 1
}

// taxKind tells an ITIN from an SSN by its label, or else by its digits. The
// ITIN groups 50 to 65 and 99 are left out: made-up SSNs favour them.
func (s *scanner) taxKind(digits []byte, named label) kind {
	if named.is(s.labels.itin) {
		return itin
	}
	if len(digits) == 9 && digits[0] == '9' && !named.is(s.labels.ssn) {
		if group := string(digits[3:5]); group >= "70" && group <= "98" && group != "89" && group != "93" {
			return itin
		}
	}
	return ssn
}

func (s *scanner) judgeCard(r run, before label) (k kind, sure bool) {
	l := &s.labels
	solid, checks := len(r.groups) == 1, passesLuhn(r.digits)
	printed := r.shaped(4, 4, 4, 4) || r.shaped(4, 6, 5) || r.shaped(4, 6, 4)
	inFours := !slices.ContainsFunc(r.groups[:len(r.groups)-1], func(n byte) bool { return n != 4 }) && (solid || r.groups[len(r.groups)-1] <= 5)
	alone := !s.continuesRun(r.first, r) && !s.continuesRun(r.last+1, r)

	if solid && isProductCode(r.digits, before.is(l.reference)) && !before.is(l.card.union(l.payment)) || s.isFraction(r) {
		return none, false
	}
	// Mixed separators make a time, a position or a list, as in 40:37.226156789.
	regrouped := alone && s.evenlySeparated(r) && !s.looksCounted(r.first, r.last)
	if checks && isMajorCard(r.digits) && (printed || inFours || regrouped) {
		// Cards from 2 are rare, and receipts from 2 that pass Luhn are not.
		cardLike := printed && r.digits[0] != '2' && !s.looksConsecutive(r.first, r.last) || solid && !before.numbered
		if before.is(l.item) || before.is(l.reference) && !cardLike || s.withinItem(r) {
			return none, false
		}
		calledAccount := before.near && before.is(l.bank.union(l.account).union(l.iban))
		return card, alone && !calledAccount
	}
	if before.is(l.impersonal) || !alone || s.withinIdentifier(s.tokens[r.first].start, s.tokens[r.last].end) || s.looksCounted(r.first, r.last) && !before.is(l.card) {
		return none, false
	}
	calledCard := before.is(l.payment.union(l.card))
	switch {
	case printed && s.evenlySeparated(r) && (calledCard || startsLikeCard(r.digits) || checks && mayBeIssued(r.digits)),
		checks && inFours && (calledCard || mayBeCard(r.digits)),
		solid && len(r.digits) == 16 && (isMajorCard(r.digits) || before.is(l.payment)):
		return card, false
	}
	return none, false
}

// isFraction recognises 43.33333333333333, and the digits of 0.4333333333333333.
func (s *scanner) isFraction(r run) bool {
	return len(r.groups) <= 2 && s.gap(r.last) == "." && s.digitsAt(r.last-1) && r.groups[len(r.groups)-1] > 8 &&
		(r.first < r.last || len(r.digits) < 15 || s.textOf(s.tokens[r.last-1]) == "0")
}

// withinItem reports whether r is the later groups of a long tracking or serial number.
func (s *scanner) withinItem(r run) bool {
	for i := r.first; i > r.first-4 && len(r.groups) > 1 && s.continuesRun(r.first, r) && s.digitsAt(i-1); i-- {
		if !s.digitsAt(i - 2) {
			return s.labelBefore(i-1, -1).is(s.labels.item)
		}
	}
	return false
}

// continuesRun reports whether the number goes on across the gap before token i,
// which is at one end of r. A short group after spaces is an expiry date.
func (s *scanner) continuesRun(i int, r run) bool {
	if !s.digitsAt(i-1) || !s.digitsAt(i) {
		return false
	}
	if len(r.groups) == 1 {
		return s.bound(i)
	}
	if i > r.last && s.gap(i) == "/" && s.gap(r.last) != "/" && r.groups[len(r.groups)-1] <= 2 {
		return true // The last group is the month of 12/27.
	}
	outside := s.tokens[i]
	if i == r.first {
		outside = s.tokens[i-1]
	}
	return s.gap(i) == s.gap(r.last) && (s.bound(i) || outside.end-outside.start == int32(r.groups[0]) && !s.startsDate(i))
}

func (s *scanner) evenlySeparated(r run) bool {
	for i := r.first + 1; i <= r.last; i++ {
		if gap := s.gap(i); strings.Trim(gap, " \t\n-") != "" && (len(gap) > 1 || gap != s.gap(r.last)) {
			return false
		}
	}
	return true
}

// looksCounted reports a list of quantities or years, such as "500 20 1000".
func (s *scanner) looksCounted(first, last int) bool {
	groups, round, years := last-first+1, 0, 0
	for i := first; i <= last; i++ {
		group := s.textOf(s.tokens[i])
		if group[len(group)-1] == '0' && (group[0] != '0' || group == "000") {
			round++
		}
		if isYear(group) {
			years++
		}
	}
	listed := groups > 1 && s.gap(last) != "-"
	return listed && round*2 > groups || years == groups || listed && s.looksConsecutive(first, last)
}

// looksConsecutive reports four or more rising numbers of one size that lie close
// together, as rooms and readings do. A card's groups do so once in 6,000.
func (s *scanner) looksConsecutive(first, last int) bool {
	const size, spread = 4, 1000
	for i := first; i <= last; i++ {
		group := s.textOf(s.tokens[i])
		if !s.digitsAt(i) || len(group) != size || i > first && group <= s.textOf(s.tokens[i-1]) {
			return false
		}
	}
	return last-first >= 3 && mustAtoi(s.textOf(s.tokens[last]))-mustAtoi(s.textOf(s.tokens[first])) < spread
}

func isYear(group string) bool { return len(group) == 4 && group >= "1900" && group < "2100" }

func (s *scanner) isNIR(r run, before label) bool {
	if r.digits[0] != '1' && r.digits[0] != '2' || before.is(s.labels.impersonal) || s.bound(r.first) || s.bound(r.last+1) {
		return false
	}
	printed := r.shaped(1, 2, 2, 2, 3, 3) || r.shaped(1, 2, 2, 2, 3, 3, 2)
	regular := printed || len(r.groups) <= 2 || s.evenlySeparated(r)
	return printed && !s.looksCounted(r.first, r.last) || regular && len(r.digits) == 15 && passesNIRKey(r.digits)
}
