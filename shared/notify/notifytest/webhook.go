package notifytest

import (
	"encoding/base64"
	"net/http"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"example.com/comptoir/shared/settings"
)

const signingKey = "a key that is only for the tests"

// Endpoint receives webhooks. It answers 400 to any that the Standard Webhooks
// library does not verify.
type Endpoint struct {
	*receiver[Event]
}

// Event is a webhook whose signature was right.
type Event struct {
	ID   string
	Body []byte
}

// Webhook starts an endpoint that has received nothing.
func Webhook(t testing.TB) *Endpoint {
	return &Endpoint{newReceiver(t, readEvent)}
}

// Env returns the settings that send webhooks here.
func (e *Endpoint) Env() settings.Env {
	return settings.Env{
		"WEBHOOK_URL":    e.url,
		"WEBHOOK_SECRET": "whsec_" + base64.StdEncoding.EncodeToString([]byte(signingKey)),
	}
}

// Events returns the accepted events, oldest first, with any repeats.
func (e *Endpoint) Events() []Event {
	return e.messages()
}

func readEvent(header http.Header, body []byte) (Event, error) {
	verifier, err := standardwebhooks.NewWebhookRaw([]byte(signingKey))
	if err != nil {
		return Event{}, err
	}
	if err := verifier.Verify(body, header); err != nil {
		return Event{}, err
	}
	return Event{ID: header.Get(standardwebhooks.HeaderWebhookID), Body: body}, nil
}
