package screen

import (
	"encoding/base64"
	"encoding/hex"
	"iter"
	"strings"
	"unicode/utf8"
)

// encodedRuns yields each stretch of base64 or hexadecimal that decodes to text.
func encodedRuns(text string) iter.Seq2[span, string] {
	const shortest = 12
	return func(yield func(span, string) bool) {
		start := 0
		for end := 0; end <= len(text); end++ {
			if end < len(text) && isBase64(text[end]) {
				continue
			}
			if end-start >= shortest {
				if plain, ok := decodeRun(text[start:end]); ok && !yield(span{int32(start), int32(end)}, plain) {
					return
				}
			}
			start = end + 1
		}
	}
}

func isBase64(c byte) bool { return isLower(lower(c)) || isDigit(c) || c == '+' || c == '/' }

func decodeRun(run string) (string, bool) {
	var short [64]byte
	plain, err := base64.RawStdEncoding.AppendDecode(short[:0], []byte(run))
	if strings.Trim(run, hexDigits) == "" && strings.Trim(run, "0123456789") != "" {
		plain, err = hex.AppendDecode(short[:0], []byte(run))
	}
	if err != nil || !utf8.Valid(plain) {
		return "", false
	}
	return clean(string(plain)), true
}
