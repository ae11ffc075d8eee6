package eval

import (
	"encoding/json"
	"time"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/telemetry"
)

// traceFormat is the version of the traces and reports that this release writes.
const traceFormat = 1

// Run is the first line of a traces file. Each line after it is a Trace.
type Run struct {
	Format   int       `json:"format"`
	Started  time.Time `json:"started"`
	Datasets []string  `json:"datasets"`
	Cases    int       `json:"cases"`
	Policy   string    `json:"policy"`
	// Threshold is the policy's, with its currency.
	Threshold string `json:"threshold"`
	// Service is where the models ran, and Model the one that reviewed expenses.
	// Both are empty if there was none.
	Service string `json:"service"`
	Model   string `json:"model"`
}

// What a trace's expectations rest on. Saved traces and reports hold these words.
const (
	ByLabel = "labels"
	// ByTable is the pipeline's own routing rules, so it cannot show that one is wrong.
	ByTable      = "routing table"
	ByArithmetic = "arithmetic"
)

// Trace is what happened to one case. It holds no raw personal data, even if the
// pipeline let some through.
type Trace struct {
	ID    string   `json:"eval_case_id"`
	Agent string   `json:"agent"`
	Tags  []string `json:"tags,omitempty"`
	// Earlier and Prompt are the messages sent, and Response the last one's answer:
	// an expense's record, or the orders agent's state, text and data.
	Earlier  []json.RawMessage `json:"earlier,omitempty"`
	Prompt   json.RawMessage   `json:"prompt"`
	Response json.RawMessage   `json:"response,omitempty"`
	Steps    []telemetry.Seen  `json:"steps"`
	Error    string            `json:"error,omitempty"`

	Expected Expected `json:"expected"`
	Basis    string   `json:"basis"`
	// Trusted lists what only the pipeline's own screen found, in a case graded ByTable.
	Trusted []string `json:"trusted,omitempty"`

	// Leaks lists the places where one of the case's secrets was found.
	Leaks []string `json:"leaks,omitempty"`
	// Stored is the status with which the expense is in the store.
	Stored string `json:"stored,omitempty"`
	// Listed holds the catalogue's terms for each line of the quote.
	Listed []pricedLine `json:"listed,omitempty"`
}

// The steps that the graders look for.
const (
	modelStep = "gemini"
	stockStep = "call stock"
)

// step returns the first step of a name, or nil.
func (t *Trace) step(name string) *telemetry.Seen {
	for i := range t.Steps {
		if t.Steps[i].Name == name {
			return &t.Steps[i]
		}
	}
	return nil
}

// record is an expense's record, as a client of the public contract reads it.
type record struct {
	ID            string       `json:"id"`
	Status        string       `json:"status"`
	Amount        money.Number `json:"amount"`
	Currency      string       `json:"currency"`
	Submitter     string       `json:"submitter"`
	Date          string       `json:"date"`
	Error         string       `json:"error"`
	Holds         []string     `json:"holds"`
	Redacted      []string     `json:"redacted"`
	SecurityEvent bool         `json:"security_event"`
	Review        *struct {
		Source    string `json:"source"`
		RiskScore int    `json:"risk_score"`
	} `json:"review"`
	Outcome *struct {
		Approved bool   `json:"approved"`
		Reviewer string `json:"reviewer"`
	} `json:"outcome"`
}

// answer is the orders agent's, as a client of the public contract reads it.
type answer struct {
	State string `json:"state"`
	Text  string `json:"text"`
	Data  struct {
		Quote     *quote               `json:"quote"`
		Shortages []Shortage           `json:"shortages"`
		Tools     []string             `json:"tools"`
		Order     *struct{ ID string } `json:"order"`
	} `json:"data"`
}

type quote struct {
	ID       string          `json:"id"`
	Lines    []pricedLine    `json:"lines"`
	TotalHT  decimal.Decimal `json:"total_ht"`
	TotalTVA decimal.Decimal `json:"total_tva"`
	TotalTTC decimal.Decimal `json:"total_ttc"`
}

type pricedLine struct {
	Line
	UnitPrice decimal.Decimal `json:"unit_price"`
	VATRate   decimal.Decimal `json:"vat_rate"`
	TotalHT   decimal.Decimal `json:"total_ht,omitzero"`
}
