// Package orders is the orders agent: it reads a request, consults
// the stock agent, issues quotes, and turns accepted quotes into orders.
//
// Every figure comes from the catalogue and from code. A model only ever reads
// a sentence that the grammar could not, and its reading is checked against
// the user's own words.
package orders

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"time"

	"example.com/comptoir/shared/agenthost"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/gemini"
	"example.com/comptoir/shared/sales/phrase"
	"example.com/comptoir/shared/sales/trade"
	"example.com/comptoir/shared/screen"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/telemetry"
)

// The tools that a reply lists, which are also the names of their steps.
const (
	toolStock = "agent_stock"
	toolQuote = "calculer_devis"
)

// Agent answers salespeople and their programs.
type Agent struct {
	// Now is the clock that dates quotes and orders.
	Now func() time.Time

	settings Settings
	store    store.Store
	stock    agenthost.Peer
	model    *gemini.Client
}

// NewAgent returns the agent. With a nil model it asks whenever the grammar
// cannot read a sentence.
func NewAgent(s store.Store, stock agenthost.Peer, model *gemini.Client, settings Settings) *Agent {
	return &Agent{Now: time.Now, settings: settings, store: s, stock: stock, model: model}
}

// Profile implements agenthost.Agent.
func (*Agent) Profile() agenthost.Profile {
	return agenthost.Profile{
		Name:        "agent_commandes",
		Description: "Établit des devis (HT, TVA, TTC) d'après le stock et les prix du catalogue, et en fait des commandes.",
		OutputTypes: []string{"text/plain", "application/json", "application/pdf"},
		Skills: []agenthost.Skill{{
			ID: toolQuote, Name: "Devis", Tags: []string{"devis", "prix", "pdf"},
			Description: "Chiffre des articles et émet un devis numéroté, en PDF sur demande. Propose une livraison partielle si le stock manque.",
			Examples: []string{
				"Je voudrais un devis pour 500 VIS-M6.", "Please quote 200 VIS-M6 and 200 ECR-M6 as a PDF.",
				`{"lines": [{"reference": "VIS-M6", "quantity": 500}]}`,
			},
		}, {
			ID: "gerer_commande", Name: "Commandes", Tags: []string{"commande", "réservation"},
			Description: "Passe la commande d'un devis accepté et réserve le stock ; l'annule ou la marque livrée.",
			Examples: []string{
				"J'accepte le devis " + exampleQuote, "Annule la commande " + orderNumber(exampleQuote), "Mes commandes",
				`{"accept": "` + exampleQuote + `"}`,
			},
		}},
	}
}

// turn is one message being answered.
type turn struct {
	*Agent
	agenthost.Request
	sentence phrase.Sentence
	language phrase.Language
	// tools lists those used so far.
	tools []string
}

// Respond implements agenthost.Agent.
func (a *Agent) Respond(ctx context.Context, request agenthost.Request) (agenthost.Reply, error) {
	var open draft
	_ = json.Unmarshal(request.Memory, &open) // A task's first message has none.
	t := &turn{Agent: a, Request: request, tools: []string{}}
	t.sentence = phrase.Parse(request.Text.Truncate(phrase.MaxText).String(), open.Language)
	t.language = t.sentence.Language

	reply, err := t.answer(ctx, open)
	if failed, ok := errors.AsType[refusal](err); ok {
		return agenthost.Reply{State: agenthost.Failed, Text: string(failed), Data: t.data()}, nil
	}
	return reply, err
}

func (t *turn) answer(ctx context.Context, open draft) (agenthost.Reply, error) {
	if t.Data != nil {
		if reply, known, err := t.answerData(ctx); known {
			return reply, err
		}
	}
	if len(t.Text.String()) > phrase.MaxText {
		return t.ask(draft{}, t.say("Ce message dépasse %d octets. Quels articles voulez-vous ?",
			"This message is over %d bytes. Which items do you want?", phrase.MaxText))
	}
	if c, ok := readCommand(t.sentence); ok {
		return t.run(ctx, c)
	}
	if number, ok := concernsOrder(t.sentence); ok || open.About == "" && isAssent(t.sentence) {
		return t.askForCommand(ctx, number)
	}
	if next, ok := open.continued(t.sentence); ok {
		return t.quote(ctx, next)
	}
	return t.quoteFreeText(ctx, open)
}

