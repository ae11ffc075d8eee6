package phrase

import "strings"

// IsAside reports whether what is left of the sentence, once the used tokens are
// taken out, seems to leave every quantity alone. It holds no doubt, number or
// reference, and the word after an item starts another matter, such as what it
// is for, rather than qualifying it.
func (s Sentence) IsAside(used []bool) bool {
	if Doubts.In(s.Tokens) || modifiers.In(s.Tokens) || s.Has("%") || s.Has("€") {
		return false
	}
	for i, token := range s.Tokens {
		switch rest := s.Tokens[i:]; {
		case used[i]:
			if token.Kind == Number && (numbered.Ends(s.Tokens[:i]) || s.saysBuyerHas(s.Tokens[:i])) {
				return false
			}
		case token.Kind == Number, token.Kind == Code && !strings.Contains(token.Text, "@"):
			return false
		case token.Kind == Word && i > 0 && used[i-1] && len(afterItem.Skip(rest)) == len(rest):
			return false
		}
	}
	return true
}
