package notify

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Inert returns a sender's text as one line that no mail client, Slack or Google
// Chat turns into a link, a mention or markup. Ordinary text is unchanged.
//
//	https://example.com  becomes  https[:]//example[.]com
//	<!channel> @here     becomes  ‹!channel› [at]here
//
// A phone may still offer to call a number or to map a street.
func Inert(text string) string {
	// Invisible characters go first, or they could hide a link from the later steps.
	text = strings.Map(visible, text)
	text = strings.Join(strings.Fields(text), " ")
	text = plainPunctuation(text)
	text = markup().Replace(text)
	text = dottedNumbers().ReplaceAllStringFunc(text, bracketDots)
	text = bracketLinks(text)
	return strings.Join(strings.Fields(text), " ")
}

// visible turns any blank or line break into a space, and drops what has no shape.
func visible(r rune) rune {
	if unicode.IsSpace(r) {
		return ' '
	}
	hidden := unicode.In(r, unicode.Cc, unicode.Cf,
		unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
	if hidden {
		return -1
	}
	return r
}

// plainPunctuation turns other forms of the characters that matter here, such as
// a full-width dot, into ASCII. Browsers read those forms as the plain ones.
func plainPunctuation(text string) string {
	var plain strings.Builder
	for _, r := range text {
		form := norm.NFKC.String(string(r))
		form = strings.ReplaceAll(form, "。", ".")
		if r != '…' && strings.ContainsAny(form, ".:@<>*_~`\\") {
			plain.WriteString(form)
		} else {
			plain.WriteRune(r)
		}
	}
	return plain.String()
}

// markup swaps each control character for one that looks like it. Escaping
// would not do: Google Chat and mail show Slack's escapes as they are.
var markup = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(
		"@", "[at]",
		"<", "‹",
		">", "›",
		"*", "∗",
		"_", "ˍ",
		"~", "∼",
		"`", "'",
		`\`, "∖", // Outlook links \\server\share.
		"&lt;", "‹",
		"&gt;", "›",
	)
})

// dottedNumbers matches an IP address, but neither an amount nor a date.
var dottedNumbers = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\d+(\.\d+){3,}`)
})

func bracketDots(text string) string {
	return strings.ReplaceAll(text, ".", "[.]")
}

// bracketLinks puts brackets around each dot or colon that could be part of a link.
func bracketLinks(text string) string {
	padded := []rune(" " + text + " ")
	var result strings.Builder
	for i := 1; i < len(padded)-1; i++ {
		if joinsLink(padded[i-1], padded[i], padded[i+1]) {
			result.WriteString("[" + string(padded[i]) + "]")
		} else {
			result.WriteRune(padded[i])
		}
	}
	return result.String()
}

// joinsLink reports whether r could be the dot in a host name, or the colon of
// a scheme or of an emoji's name.
func joinsLink(before, r, after rune) bool {
	if after == ' ' {
		return false
	}
	if unicode.IsDigit(before) && unicode.IsDigit(after) {
		return false // 12.50 or 12:30
	}
	switch r {
	case '.':
		return before != ' ' && before != '.' && !unicode.IsPunct(after)
	case ':':
		return before != '[' || after != ']'
	}
	return false
}
