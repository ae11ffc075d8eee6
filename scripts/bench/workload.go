//go:build linux

package main

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"

	"example.com/comptoir/functions/pipeline"
)

// workload returns request number i for a server. It depends only on the seed
// and on i, so both sides get the same requests.
type workload func(s *server, i int) call

func (w workload) on(s *server) func(int) call { return func(i int) call { return w(s, i) } }

// A thousand people claim at a time, and each makes twenty claims, on twenty
// dates. So small claims meet neither the duplicate, split nor cap rule.
const claimants, claimsEach = 1000, 20

var (
	firstNames = []string{"alice", "bruno", "chloe", "dmitri", "elena", "farid", "grace", "hiro", "ines", "jonas"}
	cities     = []string{"Lyon", "Boston", "Montréal", "Leeds", "Denver", "Nantes", "Zürich", "Austin"}
	purposes   = []string{"the quarterly review", "a customer workshop", "the trade fair", "onboarding week", "a supplier audit", "the sales kickoff"}
	purchases  = [][2]string{
		{"Meals", "Team lunch"}, {"Meals", "Dinner with a client"}, {"Travel", "Train ticket"}, {"Travel", "Taxi from the airport"},
		{"Lodging", "Hotel, 2 nights"}, {"Supplies", "Printer paper and markers"}, {"Equipment", "Projector rental"},
	}
	// goods are in the demonstration catalogue and in the peer's, at 20% VAT.
	goods = []struct {
		reference    string
		stock, cents int
	}{{"VIS-M6", 1200, 8}, {"ECR-M6", 800, 5}, {"ECR-M8", 3000, 9}}
)

func pick[T any](r *rand.Rand, from []T) T { return from[r.IntN(len(from))] }

func (b *bench) random(i int) *rand.Rand { return rand.New(rand.NewPCG(b.seed, uint64(i))) }

func amount(cents int) string { return fmt.Sprintf("%d.%02d", cents/100, cents%100) }

type claim struct {
	number                                         int
	amount, submitter, category, description, date string
}

// claim returns an expense of $5 to $85, or if held of $200 to $1,500. Its
// amount never ends in a zero, which JavaScript would leave out of an answer.
func (b *bench) claim(i int, held bool) claim {
	r := b.random(i)
	dimes := 50 + r.IntN(800)
	if held {
		dimes = 2000 + r.IntN(13000)
	}
	person, purchase := i/(claimants*claimsEach)*claimants+i%claimants, pick(r, purchases)
	return claim{
		number: i, amount: amount(10*dimes + 1 + r.IntN(9)), category: purchase[0],
		submitter:   fmt.Sprintf("%s%d@example.com", firstNames[person%len(firstNames)], person),
		description: fmt.Sprintf("%s in %s for %s", purchase[1], pick(r, cities), pick(r, purposes)),
		date:        fmt.Sprintf("2026-06-%02d", 1+i/claimants%claimsEach),
	}
}

func (c claim) json() string {
	return fmt.Sprintf(`{"amount":%s,"submitter":%q,"category":%q,"description":%q,"date":%q}`, c.amount, c.submitter, c.category, c.description, c.date)
}

func (c claim) envelope() string {
	return fmt.Sprintf(`{"message":{"data":%q,"attributes":{"source":"bench"},"messageId":"17%014d"},"subscription":"projects/demo/subscriptions/expenses"}`,
		base64.StdEncoding.EncodeToString([]byte(c.json())), c.number)
}

func (c claim) push(s *server, want ...string) call {
	return post(s.address, pipeline.PushPath, "", c.envelope(),
		append(want, `"amount":`+c.amount+",", `"submitter":"`+c.submitter+`"`, `"description":"`+c.description+`"`)...)
}

// event is a CloudEvent as Eventarc sends it. Its answer has no body, so the
// caller checks the store afterwards.
func event(s *server, id int, body string) call {
	return post(s.address, "/", fmt.Sprintf("Ce-Specversion: 1.0\r\nCe-Id: %d\r\nCe-Type: google.cloud.pubsub.topic.v1.messagePublished\r\n"+
		"Ce-Source: //pubsub.googleapis.com/projects/demo/topics/expenses\r\n", id), body)
}

func (b *bench) smallEvent(s *server, i int) call { return event(s, i, b.claim(i, false).envelope()) }

func (b *bench) smallExpense(s *server, i int) call {
	return b.claim(i, false).push(s, `"status":"approved"`, `"reviewer":"system"`)
}

func (b *bench) heldExpense(s *server, i int) call {
	return b.claim(i, true).push(s, `"status":"pending"`, `"source":"model"`, justification)
}

// message speaks A2A 0.3, the only version that both sides know.
func message(s *server, address string, i int, text string, want ...string) call {
	const format = `{"jsonrpc":"2.0","id":1,"method":"message/send","params":{"message":` +
		`{"kind":"message","messageId":"bench-%d","role":"user","parts":[{"kind":"text","text":%q}]}}}`
	return post(address, s.rpcPath, "", fmt.Sprintf(format, i, text), want...)
}

const completed = `"state":"completed"`

func (b *bench) quote(s *server, i int, sentence string) call {
	r := b.random(i)
	item := pick(r, goods)
	quantity := 2 + r.IntN(item.stock-1)
	net := quantity * item.cents
	vat := (net + 2) / 5
	return message(s, s.orders, i, fmt.Sprintf(sentence, quantity, item.reference), completed,
		`"total_ht":"`+amount(net)+`"`, `"total_tva":"`+amount(vat)+`"`, `"total_ttc":"`+amount(net+vat)+`"`)
}

func (b *bench) plainQuote(s *server, i int) call {
	return b.quote(s, i, "Je voudrais un devis pour %d %s.")
}

func (b *bench) freeFormQuote(s *server, i int) call {
	return b.quote(s, i, "Notre atelier refait ses établis la semaine prochaine et il nous faudrait %d %s, vous pouvez nous chiffrer ça ?")
}
