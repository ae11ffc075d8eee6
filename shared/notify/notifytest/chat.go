package notifytest

import (
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/comptoir/shared/settings"
)

// maxChatBytes is Google Chat's limit, which is lower than Slack's.
const maxChatBytes = 32000

// Room is a chat room's incoming webhook. It takes only what both Slack and
// Google Chat take, and answers 400 to the rest.
type Room struct {
	*receiver[string]
}

// Chat starts an empty room.
func Chat(t testing.TB) *Room {
	return &Room{newReceiver(t, readChat)}
}

// Env returns the setting that sends chat messages here.
func (r *Room) Env() settings.Env {
	return settings.Env{"CHAT_WEBHOOK_URL": r.url}
}

// Texts returns the accepted messages, oldest first.
func (r *Room) Texts() []string {
	return r.messages()
}

func readChat(_ http.Header, body []byte) (string, error) {
	if len(body) > maxChatBytes {
		return "", errors.New("message too long")
	}
	var fields map[string]string
	err := json.Unmarshal(body, &fields)
	if err != nil || !utf8.Valid(body) {
		return "", errors.New("invalid_payload")
	}
	if strings.TrimSpace(fields["text"]) == "" {
		return "", errors.New("no_text")
	}
	if len(fields) > 1 {
		return "", errors.New("unknown field")
	}
	return fields["text"], nil
}
