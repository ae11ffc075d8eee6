package agenthost_test

import (
	"encoding/json"
	"strings"
	"testing"

	"example.com/comptoir/shared/agenthost"
)

func TestOnlyADeclaredFieldIsLeftAsSent(t *testing.T) {
	const card = "4111111111111111"
	accepts := func(caller, value string) bool { return caller == "alice" && len(value) == len(card) }
	a := &agent{fields: []agenthost.Field{{Path: []string{"goods", "code"}, Accepts: accepts}}}
	url := listen(t, newHost(a, newStore(t)))
	for _, c := range []struct {
		caller, data string
		kept         bool
	}{
		{"alice", `{"goods": {"code": "CARD"}}`, true},
		{"alice", `{"goods": [{"code": "A"}, {"code": "CARD"}]}`, true},
		{"bob", `{"goods": {"code": "CARD"}}`, false},
		{"alice", `{"goods": {"code": "card CARD"}}`, false},
		{"alice", `{"goods": {"code": CARD}}`, false},
		{"alice", `{"goods": {"code": {"code": "CARD"}}}`, false},
		{"alice", `{"goods": {"code": {"CARD": 1}}}`, false},
		{"alice", `{"goods": {"code": "A", "note": "CARD"}}`, false},
		{"alice", `{"other": {"goods": {"code": "CARD"}}}`, false},
		{"alice", `{"code": "CARD"}`, false},
	} {
		data := json.RawMessage(strings.ReplaceAll(c.data, "CARD", card))
		got, err := agenthost.Dial(url, as(c.caller)).Send(t.Context(), agenthost.Message{Data: data})
		if err != nil || strings.Contains(string(got.Data), card) != c.kept {
			t.Errorf("%s sent %s, and the agent got %s, %v", c.caller, c.data, got.Data, err)
		}
	}

	request := say("hello", "")
	request.Message.Metadata = map[string]any{"goods": map[string]any{"code": card}}
	task, err := connect(t, url, "alice").try(request)
	if err != nil || strings.Contains(encoded(task), card) {
		t.Errorf("metadata was kept: %s, %v", encoded(task), err)
	}
}
