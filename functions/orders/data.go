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

// commands returns all that the data part asks for, a new quote aside.
func (r dataRequest) commands() []command {
	commands := []command{
		{verb: accept, number: r.Accept, pdf: r.PDF},
		{verb: cancel, number: r.Cancel, pdf: r.PDF},
		{verb: deliver, number: r.Deliver, pdf: r.PDF},
		{verb: show, number: r.Show, pdf: r.PDF},
	}
	commands = slices.DeleteFunc(commands, func(c command) bool { return c.number == "" })
	if r.Orders {
		commands = append(commands, command{verb: list})
	}
	return commands
}

// answerData leaves the answer to the text if the data part asks for nothing.
func (t *turn) answerData(ctx context.Context) (agenthost.Reply, error) {
	var request dataRequest
	err := json.Unmarshal(t.Data, &request)
	if request.Language != "" {
		t.speak(request.Language)
	}
	request.PDF = request.PDF || t.sentence.Has("pdf")
	if err == nil {
		commands := request.commands()
		switch {
		case len(commands) == 1 && request.Lines == nil:
			return t.run(ctx, commands[0])
		case len(commands) == 0 && request.Lines != nil:
			customer := strings.TrimSpace(request.Customer)
			return t.quote(ctx, draft{Lines: request.Lines, Customer: customer, PDF: request.PDF})
		case len(commands) == 0 && !t.Text.Empty():
			return t.answerText(ctx)
		}
	}
	return t.ask(draft{}, t.words.Say("ask.bad_data", exampleLines, int64(phrase.MaxQuantity), exampleAccept))
}
