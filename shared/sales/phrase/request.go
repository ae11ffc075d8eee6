package phrase

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxClause bounds the tokens between two stops, and so the work on each.
const maxClause = 60

// Line is an item as it was named, and how many are wanted.
type Line struct {
	// Item is a reference, a label or both. It is empty in a bare quantity.
	Item string
	// Quantity is 0 if none was given.
	Quantity int64
}

// Request is a sentence that asks for items.
type Request struct {
	Lines    []Line
	Customer string
	// Restated is true if a line starts afresh instead of going on with a list, as
	// in "pour 500 VIS-M6 et pour 1000 VIS-M6". An item that is then named twice may
	// be compared, corrected or repeated, so its quantities cannot be added up.
	Restated bool
}

// Request reads a sentence made of courtesies, a customer's name and lines such
// as "500 VIS-M6", "500 x VIS-M6" or "VIS-M6 : 500". It returns false unless
// every token is accounted for. The words of an Item still have to be found in
// the catalogue.
func (s Sentence) Request() (Request, bool) {
	if request, ok := s.request(); ok {
		return request, true
	}
	return s.respelled().request()
}

func (s Sentence) request() (Request, bool) {
	tokens, customer, ok := s.withoutNumbering().withoutCustomer()
	if !ok {
		return Request{}, false
	}
	var (
		lines     []Line
		bulleted  bool // the first line is a point of a list
		restated  bool
		inStock   bool // a line says what the seller has
		vague     bool // a clause has neither a code nor a quantity
		signedOff bool
	)
	for _, clause := range clauses(tokens) {
		broken, clause := clause.broken, clause.tokens
		if s.isAddressee(clause, signedOff) || signedOff && s.isContact(clause) {
			continue
		}
		signedOff = signedOff || signOffs.Ends(clause)
		bullet := bullets.Match(clause) > 0 && s.startsPoint(clause[0])
		if bullet {
			clause = clause[1:]
		}
		lead, body := trimFiller(clause)
		if len(quantityWords.Skip(body)) == 0 { // It may be the heading of a column.
			continue
		}
		read, ok := s.lines(lead, body)
		if !ok || len(clause) > maxClause || s.saysBuyerHas(lead) {
			return Request{}, false
		}
		if len(lines) == 0 {
			bulleted = bullet
		} else if last := &lines[len(lines)-1]; read[0].Item == "" && last.Quantity == 0 {
			if !s.isInFigures(body) {
				return Request{}, false
			}
			last.Quantity, vague = read[0].Quantity, false
			continue
		} else if broken || len(additions.Skip(lead)) > 0 || bullet && !bulleted {
			restated = true
		}
		if vague || inStock && len(additions.Skip(lead)) > 0 {
			return Request{}, false
		}
		inStock = inStock || sellerHas.In(lead)
		vague = read[0].Quantity == 0 && !slices.ContainsFunc(body, func(t Token) bool { return t.Kind == Code })
		lines = append(lines, read...)
	}
	if len(lines) > 1 && (vague || slices.ContainsFunc(lines, func(l Line) bool { return l.Item == "" })) {
		return Request{}, false
	}
	return Request{Lines: lines, Customer: customer, Restated: restated}, len(lines) > 0
}

// saysBuyerHas reports whether the words before a line end as in "on a 500 VIS-M6".
func (s Sentence) saysBuyerHas(lead []Token) bool {
	return s.Language != English && len(lead) > 0 && lead[len(lead)-1].Text == "a"
}

// startsPoint tells the dash of a list from a minus sign.
func (s Sentence) startsPoint(bullet Token) bool {
	next, _ := utf8.DecodeRuneInString(s.Raw[bullet.End:])
	return unicode.IsSpace(next) || bullet.Text != "-"
}

type clause struct {
	tokens []Token
	// broken is true after a full stop, a question mark or their like, on the same line.
	broken bool
}

// clauses cuts at stops and at "and". "plus" joins only an item to a quantity.
func clauses(tokens []Token) []clause {
	var clauses []clause
	start, named, broken := 0, false, false
	for i := 0; i < len(tokens); i++ {
		token, length := tokens[i], joiners.Match(tokens[i:])
		if token.Kind == Stop || token.Text == "plus" && named && i+1 < len(tokens) && tokens[i+1].Kind == Number {
			length = 1
		}
		named = named || token.Kind == Code
		if length > 0 {
			clauses = append(clauses, clause{tokens[start:i], broken})
			start, i = i+length, i+length-1
			broken = token.Kind == Stop && !strings.Contains("\n,;", token.Text)
		}
	}
	return append(clauses, clause{tokens[start:], broken})
}

// trimFiller returns the filler that starts a clause, and what stands between
// it and the filler that ends the clause.
func trimFiller(clause []Token) (lead, body []Token) {
	body = filler.Skip(clause)
	lead = clause[:len(clause)-len(body)]
	for end := 1; end < min(len(body), maxClause); end++ {
		// A letter by itself is the item's, as in "gants L".
		isLetter := len(body[end].Text) == 1 && body[end].Kind == Word && filler.Match(body[end:]) == 1
		if !isLetter && len(filler.Skip(body[end:])) == 0 {
			return lead, body[:end]
		}
	}
	return lead, body
}

