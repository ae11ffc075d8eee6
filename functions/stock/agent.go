// Package stock is the agent agent_stock: it says what is available and at what
// price, and reserves goods for the orders agent.
package stock

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"strings"

	"example.com/comptoir/shared/agenthost"
	"example.com/comptoir/shared/identity"
	"example.com/comptoir/shared/sales/catalog"
	"example.com/comptoir/shared/sales/phrase"
	"example.com/comptoir/shared/sales/trade"
	"example.com/comptoir/shared/telemetry"
)

// Settings configure the agent.
type Settings struct {
	// OrdersCaller is the only caller that may reserve, release or deliver.
	OrdersCaller string `env:"ORDERS_CALLER,required,notEmpty"`
}

// Agent is agent_stock. It uses no model.
type Agent struct {
	catalog      *catalog.Catalog
	ordersCaller string
}

// NewAgent returns the agent that answers for a catalogue.
func NewAgent(products *catalog.Catalog, settings Settings) *Agent {
	return &Agent{catalog: products, ordersCaller: identity.Normal(settings.OrdersCaller)}
}

// Profile implements agenthost.Agent.
func (*Agent) Profile() agenthost.Profile {
	return agenthost.Profile{
		Name:        "agent_stock",
		Description: "Donne le stock disponible et le prix des articles du catalogue, et réserve ceux des commandes.",
		OutputTypes: []string{"text/plain", "application/json"},
		Skills: []agenthost.Skill{{
			ID: "consulter_stock", Name: "Stock et prix", Tags: []string{"stock", "prix", "catalogue"},
			Description: "Trouve des articles par référence ou par désignation : quantité disponible, prix HT, paliers et TVA.",
			Examples:    []string{"stock et prix VIS-M6 ?", "How many ECR-M6 are left?", `{"lines": [{"reference": "VIS-M6"}]}`},
		}, {
			ID: "reserver_stock", Name: "Réservations", Tags: []string{"stock", "réservation"},
			Description: "Réserve, libère ou sort du stock les articles d'une commande. Seul agent_commandes y a droit.",
		}},
	}
}

// memory lets "oui" answer a question that offers one item.
type memory struct {
	Language phrase.Language `json:"language"`
	IfYes    []trade.Line    `json:"if_yes,omitempty"`
}

// Respond implements agenthost.Agent.
func (a *Agent) Respond(ctx context.Context, message agenthost.Request) (agenthost.Reply, error) {
	var (
		kept    memory
		request trade.Request
	)
	_ = json.Unmarshal(message.Memory, &kept) // A task's first message has none.
	sentence := phrase.Parse(message.Text.Truncate(phrase.MaxText).String(), kept.Language)
	request.Language = sentence.Language
	if message.Data != nil && json.Unmarshal(message.Data, &request) != nil {
		return ask(memory{Language: sentence.Language}, nil, sentence.Language.Say(
			"Je ne peux pas lire ces données. Quels articles cherchez-vous ? Exemple : %s",
			"I cannot read this data. Which items are you looking for? For example: %s",
			`{"lines": [{"reference": "VIS-M6", "quantity": 500}]}`))
	}
	switch {
	case request.Action != "":
		return a.act(ctx, message.Caller, request)
	case request.Lines != nil:
		reply, err := a.lookUp(ctx, request.Lines, request.Language)
		reply.ReadOnly = a.isOrders(message.Caller) // Any other caller gets a task, as it does for a sentence.
		return reply, err
	case len(message.Text.String()) > phrase.MaxText:
		return ask(kept, nil, request.Language.Say("Ce message dépasse %d octets. Quels articles cherchez-vous ?",
			"This message is over %d bytes. Which items are you looking for?", phrase.MaxText))
	case kept.IfYes != nil && sentence.IsYes():
		request.Lines = kept.IfYes
	default:
		if request.Lines = linesOf(sentence.AsAnswer()); len(request.Lines) == 0 {
			return ask(memory{Language: request.Language}, nil, request.Language.Say(
				"Quel article cherchez-vous ? Donnez sa référence ou sa désignation.",
				"Which item are you looking for? Give its reference or its label."))
		}
	}
	return a.lookUp(ctx, request.Lines, request.Language)
}

// linesOf is lenient, since a look-up commits to nothing: of a sentence that
// the grammar cannot read, it takes the references, or else the topic,
// or else a number, which may be a reference too.
func linesOf(sentence phrase.Sentence) []trade.Line {
	if request, ok := sentence.Request(); ok && request.Lines[0].Item != "" {
		return trade.Lines(request.Lines)
	}
	var lines []trade.Line
	for i, token := range sentence.Tokens {
		if token.Compound() {
			lines = append(lines, trade.Line{Reference: sentence.Quote(sentence.Tokens[i : i+1])})
		}
	}
	if topic := sentence.Topic(); len(lines) == 0 && len(topic) > 0 {
		lines = []trade.Line{{Reference: strings.Join(topic, " ")}}
	}
	if at := slices.IndexFunc(sentence.Tokens, func(t phrase.Token) bool { return t.Kind == phrase.Number }); len(lines) == 0 && at >= 0 {
		lines = []trade.Line{{Reference: sentence.Quote(sentence.Tokens[at : at+1])}}
	}
	return lines
}

