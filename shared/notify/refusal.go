package notify

import (
	"errors"
	"regexp"
	"strings"
	"sync"

	"github.com/wneessen/go-mail"
)

// enhancedStatus finds a code such as 5.1.1 (RFC 3463) at the start of a reply.
// The library reports one only if the server announced them, which not all do.
var enhancedStatus = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`: 5\d\d "?(5\.\d+\.\d+)`)
})

var aboutUs = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(sender|relaying|to relay|relay (access|not|denied)|authenticat\w+)\b`)
})

var aboutMailbox = sync.OnceValue(func() *regexp.Regexp {
	const (
		subject = `(user|mailbox|recipient)`
		before  = `(unknown|invalid|no such) `
		after   = ` (unknown|not found|does not exist)`
	)
	return regexp.MustCompile(before + subject + `|` + subject + after)
})

// rejectsMailbox reports whether the server refused the recipient for good, for
// a reason that lies with that mailbox. Servers also wait until the recipient is
// named to refuse the sender or the relaying. In doubt the answer is no, so that
// a wrong setting loses no mail.
func rejectsMailbox(err error, recipient string) bool {
	failure, ok := errors.AsType[*mail.SendError](err)
	if !ok || failure.Reason != mail.ErrSMTPRcptTo || failure.ErrorCode() < 500 {
		return false
	}
	// The library adds the addresses after the server's words.
	reply, _, _ := strings.Cut(failure.Error(), ", affected recipient")
	reply = strings.ToLower(strings.ReplaceAll(reply, recipient, ""))
	if aboutUs().MatchString(reply) {
		return false
	}
	status := enhancedStatus().FindStringSubmatch(reply)
	if status == nil {
		return aboutMailbox().MatchString(reply)
	}
	switch status[1] {
	case "5.1.0", "5.1.1", "5.1.2", "5.1.3", "5.1.4", "5.1.6", "5.1.10":
		return true // The address is wrong.
	case "5.2.1":
		return true // The mailbox is disabled. A full one is not refused, since time can mend that.
	}
	return false
}
