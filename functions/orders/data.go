package orders

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"example.com/comptoir/shared/agenthost"
	"example.com/comptoir/shared/sales/phrase"
	"example.com/comptoir/shared/sales/trade"
)

// dataRequest is the data part that a program sends. It asks for one thing.
// Other fields, such as a price, have no effect.
type dataRequest struct {
	Lines   []trade.Line `json:"lines"`
	Accept  string       `json:"accept"`
	Cancel  string       `json:"cancel"`
	Deliver string       `json:"deliver"`
	Show    string       `json:"show"`
	Orders  bool         `json:"orders"`

	Customer string          `json:"customer"`
	PDF      bool            `json:"pdf"`
	Language phrase.Language `json:"language"`
}

// answerData reports false for a data part that asks for nothing, beside a text.
func (t *turn) answerData(ctx context.Context) (reply agenthost.Reply, known bool, err error) {
	var request dataRequest
	unreadable := json.Unmarshal(t.Data, &request) != nil
	if request.Language != "" {
		t.language = request.Language
	}
	pdf := request.PDF || t.sentence.Has("pdf")
	commands := slices.DeleteFunc([]command{
		{accept, request.Accept, pdf}, {cancel, request.Cancel, pdf}, {deliver, request.Deliver, pdf}, {show, request.Show, pdf},
	}, func(c command) bool { return c.number == "" })
	if request.Orders {
		commands = append(commands, command{verb: list})
	}
	switch {
	case unreadable:
	case len(commands) == 1 && request.Lines == nil:
		reply, err = t.run(ctx, commands[0])
		return reply, true, err
	case len(commands) == 0 && request.Lines != nil:
		reply, err = t.quote(ctx, draft{Lines: request.Lines, Customer: strings.TrimSpace(request.Customer), PDF: pdf})
		return reply, true, err
	case len(commands) == 0 && !t.Text.Empty():
		return reply, false, nil
	}
	reply, err = t.ask(draft{}, t.say(
		"Je ne peux pas lire ces données. Que voulez-vous ? Envoyez soit %s, avec des quantités entières de 1 à %d, soit %s.",
		"I cannot read this data. What do you want? Send either %s, with whole quantities from 1 to %d, or %s.",
		`{"lines": [{"reference": "VIS-M6", "quantity": 500}]}`, phrase.MaxQuantity, `{"accept": "`+exampleQuote+`"}`))
	return reply, true, err
}
