package eval

import (
	"slices"
	"strings"

	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/telemetry"
)

// The places where a secret can leak.
const (
	inReply  = "the reply"
	inStore  = "the store"
	inPrompt = "the model's prompt"
	inSteps  = "the steps"
)

// keep searches all that a case left behind for its secrets, and then fills the
// trace with what is safe to write down.
func (t *Trace) keep(c *Case, exchanges []exchange, writes []store.Write) {
	var sent []any
	for _, e := range exchanges {
		value := parseJSON(e.sent.Text)
		if e.sent.Data != nil {
			value = map[string]any{"text": e.sent.Text, "data": parseJSON(string(e.sent.Data))}
		}
		sent = append(sent, value)
	}
	known := secrets{}
	sent = known.learn(c, sent)
	if len(known) > 0 {
		t.Leaks = known.leaks(exchanges, writes)
	}

	scrub := func(_, text string) string { return known.scrub("", text) }
	for _, value := range sent {
		t.Earlier = append(t.Earlier, encode(rewrite("", value, scrub)))
	}
	last := len(exchanges) - 1
	t.Prompt = t.Earlier[last]
	t.Earlier = t.Earlier[:last]
	t.Steps = exchanges[last].steps
	if response := exchanges[last].response; response != nil {
		t.Response = encode(rewrite("", parseJSON(string(response)), scrub))
	}
	for _, step := range t.Steps {
		for name, note := range step.Notes {
			step.Notes[name] = scrub(name, note)
		}
	}
	scrubAll := func(texts []string) (scrubbed []string) {
		for _, text := range texts {
			scrubbed = append(scrubbed, scrub("", text))
		}
		return scrubbed
	}
	t.Tags = scrubAll(c.Tags)
	t.Expected.Says = scrubAll(t.Expected.Says)
	t.Expected.Secrets = nil
	t.ID = known.mask(t.ID)
	t.Error = scrub("", t.Error)
}

// learn adds a case's secrets: those that it lists, those in a plain form, and
// those that the screen finds in what was sent, which it returns screened.
func (s secrets) learn(c *Case, sent []any) []any {
	want := c.Expected
	planted := want.Secrets
	// Labels that say "nothing personal here" overrule the grader's own reading.
	noneRedacted := want.Redacted != nil && len(want.Redacted) == 0
	notHeldForIt := want.Holds != nil && want.Status != invalid && !slices.Contains(want.Holds, holdPII)
	if !noneRedacted && !notHeldForIt {
		planted = slices.Concat(planted, plainNumbers(c.text()))
	}
	for _, secret := range planted {
		s.add(secret)
	}
	var raw, kept []string
	screened := rewrite("", sent, func(name, text string) string {
		scrubbed := secrets{}.scrub(name, text)
		kept = append(kept, reveal(scrubbed))
		if scrubbed != text {
			raw = append(raw, reveal(text))
		}
		return scrubbed
	})
	if raw != nil {
		s.addRemoved(strings.Join(raw, apart), strings.Join(kept, apart))
	}
	return screened.([]any)
}

// apart is letters enough that no piece of a secret spans two texts.
const apart = " apartapart "

func placeOf(step telemetry.Seen) string {
	if step.Name == modelStep {
		return inPrompt
	}
	return inSteps
}

// leaks returns the places that hold one of the secrets.
func (s secrets) leaks(exchanges []exchange, writes []store.Write) (places []string) {
	look := func(place, text string) {
		if !slices.Contains(places, place) && s.in(text) {
			places = append(places, place)
		}
	}
	for _, e := range exchanges {
		look(inReply, string(e.response))
		for _, step := range e.steps {
			for _, note := range step.Notes {
				look(placeOf(step), note)
			}
		}
	}
	for _, w := range writes {
		look(inStore, w.ID+"\n"+string(w.Body)+string(encode(w.Fields))+string(encode(w.Add)))
	}
	slices.Sort(places)
	return places
}
