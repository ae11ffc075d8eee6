package people

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"example.com/comptoir/shared/fold"
)

// Spelling is fold.Normal, and also reads "Ann <ann@example.com>" as the address.
// Two names with one Spelling are surely one person, whatever the directory says.
func Spelling(name string) string {
	if _, rest, opened := strings.Cut(name, "<"); opened {
		address, _, closed := strings.Cut(rest, ">")
		if closed && strings.Contains(address, "@") {
			name = address
		}
	}
	return strings.TrimPrefix(fold.Normal(name), "mailto:")
}

var addressPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([\pL\pN][\pL\pN\pM._%+&'-]*)( ?@ ?)([\pL\pN][\pL\pN\pM-]*(?:\.[\pL\pN][\pL\pN\pM-]*)*)`)
})

// findAddresses returns the e-mail addresses in a text, in their fold.Plain form,
// and the text that is left without those that have a full domain.
func findAddresses(text string) (addresses []string, rest string) {
	text = fold.Plain(text)
	if !strings.Contains(text, "@") {
		return nil, text
	}
	rest = text
	for _, match := range addressPattern().FindAllStringSubmatch(text, -1) {
		user, at, domain := strings.TrimRight(match[1], ".'"), match[2], trimDomain(match[3])
		fullDomain := strings.Contains(domain, ".") || domain == "localhost"
		if at != "@" && !fullDomain {
			continue // "Bob @ Sales" is no address.
		}
		addresses = append(addresses, user+"@"+domain)
		if fullDomain {
			rest = strings.Replace(rest, match[0], " ", 1)
		}
	}
	return addresses, rest
}

// trimDomain cuts off what cannot be part of a top-level domain, which has only
// letters: "example.com-2" and "example.com.2" are "example.com".
func trimDomain(domain string) string {
	for {
		dot := strings.LastIndexByte(domain, '.')
		last := domain[dot+1:]
		end := strings.IndexFunc(last, func(r rune) bool { return r == '-' || unicode.IsDigit(r) })
		switch {
		case dot < 0 || end < 0 || strings.HasPrefix(last, "xn--"):
			return domain
		case end > 0:
			return domain[:dot+1+end]
		}
		domain = domain[:dot]
	}
}

// IsAddress reports whether a text is one e-mail address and nothing more.
func IsAddress(text string) bool {
	return !strings.Contains(text, " ") && text != "" && addressPattern().FindString(text) == text
}

// NamesSeveral reports whether a text has the addresses of more than one mailbox.
func NamesSeveral(text string) bool {
	addresses, _ := findAddresses(text)
	return slices.ContainsFunc(addresses, func(address string) bool { return withoutTag(address) != withoutTag(addresses[0]) })
}

// withoutTag turns "ann+2@example.com" into "ann@example.com".
func withoutTag(address string) string {
	user, domain, _ := strings.Cut(address, "@")
	if untagged, _, tagged := strings.Cut(user, "+"); tagged {
		return untagged + "@" + domain
	}
	return address
}

// mixesAlphabets reports whether text has both ASCII letters and others.
func mixesAlphabets(text string) bool {
	isASCIILetter := func(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }
	isOtherLetter := func(r rune) bool { return r >= utf8.RuneSelf && unicode.IsLetter(r) }
	return strings.ContainsFunc(text, isOtherLetter) && strings.ContainsFunc(text, isASCIILetter)
}

// passesFor reports whether written is known, or could be taken for it. No table
// has every look-alike, so in a text that mixes alphabets any letter that is not
// ASCII may stand for any other.
func passesFor(written, known string) bool {
	if written == known {
		return true
	}
	if !mixesAlphabets(written) {
		return false
	}
	writtenRunes, knownRunes := []rune(written), []rune(known)
	if len(writtenRunes) != len(knownRunes) {
		return false
	}
	for i, r := range writtenRunes {
		if r < utf8.RuneSelf && r != knownRunes[i] {
			return false
		}
	}
	return true
}
