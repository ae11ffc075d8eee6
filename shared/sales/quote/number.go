package quote

import (
	"crypto/sha256"
	"strconv"
	"strings"
)

// A quote is numbered DEV-K7M2-P4X9, and its order CMD-K7M2-P4X9. Letters and
// digits alternate, so none is heard or read as another, and no screen takes
// the number for a card, a phone or an account.
const (
	Prefix      = "DEV-"
	orderPrefix = "CMD-"

	numberLetters = "ABCDEFGHJKLMPRSTVWXZ"
	numberDigits  = "23456789"
	numberShape   = "LDLD-LDLD"
)

// NumberFor derives a number from a request's key, so that a retry finds its
// quote and no counter is shared. If the number is taken, try the next attempt.
func NumberFor(key string, attempt int) string {
	hash := sha256.Sum256([]byte(key + "/" + strconv.Itoa(attempt)))
	number := []byte(numberShape)
	for i, class := range number {
		if alphabet := alphabetOf(class); class != '-' {
			number[i] = alphabet[int(hash[i])%len(alphabet)]
		}
	}
	return Prefix + string(number)
}

func alphabetOf(class byte) string {
	switch class {
	case 'L':
		return numberLetters
	case 'D':
		return numberDigits
	}
	return "-"
}

// OrderNumber returns the number of a quote's order.
func OrderNumber(quoteNumber string) string {
	return orderPrefix + strings.TrimPrefix(quoteNumber, Prefix)
}

// ParseNumber returns the number of the quote that a quote's or an order's number names.
func ParseNumber(text string) (number string, ok bool) {
	text = strings.ToUpper(strings.TrimSpace(text))
	body, ok := strings.CutPrefix(text, Prefix)
	if !ok {
		body, ok = strings.CutPrefix(text, orderPrefix)
	}
	if !ok || len(body) != len(numberShape) {
		return "", false
	}
	for i := range len(body) {
		if strings.IndexByte(alphabetOf(numberShape[i]), body[i]) < 0 {
			return "", false
		}
	}
	return Prefix + body, true
}