func (a *Agent) lookUp(ctx context.Context, lines []trade.Line, language phrase.Language) (agenthost.Reply, error) {
	kept := memory{Language: language}
	if problem := trade.Problem(lines, language); problem != "" {
		return ask(kept, nil, problem)
	}
	ctx, step := telemetry.Start(ctx, "consulter_stock")
	defer step.End()
	found, err := a.catalog.Resolve(ctx, lines)
	if err != nil {
		step.Fail(err)
		return agenthost.Reply{}, err
	}
	answer := trade.Answer{Items: make([]*trade.Offer, len(lines))}
	var said []string
	for i, item := range found.Items {
		if item != nil {
			answer.Items[i] = item.Offer()
			said = append(said, answer.Items[i].Describe(language)+coverage(*item, int64(lines[i].Quantity), language))
		}
	}
	unknown := slices.Index(found.Items, nil)
	if unknown < 0 {
		return agenthost.Reply{Text: strings.Join(said, "\n"), Data: answer}, nil
	}
	for _, item := range found.Suggestions {
		answer.Suggestions = append(answer.Suggestions, item.Reference)
	}
	if len(answer.Suggestions) == 1 {
		kept.IfYes = slices.Clone(lines)
		kept.IfYes[unknown].Reference = answer.Suggestions[0]
	}
	return ask(kept, answer, strings.Join(append(said, question(lines[unknown], found, language)), "\n"))
}

func coverage(item catalog.Item, wanted int64, language phrase.Language) string {
	switch {
	case item.Available() == 0:
		return language.Say(" Rupture de stock.", " Out of stock.")
	case wanted > item.Available():
		return language.Say(" Il en manque %d.", " That is %d too few.", wanted-item.Available())
	}
	return ""
}

// question asks which item a line means. It repeats the quantity, so that
// "oui" agrees to that too.
func question(line trade.Line, found catalog.Resolution, language phrase.Language) string {
	switch len(found.Suggestions) {
	case 0:
		return language.Say("Je ne trouve pas « %s » au catalogue. Quelle est sa référence ?",
			"I cannot find “%s” in the catalogue. What is its reference?", line.Reference)
	case 1:
		meant := trade.Name(found.Suggestions[0].Reference, found.Suggestions[0].Label)
		if line.Quantity > 0 {
			meant = language.Say("%d unité(s) de %s", "%d unit(s) of %s", line.Quantity, meant)
		}
		return language.Say("Je ne trouve pas « %s » tel quel au catalogue. Voulez-vous dire %s ?",
			"I cannot find “%s” as such in the catalogue. Do you mean %s?", line.Reference, meant)
	}
	text := language.Say("« %s » ne désigne pas un article précis. Quelle référence voulez-vous ?",
		"“%s” does not name one item. Which reference do you want?", line.Reference)
	for _, item := range found.Suggestions {
		text += "\n- " + item.Offer().Describe(language)
	}
	if found.More {
		text += language.Say("\nD'autres peuvent convenir : précisez la désignation.", "\nOthers may match: give more of the label.")
	}
	return text
}

func ask(kept memory, data any, text string) (agenthost.Reply, error) {
	encoded, err := json.Marshal(kept)
	return agenthost.Reply{State: agenthost.InputRequired, Text: text, Data: data, Memory: encoded}, err
}

func (a *Agent) isOrders(caller string) bool {
	return caller != "" && identity.Normal(caller) == a.ordersCaller
}

func (a *Agent) act(ctx context.Context, caller string, request trade.Request) (agenthost.Reply, error) {
	if !a.isOrders(caller) {
		slog.WarnContext(ctx, "reservation refused: the caller is not ORDERS_CALLER", "caller", caller)
		return agenthost.Reply{State: agenthost.Failed, Data: trade.Answer{Forbidden: true}, Text: request.Language.Say(
			"Seul agent_commandes peut réserver ou libérer du stock.", "Only agent_commandes may reserve or release stock.")}, nil
	}
	ctx, step := telemetry.Start(ctx, "reserver_stock")
	defer step.End()
	held, err := a.catalog.Act(ctx, request)
	if err != nil {
		step.Fail(err)
		return agenthost.Reply{}, err
	}
	slog.InfoContext(ctx, "reservation", "id", request.Reservation, "action", request.Action, "state", held.State)
	return agenthost.Reply{
		Text: request.Reservation + ": " + string(held.State),
		Data: trade.Answer{State: held.State, Shortages: held.Shortages},
	}, nil
}
