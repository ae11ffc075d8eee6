package screen

import "strings"

// labelClasses are the classes of vocabulary/labels.txt.
type labelClasses struct {
	ssn, itin, taxID, card, payment, iban, bank, account, passport, nir classSet
	banking, service, item, reference, numberWord, filler, currency     classSet
	likelyBank                                                          classSet

	personal, impersonal classSet
}

func newLabelClasses(v *vocabulary) labelClasses {
	return labelClasses{
		ssn: v.class("ssn"), itin: v.class("itin"), taxID: v.class("taxid"), card: v.class("card"),
		payment: v.class("payment"), iban: v.class("iban"), bank: v.class("bank"), account: v.class("account"),
		passport: v.class("passport"), nir: v.class("nir"), banking: v.class("banking|bank|iban"),
		service: v.class("service"), item: v.class("item"), reference: v.class("reference"), numberWord: v.class("numberword"),
		filler: v.class("filler|numberword"), currency: v.class("currency"), likelyBank: v.class("likelybank"),

		personal:   v.class("ssn|itin|taxid|card|payment|iban|bank|account|passport|nir"),
		impersonal: v.class("item|reference"),
	}
}

// label is what the words around a number call it.
type label struct {
	classes  classSet
	near     bool // only words such as "number is" stand between
	numbered bool // followed by "#", "no." or the like
}

func (l label) is(class classSet) bool { return l.classes.meets(class) }

// labelReach is how many tokens away a label still counts.
const labelReach = 10

// labelBefore finds the nearest label before token i and after token floor.
// A word such as "invoice" counts only directly before the number.
func (s *scanner) labelBefore(i, floor int) label {
	l := &s.labels
	found := label{near: true, numbered: strings.Contains(s.gap(i), "#")}
	direct, named := true, false
	var weak label
	for j := i - 1; j > floor && j >= i-labelReach; j-- {
		named = named || strings.Contains(s.gap(j+1), afterName)
		classes := s.entries[s.tokens[j].word].classes
		if phrase := s.tokens[j+1].after; s.entries[phrase].classes.meets(l.personal.union(l.impersonal).union(l.filler)) {
			classes = s.entries[phrase].classes
			for j > 0 && s.tokens[j].phrase != phrase {
				j--
			}
		}
		found.classes = classes
		switch {
		case s.inMarker(j):
			return weak
		case found.is(l.impersonal) && direct:
			if s.qualifiesPersonal(j) {
				continue
			}
			if named { // The sender picks the name, so it excuses no sure number.
				return label{classes: l.reference, near: true}
			}
			return found
		case found.is(l.account) && !s.isBankAccount(j):
			if found.near {
				return label{classes: l.reference, near: true}
			}
		case found.is(l.payment):
			if weak.classes == (classSet{}) {
				weak = label{classes: classes}
			}
			direct = false
		case found.is(l.personal):
			return found
		case found.is(l.numberWord):
			found.numbered = true
		case found.is(l.filler):
			direct = false
		case j == i-1 && (s.gap(i) == "" && len(s.textOf(s.tokens[j])) <= 3 || s.codeLetters(j)): // X1234567, GB 1234567
		default:
			found.near, direct = false, false
		}
	}
	return weak
}

// qualifiesPersonal reports whether token j ends a name such as "passport serial".
func (s *scanner) qualifiesPersonal(j int) bool {
	l := &s.labels
	return s.follows(j, l.ssn.union(l.passport).union(l.nir)) && strings.Trim(s.gap(j), " _") == "" && s.is(j, l.item)
}

// labelAfter finds the label in "412550187 is my SSN" and "412550187 (SSN)",
// unless it belongs to a number of its own.
func (s *scanner) labelAfter(last int) label {
	l := &s.labels
	for j := last + 1; j < min(last+7, len(s.tokens)) && !s.inMarker(j) && !strings.ContainsAny(s.gap(j), ".;\n"); j++ {
		if s.is(j, l.personal) && !s.is(j, l.account.union(l.payment).union(l.impersonal)) {
			for k := j + 1; k < min(j+6, len(s.tokens)) && !strings.Contains(s.gap(k), ")"); k++ {
				if s.digitsAt(k) || s.inMarker(k) {
					return label{}
				}
			}
			if strings.Contains(s.gap(last+1), ",") && j+1 < len(s.tokens) && s.gap(j+1) == " " {
				break // "548120937, passport photos" starts another subject.
			}
			return label{classes: s.classesAt(j)}
		}
		if !s.is(j, l.filler) {
			break
		}
	}
	return label{}
}

// isBankAccount tells "wire it to account" from "Staples account": a bank is
// mentioned nearby, or else no supplier is and no noun qualifies the word. Before
// a banker's term such as "A/c no", an unknown noun is taken for the bank's name.
func (s *scanner) isBankAccount(j int) bool {
	for k := max(0, j-labelReach); k < min(j+labelReach, len(s.tokens)); k++ {
		if s.is(k, s.labels.banking) && !s.inMarker(k) {
			return true
		}
	}
	for k := max(0, j-4); k < j; k++ {
		if s.is(k, s.labels.service) {
			return false
		}
	}
	return j == 0 || s.gap(j) != " " || s.follows(j, s.labels.filler) || s.is(j, s.labels.likelyBank)
}

// inMarker reports whether token i is a word of a redaction marker, which must
// not label the next number.
func (s *scanner) inMarker(i int) bool {
	const mostWords = 4 // [REDACTED DATE OF BIRTH]
	for j := i; j > max(-1, i-mostWords); j-- {
		if start := s.tokens[j].start; start > 0 && strings.HasPrefix(s.text[start-1:], markerPrefix) {
			return !strings.Contains(s.text[start:s.tokens[i].start], "]")
		}
	}
	return false
}