func (t *turn) say(french, english string, args ...any) string {
	return t.language.Say(french, english, args...)
}

// refusal ends a task as failed, for good. It is a sentence for the user.
type refusal string

func (r refusal) Error() string { return string(r) }

// data is the data part of a reply.
type data struct {
	Quote     *Quote           `json:"quote"`
	Order     *Order           `json:"order,omitempty"`
	Orders    []*Order         `json:"orders,omitzero"`
	Shortages []trade.Shortage `json:"shortages"`
	// Suggestions are the references that a question offers.
	Suggestions []string `json:"suggestions,omitempty"`
	Tools       []string `json:"tools"`
}

func (t *turn) data() data { return data{Shortages: []trade.Shortage{}, Tools: t.tools} }

// ask puts a question, and keeps the draft for its answer.
func (t *turn) ask(d draft, question string) (agenthost.Reply, error) {
	d.Language = t.language
	part := t.data()
	part.Suggestions = d.Suggestions
	memory, err := json.Marshal(d)
	return agenthost.Reply{State: agenthost.InputRequired, Text: question, Data: part, Memory: memory}, err
}

// use starts the step of a tool.
func (t *turn) use(ctx context.Context, tool string, input any) (context.Context, telemetry.Step) {
	if len(t.tools) == 0 || t.tools[len(t.tools)-1] != tool {
		t.tools = append(t.tools, tool)
	}
	ctx, step := telemetry.Start(ctx, tool)
	note(step, "input", input)
	return ctx, step
}

func note(step telemetry.Step, name string, value any) {
	if step.Watched() {
		encoded, _ := json.Marshal(value)
		step.Note(name, screen.Redact(string(encoded)).String())
	}
}

// consult calls the stock agent, and returns its data and its words. An error's
// message says what went wrong, then consequence, in the user's language.
func (t *turn) consult(ctx context.Context, request trade.Request, consequence string) (trade.Answer, string, error) {
	request.Language = t.language
	ctx, step := t.use(ctx, toolStock, request.Readable())
	defer step.End()
	var answer trade.Answer
	reply, err := t.stock.Send(ctx, agenthost.Message{Data: request})
	if err == nil {
		err = decodeAnswer(reply, request, &answer)
	}
	if err == nil {
		note(step, "output", answer)
		return answer, reply.Text, nil
	}
	var reason string
	switch {
	case fault.Is(err, fault.Forbidden):
		reason = t.say("L'agent de stock refuse l'accès à l'agent de commandes : prévenez votre administrateur.",
			"The stock agent refuses access to the orders agent: tell your administrator.")
	case errors.Is(err, context.DeadlineExceeded):
		reason = t.say("L'agent de stock n'a pas répondu à temps.", "The stock agent did not answer in time.")
	case reply.State == agenthost.Failed:
		reason = t.say("L'agent de stock n'a pas pu répondre (%s).", "The stock agent could not answer (%s).", screen.Redact(reply.Text).Truncate(200))
	default:
		reason = t.say("L'agent de stock est indisponible.", "The stock agent is unavailable.")
	}
	step.Fail(errors.New(reason))
	slog.WarnContext(ctx, "the stock agent gave no answer", "action", request.Action, "error", screen.Redact(err.Error()))
	return answer, "", fault.Wrap(err, fault.Unavailable, reason+" "+consequence)
}

func decodeAnswer(reply agenthost.Answer, request trade.Request, answer *trade.Answer) error {
	err := json.Unmarshal(reply.Data, answer)
	switch {
	case answer.Forbidden:
		return fault.New(fault.Forbidden, "the stock agent's ORDERS_CALLER is another caller")
	case reply.State == agenthost.Failed:
		return errors.New("the stock agent's task failed")
	case err != nil || len(answer.Items) != len(request.Lines) || (answer.State == "") != (request.Action == ""):
		return errors.New("the answer is not the stock agent's: check STOCK_URL")
	}
	return nil
}
