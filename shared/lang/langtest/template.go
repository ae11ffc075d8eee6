package langtest

import (
	"os"
	"regexp"
	"strconv"
	"testing"
)

const quoted = `("(?:[^"\\]|\\.)*")`

var (
	textCall = regexp.MustCompile(`[{(|]-?\s*t\s+` + quoted)
	// The count is one word, or in parentheses.
	pluralCall = regexp.MustCompile(`[{(]-?\s*plural\s+(?:[^\s(]+|\([^{}]*?\))\s+` + quoted + `\s+` + quoted)
)

// InTemplates returns the messages in templates that call a Printer's Text as
// {{t "…"}} and its Plural as {{plural n "…" "…"}}.
func InTemplates(t testing.TB, patterns ...string) []Text {
	t.Helper()
	var texts []Text
	for _, name := range filesOf(t, patterns) {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		calls := textCall.FindAllStringSubmatch(string(source), -1)
		calls = append(calls, pluralCall.FindAllStringSubmatch(string(source), -1)...)
		for _, call := range calls {
			for _, literal := range call[1:] {
				english, err := strconv.Unquote(literal)
				if err != nil {
					t.Fatalf("%s: %s: %v", name, literal, err)
				}
				texts = append(texts, Text{English: english, Where: name})
			}
		}
	}
	return texts
}
