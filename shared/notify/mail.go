package notify

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	netmail "net/mail"
	"strings"

	"github.com/wneessen/go-mail"
)

// Mail is a plain text message to one person.
type Mail struct {
	// ID gives a Message-ID that is the same at each attempt, so that a mailbox
	// can drop a repeat. Without one, each attempt is a new message.
	ID      string
	To      string
	Subject string
	Text    string
}

// Mailer sends mail through one SMTP server.
type Mailer struct {
	server smtpServer
	from   *netmail.Address
	domain string // of the sender
}

func newMailer(address, from string) (*Mailer, error) {
	if address == "" {
		return nil, nil
	}
	server, err := parseSMTPURL(address)
	if err != nil {
		return nil, err
	}
	if from == "" {
		return nil, errors.New("MAIL_FROM: must be set with SMTP_URL")
	}
	sender, err := netmail.ParseAddress(from)
	if err != nil || !IsAddress(sender.Address) {
		return nil, errors.New("MAIL_FROM: must be like desk@example.com or Desk <desk@example.com>")
	}
	_, domain, _ := strings.Cut(sender.Address, "@")
	return &Mailer{server: server, from: sender, domain: domain}, nil
}

// Send returns nil once the server has taken the mail. It returns ErrRefused if
// the recipient fails IsAddress, or if the server rejects that mailbox for good.
func (m *Mailer) Send(ctx context.Context, letter Mail) error {
	if !IsAddress(letter.To) {
		return fmt.Errorf("%w: its recipient is not an address", ErrRefused)
	}
	message, err := m.compose(letter)
	if err != nil {
		return fmt.Errorf("compose mail: %w", err)
	}
	err = m.server.send(ctx, m.domain, message)
	switch {
	case err == nil:
		return nil
	case rejectsMailbox(err, letter.To):
		return fmt.Errorf("%w: %w", ErrRefused, err)
	default:
		return fmt.Errorf("send mail: %w", err)
	}
}

func (m *Mailer) compose(letter Mail) (*mail.Msg, error) {
	message := mail.NewMsg(mail.WithNoDefaultUserAgent())
	message.FromMailAddress(m.from)
	if err := message.To(letter.To); err != nil {
		return nil, err
	}
	if letter.ID != "" {
		// A hash is valid in the header whatever the id holds.
		hash := sha256.Sum256([]byte(letter.To + " " + letter.ID))
		message.SetMessageIDWithValue(fmt.Sprintf("%x@%s", hash[:16], m.domain))
	}
	message.Subject(strings.Join(strings.Fields(letter.Subject), " "))
	// This tells out-of-office responders not to answer.
	message.SetGenHeader("Auto-Submitted", "auto-generated")
	message.SetBodyString(mail.TypeTextPlain, letter.Text)
	return message, nil
}
