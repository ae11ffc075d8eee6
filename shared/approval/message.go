package approval

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/screen"
)

// The limits past which an expense is invalid. Those on attributes are Pub/Sub's.
const (
	MaxExpenseBytes = 64 << 10
	MaxDescription  = 8000
	MaxName         = 254

	maxAttributes     = 100
	maxAttributeBytes = 256 + 1024
	maxWrappers       = 3
)

// Message is an expense as it arrives. It is the only place where raw text exists.
type Message struct {
	// Channel keeps apart the ids of unrelated senders. It is empty for Pub/Sub.
	Channel string
	// ID, with Channel and the screened content, is the expense's identity. It
	// is hashed and never kept. Every message without one is a new expense.
	ID string
	// Data is the expense as JSON.
	Data       []byte
	Source     string
	Attributes map[string]string
	// By is the verified caller, if there is one.
	By string
	// Attended says that the sender reads the answer and can mend the message,
	// so an invalid one is reported but not stored.
	Attended bool
}

// Identify returns the id that a message's expense has or would have.
func (s *Service) Identify(m Message) string { return s.open(m).ID }

// open decodes and screens a message. The record is Invalid or has no status yet.
func (s *Service) open(m Message) Record {
	in := reading{attended: m.Attended}
	claim, expense := in.claim(m.Data)
	r := Record{Attributes: in.attributes(m.Attributes), SubmittedBy: m.By, Holds: []Hold{}}
	r.Source = in.report.Screen(m.Source).Truncate(MaxName)
	if len(in.problems) > 0 {
		r.Status, r.Error, r.Payload = Invalid, strings.Join(in.problems, "; "), in.payload(expense)
	}
	r.Redacted, r.SecurityEvent = append([]string{}, in.report.Redacted...), in.report.Injection

	if m.ID == "" {
		m.ID = rand.Text()
	}
	// The currency counts as written, so that the id does not depend on the policy.
	r.ID = digest(m.Channel, m.ID, claim.Amount.String(), claim.Currency, claim.Submitter.String(),
		claim.Category.String(), claim.Description.String(), claim.Date, r.Payload.String())
	r.Claim = claim
	r.Currency = money.InCurrency(claim.Currency, s.Policy.Currency)
	return r
}

// reading gathers what is found in one message. A problem never quotes it.
type reading struct {
	report   screen.Report
	problems []string
	// attended is true if a person may have typed the message.
	attended bool
}

func (in *reading) problem(format string, args ...any) {
	in.problems = append(in.problems, fmt.Sprintf(format, args...))
}

// claim also returns the expense's own JSON, out of any wrapping: base64 would
// hide its text from the screen.
func (in *reading) claim(data []byte) (claim Claim, expense []byte) {
	if len(data) > MaxExpenseBytes {
		in.problem("the expense is larger than %d bytes", MaxExpenseBytes)
		return claim, data
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	f, ok := unwrap(data, maxWrappers)
	switch {
	case !ok:
		in.problem("the message is not a JSON object%s", whyNoObject(data))
		return claim, data
	case f.several:
		in.problem("the message holds more than one expense, so send each on its own")
		return claim, data
	}
	claim.Amount, claim.Currency = in.amount(in.once("amount", f.Amount))
	claim.Currency = in.currency(in.once("currency", f.Currency), claim.Currency)
	if number := f.Submitter.raw; len(number) > 0 && len(bytes.Trim(number, "0123456789")) == 0 {
		f.Submitter.raw = fmt.Appendf(nil, "%q", number) // A staff number.
	}
	claim.Submitter = in.text("submitter", f.Submitter, MaxName, "")
	claim.Category = in.text("category", f.Category, MaxName, "")
	claim.Description = in.text("description", f.Description, MaxDescription, claim.Category.String())
	claim.Date = in.date(in.once("date", f.Date))
	return claim, f.whole
}

func (in *reading) once(name string, m member) json.RawMessage {
	if m.contested {
		in.problem("%s is given twice, with different values", name)
	}
	return m.raw
}

func missing(raw json.RawMessage) bool { return raw == nil || string(raw) == "null" }

func asText(raw json.RawMessage) (text string, ok bool) {
	if missing(raw) || json.Unmarshal(raw, &text) != nil {
		return "", false
	}
	return strings.TrimSpace(text), true
}

// text screens a field. A label, such as the category "SSN", may say what a bare
// number in it is.
func (in *reading) text(name string, m member, limit int, label string) screen.Text {
	raw := in.once(name, m)
	text, ok := asText(raw)
	screened := in.report.ScreenField(label, text)
	switch {
	case missing(raw):
		in.problem("%s is missing", name)
	case !ok:
		in.problem("%s is not text", name)
	case policy.Normal(screened.String()) == "":
		in.problem("%s is empty", name)
	case utf8.RuneCountInString(text) > limit:
		in.problem("%s is longer than %d characters", name, limit)
		return screened.Truncate(limit)
	}
	return screened
}

// amount also returns the currency that was written beside the number, if any.
func (in *reading) amount(raw json.RawMessage) (money.Cents, string) {
	if missing(raw) {
		in.problem("amount is missing")
		return 0, ""
	}
	text := string(raw)
	if raw[0] == '"' {
		text, _ = asText(raw)
	}
	var written money.Written
	amount, err := money.Parse(text)
	if in.attended && raw[0] == '"' {
		// To a program "1.250" is a decimal. Someone who types it may mean thousands.
		if _, doubt := money.ParseWritten(text, 0); errors.Is(doubt, money.ErrAmbiguous) {
			amount, err = 0, doubt
		}
	}
	if errors.Is(err, money.ErrNotNumber) {
		if written, err = money.ParseWritten(text, 0); err == nil {
			amount, err = money.FromDecimal(written.Value)
		}
	}
	if err != nil {
		in.problem("amount %v", err)
	} else if amount == 0 {
		in.problem("amount is zero")
	}
	return amount, written.Currency
}

func (in *reading) currency(raw json.RawMessage, beside string) string {
	text, isText := asText(raw)
	if missing(raw) || (isText && text == "") {
		return beside
	}
	code, ok := money.Currency(text)
	if !ok {
		in.problem("currency is not an ISO 4217 code such as USD")
		return ""
	}
	if money.InCurrency(beside, code) != code && beside != code {
		in.problem("amount and currency name different currencies")
	}
	return code
}

var dateLayouts = [...]string{
	time.DateOnly, time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07",
	"2006-01-02T15:04", "2006-01-02T15:04Z07:00",
}

func (in *reading) date(raw json.RawMessage) string {
	if missing(raw) {
		in.problem("date is missing")
		return ""
	}
	text, _ := asText(raw)
	text = strings.Replace(text, " ", "T", 1)
	for _, layout := range dateLayouts {
		// The zero time is what some programs send for "no date".
		if date, err := time.Parse(layout, text); err == nil && date.Year() > 1 {
			return date.Format(time.DateOnly)
		}
	}
	in.problem("date is not a calendar date written as YYYY-MM-DD")
	return ""
}

func (in *reading) attributes(raw map[string]string) map[screen.Text]screen.Text {
	screened := make(map[screen.Text]screen.Text, min(len(raw), maxAttributes))
	if len(raw) > maxAttributes {
		in.problem("the message has more than %d attributes", maxAttributes)
		return screened
	}
	for name, value := range raw {
		if len(name)+len(value) > maxAttributeBytes {
			in.problem("an attribute is longer than %d bytes", maxAttributeBytes)
			return map[screen.Text]screen.Text{}
		}
		screened[in.report.Screen(name)] = in.report.ScreenField(name, value)
	}
	return screened
}
