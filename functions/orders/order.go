package orders

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"

	"example.com/comptoir/shared/agenthost"
	"example.com/comptoir/shared/sales"
	"example.com/comptoir/shared/sales/order"
	"example.com/comptoir/shared/sales/quote"
	"example.com/comptoir/shared/sales/trade"
)

const maxListed = 50

// run carries out a command on the caller's quotes.
func (t *turn) run(ctx context.Context, c command) (agenthost.Reply, error) {
	switch c.verb {
	case list:
		return t.listOrders(ctx)
	case show:
		sale, err := t.sales.Get(ctx, t.Caller, c.number)
		if err != nil {
			return t.explainNotDone(c, err)
		}
		return t.presentQuote(sale, c.pdf)
	}
	sale, err := t.sales.Do(ctx, order.Command{Caller: t.Caller, Number: c.number, Event: order.Event(c.verb)})
	if err != nil {
		return t.explainNotDone(c, err)
	}
	return t.present(sale, orderText(t.words, sale), c.pdf)
}

// explainNotDone turns the reason for which a command was not done into an answer.
func (t *turn) explainNotDone(c command, err error) (agenthost.Reply, error) {
	if errors.Is(err, sales.ErrNotFound) {
		return t.refuse(t.words.Say("quote.unknown"))
	}
	if expired, ok := errors.AsType[*quote.ExpiredError](err); ok {
		return t.refuse(t.words.Say("quote.expired", expired.Number, t.words.Date(expired.ValidUntil)))
	}
	if missing, ok := errors.AsType[*sales.NoOrderError](err); ok {
		return t.refuse(t.words.Say("quote.no_order", missing.Quote))
	}
	if unfulfilled, ok := errors.AsType[*sales.UnfulfilledError](err); ok {
		return t.presentUnfulfilled(unfulfilled.Sale, c.pdf)
	}
	unfinished, isUnfinished := errors.AsType[*sales.UnfinishedError](err)
	failed, isOutage := errors.AsType[*outage](err)
	if isUnfinished && isOutage {
		return agenthost.Reply{}, failed.with(orderText(t.words, unfinished.Sale))
	}
	return agenthost.Reply{}, err
}

// presentUnfulfilled fails the task with where the order stands. Its data part has
// no quote, and the shortages are the order's.
func (t *turn) presentUnfulfilled(sale *sales.Sale, withPDF bool) (agenthost.Reply, error) {
	part := newData(t.tools)
	part.Order = showOrder(sale)
	part.Shortages = trade.Shortages(sale.Order.Shortages)
	reply, err := t.present(sale, orderText(t.words, sale), withPDF)
	reply.State, reply.Data = agenthost.Failed, part
	return reply, err
}

func (t *turn) listOrders(ctx context.Context) (agenthost.Reply, error) {
	listing, err := t.sales.Orders(ctx, t.Caller, maxListed)
	if err != nil {
		return agenthost.Reply{}, err
	}
	heading := t.words.Say("list.all")
	switch {
	case len(listing.Items)+len(listing.Unreadable) == 0:
		heading = t.words.Say("list.empty")
	case listing.Next != "":
		heading = t.words.Say("list.last", maxListed)
	}
	lines := []string{heading}
	part := newData(t.tools)
	part.Orders = []*Order{}
	for _, sale := range listing.Items {
		shown := showOrder(sale)
		shown.Lines = []Line{} // Fifty long orders would not fit in a reply.
		part.Orders = append(part.Orders, shown)
		lines = append(lines, orderText(t.words, sale))
	}
	for _, id := range listing.Unreadable {
		number := quote.OrderNumber(id)
		part.Unreadable = append(part.Unreadable, number)
		lines = append(lines, t.words.Say("list.unreadable", number))
	}
	return agenthost.Reply{Text: strings.Join(lines, "\n- "), Data: part}, nil
}

// askForCommand gives the sentences that act on a quote. With no number, they are
// those for the last quote of the conversation, which is offered and never assumed.
func (t *turn) askForCommand(ctx context.Context, number string) (agenthost.Reply, error) {
	if number == "" {
		part, err := t.Previous(ctx)
		if err != nil {
			return agenthost.Reply{}, err
		}
		var previous struct{ Quote struct{ ID string } }
		_ = json.Unmarshal(part, &previous) // There may be none.
		number = cmp.Or(previous.Quote.ID, quote.Prefix+"…")
	}
	return t.ask(draft{}, t.words.Say("ask.command", number, quote.OrderNumber(number)))
}
