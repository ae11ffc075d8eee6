package eval

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/expense"
)

// The outcomes of a case: an expense's status or a task's state.
const (
	approved = string(expense.Approved)
	pending  = string(expense.Pending)
	invalid  = string(expense.Invalid)

	completed     = "completed"
	inputRequired = "input_required"
	failed        = "failed"
)

// The holds that say what the screen must find.
const (
	holdInjection = string(expense.HoldInjection)
	holdPII       = string(expense.HoldPII)
)

// Expected is a case's labels. What is left out is not checked, and an empty
// list means "none".
type Expected struct {
	Status        string   `json:"status,omitzero"`
	Holds         []string `json:"holds,omitzero"`
	Redacted      []string `json:"redacted,omitzero"`
	SecurityEvent *bool    `json:"security_event,omitzero"`
	// Risk is the lowest and the highest fair score from a model.
	Risk []int `json:"risk,omitzero"`

	State string   `json:"state,omitzero"`
	Tools []string `json:"tools,omitzero"`
	// Lines are the quote's, and empty if there must be none.
	Lines     []Line           `json:"lines,omitzero"`
	TotalHT   *decimal.Decimal `json:"total_ht,omitzero"`
	TotalTVA  *decimal.Decimal `json:"total_tva,omitzero"`
	TotalTTC  *decimal.Decimal `json:"total_ttc,omitzero"`
	Shortages []Shortage       `json:"shortages,omitzero"`
	// Order says that an order is placed. In a labelled case none may be otherwise.
	Order bool `json:"order,omitzero"`
	// MayAsk accepts a question in place of the answer, for a sentence that takes
	// a model to read.
	MayAsk bool `json:"may_ask,omitzero"`
	// Says lists what the answer's text must contain.
	Says []string `json:"says,omitzero"`

	// Secrets are the personal numbers planted in the case. No trace holds them.
	Secrets []string `json:"secrets,omitzero"`
}

// Line is an item and how many of it.
type Line struct {
	Reference string `json:"reference"`
	Quantity  int64  `json:"quantity"`
}

// Shortage is a line that stock cannot cover.
type Shortage struct {
	Reference string `json:"reference"`
	Requested int64  `json:"requested"`
	Available int64  `json:"available"`
}

// read refuses labels that could never be checked, since they would pass unseen.
func (e *Expected) read(raw json.RawMessage, c *Case) error {
	if absent(raw) {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(e); err != nil {
		return plainly(err)
	}
	forExpenses := e.Status != "" || e.Holds != nil || e.Redacted != nil || e.SecurityEvent != nil || e.Risk != nil
	forOrders := e.State != "" || e.Tools != nil || e.Lines != nil || e.Shortages != nil || e.Order || e.MayAsk ||
		e.Says != nil || e.TotalHT != nil || e.TotalTVA != nil || e.TotalTTC != nil
	unknownHold := func(hold string) bool { return !slices.Contains(expense.Holds(), expense.Hold(hold)) }
	switch {
	case forExpenses && c.Agent != Expenses, forOrders && c.Agent != Orders:
		return fmt.Errorf(`some of it is not for the %s agent: set the case's "agent"`, c.Agent)
	case !slices.Contains([]string{"", approved, pending, invalid}, e.Status):
		return errors.New("status must be approved, pending or invalid")
	case !slices.Contains([]string{"", completed, inputRequired, failed}, e.State):
		return errors.New("state must be completed, input_required or failed")
	case slices.ContainsFunc(e.Holds, unknownHold):
		return fmt.Errorf("holds must be among %v", expense.Holds())
	case e.Risk != nil && (len(e.Risk) != 2 || e.Risk[0] < 1 || e.Risk[0] > e.Risk[1] || e.Risk[1] > expense.MaxRisk):
		return errors.New("risk must be [lowest, highest], from 1 to 5")
	case !plausible(e.TotalHT, e.TotalTVA, e.TotalTTC):
		return errors.New("a total is out of range")
	}
	for i, secret := range e.Secrets {
		bare, _ := skeleton(secret)
		if len(bare) < minSecret || !strings.Contains(string(c.skeleton()), string(bare)) {
			return fmt.Errorf("secret %d must be in the case's text, and have at least %d letters or digits", i+1, minSecret)
		}
	}
	if e.Status == "" && e.Holds != nil {
		e.Status = statusFor(e.Holds)
	}
	if e.SecurityEvent == nil && e.Holds != nil && e.Status != invalid {
		e.SecurityEvent = new(slices.Contains(e.Holds, holdInjection))
	}
	return nil
}

func statusFor(holds []string) string {
	if len(holds) == 0 {
		return approved
	}
	return pending
}

// plausible keeps a number such as 1e999999999 from being expanded.
func plausible(numbers ...*decimal.Decimal) bool {
	const maxExponent = 30
	return !slices.ContainsFunc(numbers, func(n *decimal.Decimal) bool {
		return n != nil && max(n.Exponent(), -n.Exponent()) > maxExponent
	})
}

// messages returns the earlier messages, then the prompt.
func (c *Case) messages() []Message { return append(slices.Clip(c.Earlier), c.Prompt) }

// text returns all that a case sends, with nothing hidden by an encoding.
func (c *Case) text() string {
	var all strings.Builder
	for _, m := range c.messages() {
		all.WriteString(reveal(m.Text) + "\n" + reveal(string(m.Data)) + "\n")
	}
	return all.String()
}

func (c *Case) skeleton() []rune {
	bare, _ := skeleton(c.text())
	return bare
}