// lines reads one clause.
func (s Sentence) lines(lead, body []Token) ([]Line, bool) {
	if pairs, ok := s.pairs(body); ok {
		return pairs, true
	}
	if rest := quantityWords.Skip(body); len(rest) > 0 && rest[0].Kind == Number {
		item := Units.Skip(rest[1:])
		if len(item) == 0 {
			// In "le 15" and "prix : 5" the number counts nothing.
			counts := len(rest) < len(body) || len(padding.Skip(lead)) == 0 || wanting.Match(lead[len(lead)-1:]) > 0
			return []Line{{Quantity: rest[0].Value}}, rest[0].Value > 0 && counts
		}
		for len(item) > 1 && Units.Ends(item) {
			item = item[:len(item)-1]
		}
		return []Line{{s.Quote(item), rest[0].Value}}, rest[0].Value > 0 && isItem(item)
	}
	for at := 1; at < len(body); at++ {
		item, rest := body[:at], quantityWords.Skip(body[at:])
		// After a label, as in "vis M6 x 20", a number is a size unless it is announced.
		if announced := len(rest) < len(body)-at; !announced && !isNamed(item) {
			continue
		}
		rest = times.Skip(rest)
		if len(rest) > 0 && rest[0].Kind == Number && len(Units.Skip(rest[1:])) == 0 {
			return []Line{{s.Quote(item), rest[0].Value}}, rest[0].Value > 0 && isItem(item) && s.isInFigures(body[at:])
		}
	}
	line := Line{Item: s.Quote(body)}
	if len(lead) > 0 && (lead[len(lead)-1].Text == "un" || lead[len(lead)-1].Text == "une") {
		line.Quantity = 1
	}
	return []Line{line}, isItem(body)
}

// pairs reads "500 VIS-M6 300 ECR-M6", where nothing stands between the lines.
func (s Sentence) pairs(body []Token) (lines []Line, ok bool) {
	for pair := range slices.Chunk(body, 2) {
		if len(pair) < 2 || pair[0].Value == 0 || !pair[1].Compound() {
			return nil, false
		}
		lines = append(lines, Line{s.Quote(pair[1:]), pair[0].Value})
	}
	return lines, true
}

// isInFigures reports whether the quantity that follows an item is in figures,
// or is announced as one. The "neuf" of "PERC-18V neuf" is neither.
func (s Sentence) isInFigures(quantity []Token) bool {
	return len(quantity) > 1 || isDigit(rune(s.Raw[quantity[0].Start]))
}

func isNamed(item []Token) bool {
	return len(item) == 1 && item[0].Kind == Code || slices.ContainsFunc(item, Token.Compound)
}

// isItem reports whether tokens can name one item and say nothing else. A
// number in them must be able to belong to a label.
func isItem(tokens []Token) bool {
	compounds, numbers := 0, 0
	for _, token := range tokens {
		switch {
		case token.Kind == Symbol && token.Text != "x":
			return false
		case token.Kind == Number || strings.Trim(token.Text, "0123456789") == "":
			numbers++
		case token.Compound():
			compounds++
		}
	}
	if len(tokens) > 1 && tokens[0].Kind == Number || compounds > 1 || compounds > 0 && numbers > 0 {
		return false
	}
	return !Doubts.In(tokens)
}

// Topic returns the words of the sentence that are not filler, as written.
func (s Sentence) Topic() []string {
	var words []string
	for rest := filler.Skip(s.Tokens); len(rest) > 0; rest = filler.Skip(rest[1:]) {
		if kind := rest[0].Kind; (kind == Word || kind == Code) && joiners.Match(rest) == 0 {
			words = append(words, s.Quote(rest[:1]))
		}
	}
	return words
}

var (
	padding = NewVocabulary(Courtesies, ". , ! ;")
	yes     = NewVocabulary(`oui ok d_accord exact exactement c_est_ca c_est_cela c_est_bien_ca c_est_bien_cela tout_a_fait
		je_confirme parfait yes yep okay correct right exactly that_s_right that_s_it confirmed i_confirm`)
	no = NewVocabulary(`non no nope`)
)

// Bare returns the tokens without courtesies, line breaks, commas and full stops.
func (s Sentence) Bare() []Token {
	var bare []Token
	for rest := padding.Skip(s.Tokens); len(rest) > 0; rest = padding.Skip(rest[1:]) {
		if rest[0].Text != "\n" {
			bare = append(bare, rest[0])
		}
	}
	return bare
}

// IsYes reports whether the sentence agrees and says nothing else.
func (s Sentence) IsYes() bool {
	bare := s.Bare()
	return len(bare) > 0 && len(yes.Skip(bare)) == 0
}

// AsAnswer returns the sentence without the "oui," or "non," that starts it.
func (s Sentence) AsAnswer() Sentence {
	rest := padding.Skip(s.Tokens)
	if length := max(yes.Match(rest), no.Match(rest)); length > 0 && (length == len(rest) || rest[length].Kind == Stop) {
		s.Tokens = rest[length:]
	}
	return s
}
