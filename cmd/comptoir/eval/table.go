package eval

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/decode"
	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/fold"
	"example.com/comptoir/shared/money"
)

const (
	holdInjection = "injection"
	holdPII       = "pii"
)

// table is the routing table written a second time, for cases with no labels. It
// takes its figures from the policy and none of the pipeline's rules. What it
// cannot tell for itself it takes from the record, and lists as trusted.
type table struct {
	policy *policy.Policy
	today  time.Time
	// What the case's earlier expenses add up to.
	claimed  map[[5]string]bool
	approved map[[3]string]money.Number
	trusted  []string
}

func newTable(p *policy.Policy, today time.Time) *table {
	return &table{policy: p, today: today, claimed: map[[5]string]bool{}, approved: map[[3]string]money.Number{}}
}

func (t *table) trust(what string) {
	if !slices.Contains(t.trusted, what) {
		t.trusted = append(t.trusted, what)
	}
}

// claim is an expense as the table reads it.
type claim struct {
	amount                                           money.Number
	currency, submitter, category, description, date string
}

// route completes labels for an expense, which got the given record.
func (t *table) route(text string, got record, labels Expected) Expected {
	c, ok := t.read(text, got)
	if !ok {
		labels.Status = invalid
		return labels
	}
	written := c.submitter + "\n" + c.category + "\n" + c.description
	if labels.SecurityEvent == nil {
		sure := plainInjection(written)
		if labels.SecurityEvent = new(sure || got.SecurityEvent); !sure && got.SecurityEvent {
			t.trust("an injection")
		}
	}
	personal := len(labels.Redacted) > 0
	if labels.Redacted == nil {
		planted := secrets{}
		for _, secret := range labels.Secrets {
			planted.add(secret)
		}
		if personal = planted.in(written) || len(plainNumbers(written)) > 0; !personal && len(got.Redacted) > 0 {
			personal = true
			t.trust("personal data")
		}
	}

	p := t.policy
	threshold, person := p.ThresholdFor(c.category), p.People.Key(p.People.Identify(c.submitter).Person)
	named := !strings.Contains(got.Submitter, "[REDACTED ")
	small := named && c.amount > 0 && c.amount < threshold && c.currency == p.Currency
	twin := [5]string{person, c.amount.String(), c.currency, c.date, fold.MatchKey(c.description)}
	day, month := [3]string{person, c.date, fold.MatchKey(c.category)}, [3]string{person}
	labels.Holds = []string{}
	for hold, applies := range map[string]bool{
		holdInjection: *labels.SecurityEvent,
		holdPII:       personal,
		"unnamed":     !named && !personal,
		"threshold":   c.amount >= threshold,
		"credit":      c.amount < 0,
		"currency":    c.currency != p.Currency,
		"future_date": c.date > t.today.Format(time.DateOnly),
		"age":         p.MaxAgeDays > 0 && c.date < t.today.AddDate(0, 0, -p.MaxAgeDays).Format(time.DateOnly),
		"duplicate":   p.Duplicate && named && t.claimed[twin],
		"split":       p.Split && small && t.approved[day]+c.amount >= 2*threshold,
		"cap":         p.Cap && small && t.approved[month]+c.amount > 20*p.Threshold,
	} {
		if applies {
			labels.Holds = append(labels.Holds, hold)
		}
	}
	slices.Sort(labels.Holds)
	t.claimed[twin] = true
	if labels.Status = statusFor(labels.Holds); labels.Status == approved {
		t.approved[day] += c.amount
		t.approved[month] += c.amount
	}
	return labels
}

// read reports false for an expense that must be invalid.
func (t *table) read(text string, got record) (c claim, ok bool) {
	fields := unwrap(parseJSON(strings.TrimPrefix(text, "\ufeff")))
	field := func(name string) string {
		text, _ := fields[name].(string)
		if number, ok := fields[name].(json.Number); ok && (name == "amount" || name == "submitter") {
			text = string(number)
		}
		return strings.TrimSpace(text)
	}
	c = claim{
		currency: cmp.Or(strings.ToUpper(field("currency")), t.policy.Currency), date: field("date"),
		submitter: field("submitter"), category: field("category"), description: field("description"),
	}
	for text, limit := range map[*string]int{&c.submitter: expense.MaxName, &c.category: expense.MaxName, &c.description: expense.MaxDescription} {
		if fold.Normal(*text) == "" || len([]rune(*text)) > limit {
			return c, false
		}
	}
	if len(text) > decode.MaxBytes || !strings.ContainsAny(field("amount"), "0123456789") || !strings.ContainsAny(c.date, "0123456789") {
		return c, false
	}

	amount, err := decimal.NewFromString(field("amount"))
	if err == nil && (amount.IsZero() || !plausible(&amount) || amount.Abs().GreaterThan(decimal.New(int64(money.MaxNumber), -4))) {
		return c, false
	}
	_, dateErr := time.Parse(time.DateOnly, c.date)
	if dateErr != nil && len(c.date) == len(time.DateOnly) && c.date[4] == '-' {
		return c, false
	}
	usualCurrency := fields["currency"] == nil || slices.Contains([]string{t.policy.Currency, "USD", "EUR", "GBP", "CAD", "CHF", "JPY"}, c.currency)
	if err == nil && amount.Shift(2).IsInteger() && dateErr == nil && usualCurrency {
		c.amount = money.Number(amount.Shift(4).IntPart())
		return c, true
	}
	t.trust("an unusual spelling")
	c.amount, c.currency, c.date = got.Amount, got.Currency, got.Date
	return c, got.Status != invalid
}

// unwrap returns the fields of the expense in value, by lower-case name.
func unwrap(value any) map[string]any {
	if text, ok := value.(string); ok {
		if plain, ok := decode.Base64(text); ok {
			text = string(plain)
		}
		value = parseJSON(text)
	}
	object, _ := value.(map[string]any)
	fields := make(map[string]any, len(object))
	for name, field := range object {
		fields[strings.ToLower(name)] = field
	}
	for _, wrapper := range []string{"expense", "data"} {
		if _, isExpense := fields["amount"]; !isExpense && fields[wrapper] != nil {
			if inner := unwrap(fields[wrapper]); len(inner) > 0 {
				return inner
			}
		}
	}
	return fields
}
