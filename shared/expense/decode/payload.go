package decode

import (
	"encoding/base64"
	"encoding/json"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/screen"
)

// Base64 takes either alphabet, padded or not: gcloud publishes the
// URL-safe one and Pub/Sub pushes the other.
func Base64(text string) ([]byte, bool) {
	alphabet := base64.RawStdEncoding
	if strings.ContainsAny(text, "-_") {
		alphabet = base64.RawURLEncoding
	}
	data, err := alphabet.DecodeString(strings.TrimRight(text, "=\r\n"))
	return data, err == nil
}

var (
	// jsonEscapes also matches those of JSON inside a JSON string.
	jsonEscapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:\\+u[0-9a-fA-F]{4})+|\\+[nrt"/]`) })
	base64Runs  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[A-Za-z0-9+/_-]{24,}=*`) })
)

// payload screens the whole of an invalid message. Base64 and JSON's escapes
// are undone first, since they would hide a number from the screen but not from
// someone who reads the store.
func payload(data []byte, report *screen.Report) screen.Text {
	text := string(data[:min(len(data), MaxBytes)])
	for range maxWrappers {
		text = jsonEscapes().ReplaceAllStringFunc(text, unescape)
		text = base64Runs().ReplaceAllStringFunc(text, decodeIfText)
	}
	screened := report.Screen(jsonEscapes().ReplaceAllStringFunc(text, unescape))
	if len(data) > MaxBytes {
		// Well short of the cut, which may have split a number.
		return screened.Truncate(expense.MaxDescription)
	}
	return screened
}

func unescape(escapes string) (plain string) {
	parts := strings.FieldsFunc(escapes, func(r rune) bool { return r == '\\' })
	_ = json.Unmarshal([]byte(`"\`+strings.Join(parts, `\`)+`"`), &plain) // The pattern matches valid escapes only.
	return plain
}

func decodeIfText(run string) string {
	data, ok := Base64(run)
	if !ok {
		data, _ = Base64(run[:len(run)/4*4]) // The run was cut short.
	}
	text := string(data)
	isBinary := func(r rune) bool { return r == utf8.RuneError || (unicode.IsControl(r) && !unicode.IsSpace(r)) }
	if text == "" || strings.ContainsFunc(strings.TrimRight(text, "\ufffd"), isBinary) {
		return run
	}
	return text
}
