// Package notify sends a message by mail, to a chat room or to a signed webhook.
//
// Each call makes one attempt and ends within 10 seconds. The caller tries again
// after any error but ErrRefused, so a message can arrive twice. No error quotes
// a password, a signing secret or any part of a webhook's URL.
//
// Pass text that someone else wrote through Inert before it goes into a mail or
// a chat message.
package notify

import (
	"errors"
	"net/netip"
	"strings"
	"time"
)

// ErrRefused means that this one message can never be delivered, as when its
// mailbox does not exist. A failure that an operator or time can mend is not
// ErrRefused: bad credentials, a denied relay, an SMTP 4xx or any HTTP failure.
var ErrRefused = errors.New("the message can never be delivered")

const callTimeout = 10 * time.Second

// Settings name the channels. Blanks around a value are ignored, because a
// stored secret often ends in a newline.
type Settings struct {
	// SMTPURL is smtp://[user:password@]host[:port] for STARTTLS, on port 587
	// by default, or smtps://… for TLS from the start, on port 465. On
	// loopback, smtp:// uses no TLS.
	SMTPURL string `env:"SMTP_URL"`
	// MailFrom is an address, with or without a display name.
	MailFrom string `env:"MAIL_FROM"`
	// ChatURL is an incoming webhook of Slack or Google Chat.
	ChatURL    string `env:"CHAT_WEBHOOK_URL"`
	WebhookURL string `env:"WEBHOOK_URL"`
	// WebhookSecret is a key in base64, with or without the prefix "whsec_".
	WebhookSecret string `env:"WEBHOOK_SECRET"`
}

// Validate implements the check that settings.Load makes.
func (s Settings) Validate() error {
	_, err := New(s)
	return err
}

// Channels holds nil for each channel that is not set. All are safe for
// concurrent use.
type Channels struct {
	Mail    *Mailer
	Chat    *Chat
	Webhook *Webhook
}

// New returns the channels that the settings name, and contacts none of them.
// An error names the setting at fault.
func New(s Settings) (Channels, error) {
	trim := strings.TrimSpace
	mailer, mailErr := newMailer(trim(s.SMTPURL), trim(s.MailFrom))
	chat, chatErr := newChat(trim(s.ChatURL))
	webhook, webhookErr := newWebhook(trim(s.WebhookURL), trim(s.WebhookSecret))
	if err := errors.Join(mailErr, chatErr, webhookErr); err != nil {
		return Channels{}, err
	}
	return Channels{Mail: mailer, Chat: chat, Webhook: webhook}, nil
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	if err != nil {
		return strings.EqualFold(host, "localhost")
	}
	return address.IsLoopback()
}
