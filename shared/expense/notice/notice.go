// Package notice tells people what has happened to expenses, by e-mail and in a chat room.
//
// It works in two steps. One commit turns an expense's news into messages, one for each
// channel and recipient, so that much news becomes a digest. Each message is then an
// effect of its own, so one that fails repeats and delays no other.
//
// A message only informs. Its one kind of link is to a page of the desk.
package notice

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/notify"
	"example.com/comptoir/shared/outbox"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// The kinds of effect that a message can have. schema.Messages declares each.
const (
	kindMail = "mail"
	kindChat = "chat"
)

// Teller sends messages. Any number may run at once.
type Teller struct {
	Service *expense.Service
	// DeskURL is where links lead.
	DeskURL string
	// Mail and Chat are nil where there is no such channel. News that comes while
	// there is none is not kept for it.
	Mail func(context.Context, notify.Mail) error
	Chat func(ctx context.Context, text string) error
}

// message is stored until it has been sent.
type message struct {
	ID      string         `json:"id"`
	To      string         `json:"to,omitempty"`
	Subject string         `json:"subject,omitempty"`
	Text    string         `json:"text"`
	Effects outbox.Effects `json:"effects"`
}

func save(tx *store.Tx, m *message) error {
	key := schema.Messages.Key(m.ID)
	if len(m.Effects) == 0 {
		tx.Delete(key)
		return nil
	}
	fields := store.Fields{}
	m.Effects.Index(fields)
	return tx.Put(key, m, fields)
}

// Run collects the news that is due, and sends every message that is. The channels work
// side by side. Its error is the store's: the failures of messages are in the report.
func (t Teller) Run(ctx context.Context) (outbox.Report, error) {
	collectErr := t.Service.CollectNews(ctx, func(tx *store.Tx, news []expense.News) error { return t.write(ctx, tx, news) })

	handlers := t.handlers()
	reports, errs := make([]outbox.Report, len(handlers)), make([]error, len(handlers))
	var channels sync.WaitGroup
	for i, handler := range handlers {
		runner := outbox.Runner[message]{
			Store: t.Service.Store, Collection: schema.Messages, Decode: store.JSON[message], Save: save, Now: t.Service.Now,
			Effects:  func(m *message) *outbox.Effects { return &m.Effects },
			Handlers: []outbox.Handler[message]{handler},
		}
		channels.Go(func() { reports[i], errs[i] = runner.Run(ctx) })
	}
	channels.Wait()

	report := outbox.Report{}
	for i, handler := range handlers {
		report[handler.Kind] = reports[i][handler.Kind]
	}
	return report, errors.Join(collectErr, errors.Join(errs...))
}

// write adds the messages for some news to the commit that collects it.
func (t Teller) write(ctx context.Context, tx *store.Tx, news []expense.News) error {
	w := newWriter(t.Service.Policy.Language, t.DeskURL)
	var messages []*message
	add := func(kind string, written []*message) {
		for _, m := range written {
			m.ID = rand.Text()
			m.Effects.Add(kind, "", t.Service.Now())
			messages = append(messages, m)
		}
	}
	if t.Mail != nil {
		add(kindMail, w.mails(news))
	}
	if t.Chat != nil {
		add(kindChat, w.posts(news))
	}

	keys := make([]store.Key, len(messages))
	for i, m := range messages {
		keys[i] = schema.Messages.Key(m.ID)
	}
	if err := tx.Read(ctx, keys...); err != nil {
		return err
	}
	for _, m := range messages {
		if err := save(tx, m); err != nil {
			return err
		}
	}
	return nil
}

func (t Teller) handlers() []outbox.Handler[message] {
	var handlers []outbox.Handler[message]
	if t.Mail != nil {
		const connections = 4
		handlers = append(handlers, handler(kindMail, connections, func(ctx context.Context, m *message) error {
			return t.Mail(ctx, notify.Mail{ID: m.ID, To: m.To, Subject: m.Subject, Text: m.Text})
		}))
	}
	if t.Chat != nil {
		handlers = append(handlers, handler(kindChat, 1, func(ctx context.Context, m *message) error { return t.Chat(ctx, m.Text) }))
	}
	return handlers
}

// handler tries a message for ever, unless its channel says that it can never be delivered.
func handler(kind string, atOnce int, send func(context.Context, *message) error) outbox.Handler[message] {
	run := func(ctx context.Context, m *message, _ outbox.Effect) (outbox.Change[message], error) {
		err := send(ctx, m)
		if errors.Is(err, notify.ErrRefused) {
			slog.WarnContext(ctx, "a message was dropped", "channel", kind, "to", m.To, "error", err)
			return nil, fmt.Errorf("%w: %w", err, outbox.ErrGiveUp)
		}
		return nil, err
	}
	return outbox.Handler[message]{Kind: kind, Run: run, AtOnce: atOnce, Retry: outbox.Forever, Lease: expense.DeliveryLease}
}
