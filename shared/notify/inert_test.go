package notify

import (
	"math/rand"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/quick"
	"unicode/utf8"
)

func TestInertKeepsOrdinaryText(t *testing.T) {
	for _, text := range []string{
		"Déjeuner à 12.50, l'équipe R&D",
		"Taxi: 12:30, le 03.02.2026 (1.234,50 €). Merci !",
		"Wait...what? Order #12, 3 m², ½ day… 50/50",
		"Objet : hôtel [2 nuits], etc.",
	} {
		if got := Inert(text); got != text {
			t.Errorf("Inert(%q) = %q", text, got)
		}
	}
}

func TestInertDefuses(t *testing.T) {
	for text, want := range map[string]string{
		"<!channel> <users/all> <@U1> @here": "‹!channel› ‹users/all› ‹[at]U1› [at]here",
		"&lt;!here&gt;":                      "‹!here›",
		"<http://x|y>":                       "‹http[:]//x|y›",
		"https://example.com/a":              "https[:]//example[.]com/a",
		"www.example.com":                    "www[.]example[.]com",
		"192.0.2.1/path":                     "192[.]0[.]2[.]1/path",
		"mailto:ann@example.com":             "mailto[:]ann[at]example[.]com",
		"tel:0123 :smile:":                   "tel[:]0123 [:]smile:",
		"a。com b．com c｡com d․com":            "a[.]com b[.]com c[.]com d[.]com",
		"＠here пример.рф":                    "[at]here пример[.]рф",
		"example.\u200bcom\u202e\u3164":      "example[.]com",
		" a\r\nb\u2028c\u0085d\te\x00 ":      "a b c d e",
		"*a* _b_ ~c~ `d`":                    "∗a∗ ˍbˍ ∼c∼ 'd'",
		`\\server\share`:                     "∖∖server∖share",
	} {
		if got := Inert(text); got != want {
			t.Errorf("Inert(%q) = %q, want %q", text, got, want)
		}
	}
}

// mixture joins pieces of links and markup with random characters.
func mixture(values []reflect.Value, random *rand.Rand) {
	pieces := []string{
		"http", "mailto", "www", "example", "com", "é", "1", "25", "1.2", ".", ".", ":", "//", "@", "<", ">",
		"[", "]", "*", "_", "~", "`", "&", "lt;", " ", "\n", "\u2029", "。", "．", "：", "＠", "＜",
		"\u200b", "\u202e", "\u00ad", "\ufe0f", "\xff",
	}
	var text strings.Builder
	for range random.Intn(16) {
		if random.Intn(10) == 0 {
			text.WriteRune(rune(random.Intn(0x10000)))
		}
		text.WriteString(pieces[random.Intn(len(pieces))])
	}
	values[0] = reflect.ValueOf(text.String())
}

func TestInertLeavesNothingActive(t *testing.T) {
	active := regexp.MustCompile(strings.Join([]string{
		"[<>@*_~`＠＜]",
		`[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]`,
		`[\pL\pN][.。．｡]\pL`,
		`\d+\.\d+\.\d+\.\d+`,
		`\pL:\S`,
		`://`,
	}, "|"))
	holds := func(text string) bool {
		inert := Inert(text)
		return utf8.ValidString(inert) && !active.MatchString(inert) && Inert(inert) == inert
	}
	config := &quick.Config{MaxCount: 20000, Rand: rand.New(rand.NewSource(1)), Values: mixture}
	if err := quick.Check(holds, config); err != nil {
		t.Error(err)
	}
}
