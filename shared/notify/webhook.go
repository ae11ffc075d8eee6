package notify

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
	"unicode"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

// Webhook posts JSON that is signed as the Standard Webhooks specification says.
type Webhook struct {
	endpoint endpoint
	signer   *standardwebhooks.Webhook
}

func newWebhook(address, secret string) (*Webhook, error) {
	if address == "" {
		return nil, nil
	}
	target, err := newEndpoint("WEBHOOK_URL", address)
	if err != nil {
		return nil, err
	}
	if secret == "" {
		return nil, errors.New("WEBHOOK_SECRET: must be set with WEBHOOK_URL")
	}
	signer, err := standardwebhooks.NewWebhook(secret)
	if err != nil {
		return nil, errors.New("WEBHOOK_SECRET: must be whsec_ and then a key in base64")
	}
	return &Webhook{endpoint: target, signer: signer}, nil
}

// Send posts body unchanged. Give the same id at each attempt, so that the
// receiver can drop a repeat. It returns ErrRefused if id cannot be a header.
func (w *Webhook) Send(ctx context.Context, id string, body []byte) error {
	// HTTP drops the blanks around a header, which would break the signature.
	id = strings.TrimSpace(id)
	if id == "" || strings.ContainsFunc(id, unicode.IsControl) {
		return fmt.Errorf("%w: %q is not a valid id", ErrRefused, id)
	}
	now := time.Now()
	signature, err := w.signer.Sign(id, now, body)
	if err != nil {
		return err
	}
	header := http.Header{}
	header.Set(standardwebhooks.HeaderWebhookID, id)
	header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	return w.endpoint.post(ctx, header, body)
}
