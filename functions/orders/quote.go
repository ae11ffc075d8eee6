package orders

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"time"
	"unicode/utf8"

	"example.com/comptoir/shared/agenthost"
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/sales/phrase"
	"example.com/comptoir/shared/sales/trade"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

const maxCustomer = 300

// record is a quote as stored. Only its Order ever changes.
type record struct {
	Owner string `json:"owner"`
	// Key is that of the message that asked for the quote.
	Key       string           `json:"key"`
	Quote     Quote            `json:"quote"`
	Shortages []trade.Shortage `json:"shortages,omitempty"`
	Seller    seller           `json:"seller,omitzero"`
	Language  phrase.Language  `json:"language,omitempty"`
	Order     *orderState      `json:"order,omitempty"`
}

// quote looks a draft's lines up in one call to stock, and either issues a
// quote or asks about the first line that is unclear.
func (t *turn) quote(ctx context.Context, d draft) (agenthost.Reply, error) {
	if problem := trade.Problem(d.Lines, t.language); problem != "" {
		return t.ask(draft{}, problem)
	}
	if utf8.RuneCountInString(d.Customer) > maxCustomer {
		return t.ask(draft{}, t.say("Le nom et l'adresse du client dépassent %d caractères. Pouvez-vous renvoyer la demande ?",
			"The customer's name and address are over %d characters. Can you send the request again?", maxCustomer))
	}
	number, issued, err := t.findQuote(ctx)
	if err != nil {
		return agenthost.Reply{}, err
	}
	if issued != nil {
		t.tools = []string{toolStock, toolQuote}
		return t.present(issued, t.quoteText(issued), d.PDF)
	}
	found, words, err := t.consult(ctx, trade.Request{Lines: d.Lines},
		t.say("Aucun devis n'a été établi ; réessayez plus tard.", "No quote was issued; try again later."))
	if err != nil {
		return agenthost.Reply{}, err
	}
	if at := slices.Index(found.Items, nil); at >= 0 {
		// What the grammar took for a label may be the rest of a sentence.
		if d.fromGrammar && isWordy(d.Lines[at]) && len(found.Suggestions) < 2 {
			if read, sure, ok := t.readWithModel(ctx, d); ok && !slices.Equal(read.Lines, d.Lines) {
				return t.quoteReading(ctx, read, sure)
			}
		}
		d.Suggestions = found.Suggestions
		return t.ask(d.asking(aboutItem, at), words)
	}
	if at := slices.IndexFunc(d.Lines, func(line trade.Line) bool { return line.Quantity == 0 }); at >= 0 {
		return t.ask(d.asking(aboutQuantity, at), found.Items[at].Describe(t.language)+
			t.say(" Combien d'unités en voulez-vous ?", " How many units do you want?"))
	}
	wanted := demands(d.Lines, found.Items)
	if d.Restated && len(wanted) < len(d.Lines) {
		return t.ask(draft{Customer: d.Customer, PDF: d.PDF}, t.say(
			"Un article figure deux fois dans la demande. Pouvez-vous la réécrire en entier, avec les quantités totales ?",
			"An item is in the request twice. Can you write all of it again, with the total quantities?"))
	}
	return t.issue(ctx, number, d, wanted)
}

// findQuote returns the quote that this message has already been given, or
// else a number that is free.
func (t *turn) findQuote(ctx context.Context) (number string, issued *record, err error) {
	for attempt := 0; ; attempt++ {
		number = quoteNumber(t.Key, attempt)
		issued, err = store.Load(ctx, t.store, schema.Quotes.Key(number), store.JSON[record])
		if err != nil || issued == nil || issued.Key == t.Key && issued.Owner == t.Caller {
			return number, issued, err
		}
	}
}

func (t *turn) issue(ctx context.Context, number string, d draft, wanted []demand) (agenthost.Reply, error) {
	shortages := shortagesOf(wanted)
	if !slices.ContainsFunc(wanted, func(d demand) bool { return d.covered() > 0 }) {
		part := t.data()
		part.Shortages = shortages
		return agenthost.Reply{Text: t.shortageText(shortages) + t.say("Aucun devis n'est établi.", "No quote is issued."), Data: part}, nil
	}
	ctx, step := t.use(ctx, toolQuote, d.Lines)
	defer step.End()
	amounts, ok := price(wanted)
	if !ok {
		return t.ask(draft{}, t.say("Le total dépasserait %s €. Quelles quantités voulez-vous ?",
			"The total would be over %s €. Which quantities do you want?", money.Max))
	}
	today := t.today()
	r, err := t.save(ctx, &record{
		Owner: t.Caller, Key: t.Key, Shortages: shortages, Seller: t.settings.seller(), Language: t.language,
		Quote: Quote{
			ID: number, Currency: "EUR", Customer: d.Customer, Amounts: amounts,
			IssuedOn: today.Format(time.DateOnly), ValidUntil: today.AddDate(0, 0, t.settings.ValidDays).Format(time.DateOnly),
		},
	})
	if err != nil {
		step.Fail(err)
		return agenthost.Reply{}, err
	}
	note(step, "output", r.Quote)
	slog.InfoContext(ctx, "quote issued", "quote", r.Quote.ID, "total_ttc", r.Quote.TotalTTC)
	return t.present(r, t.quoteText(r), d.PDF)
}

// save stores a new quote. If the same message won a race, it returns that one's.
func (t *turn) save(ctx context.Context, r *record) (*record, error) {
	for {
		body, err := json.Marshal(r)
		if err == nil {
			err = t.store.Commit(ctx, store.Write{Key: schema.Quotes.Key(r.Quote.ID), Body: body})
		}
		if !errors.Is(err, store.ErrConflict) {
			return r, err
		}
		var issued *record
		if r.Quote.ID, issued, err = t.findQuote(ctx); issued != nil || err != nil {
			return issued, err
		}
	}
}

// today returns the seller's date, at midnight UTC.
func (t *turn) today() time.Time {
	year, month, day := t.Now().In(&t.settings.TimeZone).Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}

func (t *turn) hasExpired(q Quote) bool { return t.today().Format(time.DateOnly) > q.ValidUntil }

// present answers with a quote, its order if it has one, and its PDF if wanted.
func (t *turn) present(r *record, text string, pdf bool) (agenthost.Reply, error) {
	part := t.data()
	part.Quote, part.Order, part.Shortages = &r.Quote, r.order(), append(part.Shortages, r.Shortages...)
	reply := agenthost.Reply{Text: text, Data: part}
	if !pdf {
		return reply, nil
	}
	content, err := render(r)
	reply.Files = []agenthost.File{{Name: r.Quote.ID + ".pdf", MediaType: "application/pdf", Content: content}}
	return reply, err
}
