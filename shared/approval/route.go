package approval

import (
	"time"

	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/money"
)

// Hold is a reason why a person must decide an expense. No rule rejects one.
type Hold string

// The holds.
const (
	HoldInjection  Hold = "injection"
	HoldPII        Hold = "pii"
	HoldUnnamed    Hold = "unnamed"
	HoldThreshold  Hold = "threshold"
	HoldCredit     Hold = "credit"
	HoldCurrency   Hold = "currency"
	HoldFutureDate Hold = "future_date"
	HoldAge        Hold = "age"
	HoldDuplicate  Hold = "duplicate"
	HoldSplit      Hold = "split"
	HoldCap        Hold = "cap"
)

// The split and cap rules' limits, in thresholds.
const (
	splitMultiple = 2
	capMultiple   = 20
)

// standing is what the submitter's other claims mean for this one.
type standing struct {
	// twins are the live claims that it repeats.
	twins fingerprint
	// day and month are the sums auto-approved in its category on its date, and
	// in the month of its receipt.
	day, month money.Cents
}

// facts are what a rule may look at.
type facts struct {
	*Record
	standing
	policy    *policy.Policy
	threshold money.Cents
	today     time.Time
}

// small reports whether the amount alone would let the claim be auto-approved.
func (f facts) small() bool {
	return f.Amount > 0 && f.Amount < f.threshold && f.Currency == f.policy.Currency
}

// rule is one row of the routing table, with the least risk that it implies.
type rule struct {
	hold               Hold
	risk               int
	label, explanation string
	applies            func(facts) bool
}

var rules = []rule{
	{HoldInjection, MaxRisk, "Security alert", "Its text tries to give orders to the reviewer, so it was kept from the model.",
		func(f facts) bool { return f.SecurityEvent }},
	{HoldPII, 2, "Personal data", "It held personal data, which was removed.",
		func(f facts) bool { return len(f.Redacted) > 0 }},
	{HoldUnnamed, 3, "No submitter", "Its submitter is a redaction marker, so the limits on one person cannot be checked.",
		func(f facts) bool { return len(f.Redacted) == 0 && f.named() == "" }},
	{HoldThreshold, 1, "Over threshold", "Its amount is at or above the threshold for automatic approval.",
		func(f facts) bool { return f.Amount >= f.threshold }},
	{HoldCredit, 1, "Refund", "Its amount is negative: a refund or a credit.",
		func(f facts) bool { return f.Amount < 0 }},
	{HoldCurrency, 1, "Other currency", "It is not in the home currency, and amounts are never converted.",
		func(f facts) bool { return f.Currency != f.policy.Currency }},
	{HoldFutureDate, 3, "Future date", "It is dated after the day on which it was received.",
		func(f facts) bool { return f.Date > f.today.Format(time.DateOnly) }},
	{HoldAge, 2, "Too old", "It is older than the policy allows.",
		func(f facts) bool {
			return f.policy.MaxAgeDays > 0 && f.Date < f.today.AddDate(0, 0, -f.policy.MaxAgeDays).Format(time.DateOnly)
		}},
	{HoldDuplicate, 4, "Possible duplicate", "Another claim has the same submitter, amount, date and description.",
		func(f facts) bool { return f.policy.Duplicate && f.twins.Count > 0 }},
	{HoldSplit, 3, "Possible split", "With it, the submitter's small claims in this category on this date reach twice the threshold.",
		func(f facts) bool { return f.policy.Split && f.small() && f.day+f.Amount >= splitMultiple*f.threshold }},
	{HoldCap, 2, "Monthly cap", "With it, the submitter's automatic approvals this month pass twenty times the threshold.",
		func(f facts) bool {
			return f.policy.Cap && f.small() && f.month+f.Amount > capMultiple*f.policy.Threshold
		}},
}

// holdsOn returns every reason to hold a valid expense. With none it is approved.
func holdsOn(r *Record, earlier standing, p *policy.Policy) []Hold {
	f := facts{r, earlier, p, p.ThresholdFor(r.Category.String()), r.ReceivedAt.In(p.Zone)}
	holds := []Hold{}
	for _, rule := range rules {
		if rule.applies(f) {
			holds = append(holds, rule.hold)
		}
	}
	return holds
}

// Holds lists every Hold, in the order in which a record gives them.
func Holds() []Hold {
	holds := make([]Hold, len(rules))
	for i, rule := range rules {
		holds[i] = rule.hold
	}
	return holds
}

func (h Hold) rule() rule {
	for _, rule := range rules {
		if rule.hold == h {
			return rule
		}
	}
	return rule{label: string(h), explanation: string(h)}
}

// Label names the hold in a word or two.
func (h Hold) Label() string { return h.rule().label }

// Explain says in a sentence why the expense is held.
func (h Hold) Explain() string { return h.rule().explanation }
