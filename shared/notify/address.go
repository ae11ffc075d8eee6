package notify

import (
	"regexp"
	"strings"
	"sync"
)

// The limits of SMTP, in bytes.
const (
	maxAddress   = 254
	maxLocalPart = 64
)

var addressPattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		local  = `[A-Za-z0-9][\w+'-]*(\.[\w+'-]+)*`
		label  = `[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?`
		top    = `[A-Za-z][A-Za-z0-9-]*[A-Za-z0-9]`
		domain = `(` + label + `\.)+` + top
	)
	return regexp.MustCompile(`^` + local + `@(localhost|` + domain + `)$`)
})

// IsAddress reports whether text is exactly one plain mailbox, such as
// ann@example.com or reviewer@localhost. It is stricter than the mail standards:
// it takes only ASCII, and no display name, quotes, route or IP address.
func IsAddress(text string) bool {
	local, _, _ := strings.Cut(text, "@")
	if len(text) > maxAddress || len(local) > maxLocalPart {
		return false
	}
	return addressPattern().MatchString(text)
}
