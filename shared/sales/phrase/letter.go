package phrase

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// withoutCustomer takes out "client Dupont et Fils". A name's words start with
// a capital, so that it cannot swallow the rest of the sentence. Only a first
// word that is announced, as in "pour le client dupont", need not.
func (s Sentence) withoutCustomer() (rest []Token, name string, ok bool) {
	for at := range s.Tokens {
		length := customerWords.Match(s.Tokens[at:])
		if length == 0 {
			continue
		}
		start := at + length
		if customerVerbs.Match(s.Tokens[start:]) > 0 { // "mon client veut" names nobody.
			continue
		}
		announced := forWords.In(s.Tokens[max(at-2, 0):at])
		if start < len(s.Tokens) && s.Tokens[start].Text == ":" {
			start, announced = start+1, true
		}
		end := start
		for i := start; i < min(len(s.Tokens), start+10); i++ {
			token := s.Tokens[i]
			isFiller := filler.Match(s.Tokens[i:]) > 0
			if token.Kind == Word && !isFiller && (i == start && announced || s.isCapitalised(token)) {
				end = i + 1
			} else if !nameLinks.Has(token.Text) {
				break
			}
		}
		if end == start || Doubts.In(s.Tokens[start:end]) {
			return nil, "", false
		}
		return slices.Concat(s.Tokens[:at], []Token{{Kind: Stop}}, s.Tokens[end:]), s.Quote(s.Tokens[start:end]), true
	}
	return s.Tokens, "", true
}

func (s Sentence) isCapitalised(token Token) bool {
	first, _ := utf8.DecodeRuneInString(s.Raw[token.Start:])
	return token.Kind == Word && unicode.IsUpper(first)
}

// isAddressee reports whether a clause is "Bonjour Marie" or, once the message
// has been signed off, "Paul Martin".
func (s Sentence) isAddressee(clause []Token, signedOff bool) bool {
	name := greetings.Skip(clause)
	return (signedOff || len(name) < len(clause)) && len(name) <= 3 && !Doubts.In(name) &&
		!slices.ContainsFunc(name, func(token Token) bool { return !s.isCapitalised(token) })
}

// isContact reports whether a clause of a signature is a job title, an e-mail
// address or a phone number.
func (s Sentence) isContact(clause []Token) bool {
	digits := 0
	for rest := contactWords.Skip(clause); len(rest) > 0; rest = contactWords.Skip(rest[1:]) {
		switch written := s.Quote(rest[:1]); {
		case strings.Contains(written, "@"):
		case strings.Trim(written, "0123456789 .-") == "":
			digits += len(written)
		default:
			return false
		}
	}
	return digits == 0 || digits >= shortestPhone
}

const shortestPhone = 10

// withoutNumbering takes out the "1." and "2)" that start the lines of a list.
func (s Sentence) withoutNumbering() Sentence {
	if !strings.Contains(s.Raw, "\n") {
		return s
	}
	kept, next := make([]Token, 0, len(s.Tokens)), int64(1)
	for i, token := range s.Tokens {
		after := s.Raw[token.End:]
		startsLine := i == 0 || s.Tokens[i-1].Text == "\n"
		isMarked := strings.HasPrefix(after, ". ") || strings.HasPrefix(after, ") ")
		if token.Value == next && startsLine && isMarked {
			next++
		} else {
			kept = append(kept, token)
		}
	}
	s.Tokens = kept
	return s
}
