package notify

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// Chat posts to a room through an incoming webhook of Slack or Google Chat.
type Chat struct {
	endpoint endpoint
}

// maxChatLength, in characters, keeps any text under Google Chat's 32,000 bytes,
// even as JSON. A longer message would fail at every attempt.
const maxChatLength = 4000

func newChat(address string) (*Chat, error) {
	if address == "" {
		return nil, nil
	}
	target, err := newEndpoint("CHAT_WEBHOOK_URL", address)
	if err != nil {
		return nil, err
	}
	return &Chat{endpoint: target}, nil
}

// Post sends text with its markup, cut to 4,000 characters. It returns
// ErrRefused for a blank text.
func (c *Chat) Post(ctx context.Context, text string) error {
	if strings.TrimSpace(text) == "" {
		return fmt.Errorf("%w: it has no text", ErrRefused)
	}
	characters := []rune(text)
	if len(characters) > maxChatLength {
		text = string(characters[:maxChatLength-1]) + "…"
	}
	// Google Chat refuses a field that it does not know, so Slack's options stay out.
	body, err := json.Marshal(map[string]string{"text": text})
	if err != nil {
		return err
	}
	return c.endpoint.post(ctx, http.Header{}, body)
}
