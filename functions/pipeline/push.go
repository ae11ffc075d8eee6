// Package pipeline holds the functions that take expenses in and follow them
// up: ExpensePipeline, ExpenseTrigger and ExpenseSweep.
package pipeline

import (
	"cmp"
	"encoding/json"
	"strings"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/decode"
	"example.com/comptoir/shared/fault"
)

// push is what Pub/Sub sends for one message, over HTTP or in a CloudEvent.
type push struct {
	Message struct {
		Data       *string           `json:"data"`
		Attributes map[string]string `json:"attributes"`
		ID         string            `json:"messageId"`
		SnakeID    string            `json:"message_id"`
		Published  string            `json:"publishTime"`
	} `json:"message"`
	Subscription string `json:"subscription"`
}

var errNoEnvelope = fault.New(fault.Malformed, `the body must be {"message": {"data": BASE64, "attributes": {"…": "…"}, "messageId": "…"}}`)

// readPush unpacks an envelope. With an error it still returns what it could
// read, with the whole body as the message if there is none.
func readPush(body []byte) (expense.Submission, error) {
	var p push
	data, err := p.read(body)
	sub := decode.Message(data, p.Message.Attributes)
	sub.Key = cmp.Or(p.Message.ID, p.Message.SnakeID)
	sub.Source = lastPart(p.Subscription)
	return sub, err
}

// read fills p, and returns the message's data.
func (p *push) read(body []byte) ([]byte, error) {
	err := json.Unmarshal(body, p)
	switch {
	case err == nil && p.Message.Data != nil:
		if data, ok := decode.Base64(*p.Message.Data); ok {
			return data, nil
		}
		return []byte(*p.Message.Data), fault.New(fault.Malformed, "message.data is not base64")
	case err == nil && p.Message.Published != "":
		// Pub/Sub leaves data out of a message that has only attributes, and would
		// push it again for days if it were refused.
		return nil, nil
	}
	return body, errNoEnvelope
}

func lastPart(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }
