package main

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// These tests do what a hurried person does, and check that it approves nothing unmeant.

// withAndWithoutScript runs a test on a desktop with JavaScript, and on a phone without.
func withAndWithoutScript(test func(b *tab, script bool)) func(*testing.T, *chromium) {
	return func(t *testing.T, c *chromium) {
		t.Run("script", func(t *testing.T) { test(c.open(t, nil), true) })
		t.Run("no script", func(t *testing.T) {
			b := c.open(t, nil)
			b.resemble(phoneWidth, "light")
			b.disableScript()
			test(b, false)
		})
	}
}

func tickBox(id string) string { return fmt.Sprintf(".pick input[value=%q]", id) }

// ticksAreMineOrNone checks that no box is ticked but those of the given expenses.
func (b *tab) ticksAreMineOrNone(mine ...string) {
	b.t.Helper()
	for _, id := range evaluateIn[[]string](b, `[...document.querySelectorAll(".pick :checked")].map(box => box.value)`) {
		if !slices.Contains(mine, id) {
			b.t.Errorf("an expense that nobody chose is ticked: %s", id)
		}
	}
}

// The first rows stay in the queue throughout, since Chromium knows a form by its first fields.
func browseBackToTicks(b *tab, script bool) {
	ids := b.queue("Flight", "Hotel", "Train", "Taxi", "Stand", "Dinner", "Books", "Course")
	b.visit("/?order=age")
	b.do(clickOn(tickBox(ids[3])), clickOn(tickBox(ids[4])))
	b.follow(".row:nth-child(3) a")
	b.follow("#approve")
	b.goBack(2)
	b.ticksAreMineOrNone(ids[3], ids[4])

	b.visit("/?order=age&hold=threshold")
	b.do(clickOn(tickBox(ids[4])))
	b.approveElsewhere(ids[3])
	b.reload()
	b.ticksAreMineOrNone(ids[4])
	if !script {
		return
	}

	// One expense leaves and one arrives, so every position is there to be ticked again.
	b.visit("/?order=age&category=travel")
	b.do(clickOn("#select-all"))
	b.follow(".row:nth-child(3) a")
	b.follow("#approve")
	b.queue("Newcomer")
	b.goBack(2)
	b.ticksAreMineOrNone(ids...)
	b.holds(`document.querySelector("#select-all").checked === !document.querySelector(".pick input:not(:checked)")`)
}

func browseBackToNotes(b *tab, _ bool) {
	ids := b.queue("Flight", "Hotel", "Train")
	b.visit("/expenses/" + ids[0])
	b.fill("#approval-note", "About the flight")
	b.do(clickOn("#open-rejection"))
	b.fill("#rejection-note", "About the flight")
	b.follow("[data-key=n]")
	const noNotes = `[...document.querySelectorAll("[name=notes]")].every(note => note.value === "")`
	b.shows("#description", "Hotel")
	b.holds(noNotes)

	b.goBack(1)
	b.shows("#description", "Flight")
	b.holds(noNotes)
}

// staysAfterEnter presses Enter on an element, and checks that no form was sent.
func (b *tab) staysAfterEnter(selector string, modifiers kb.Modifier) {
	b.t.Helper()
	b.holds(`window.stayed = true`)
	b.do(chromedp.Focus(chromedp.CSS(selector)))
	b.pressEnter(modifiers)
	b.do(chromedp.Sleep(500 * time.Millisecond))
	if !evaluateIn[bool](b, `window.stayed === true`) {
		b.t.Fatalf("Enter on %s, with the modifiers %d, sent a form", selector, modifiers)
	}
}

func browseEnterOnTicks(b *tab, script bool) {
	ids := b.queue("Flight", "Hotel")
	b.visit("/")
	b.do(clickOn(tickBox(ids[0])))
	b.staysAfterEnter(tickBox(ids[0]), 0)
	b.staysAfterEnter(tickBox(ids[1]), kb.ModifierCtrl)
	if script {
		b.staysAfterEnter("#select-all", 0)
		b.staysAfterEnter("#approve-selected", kb.ModifierCtrl)
	}
	b.stored(ids, "pending", "pending")

	b.leadsTo(200, chromedp.SendKeys(chromedp.CSS("#approve-selected"), "\r"))
	b.stored(ids, "approved", "pending")
}

func browseRejectChord(b *tab, script bool) {
	ids := b.queue("Flight")
	b.visit("/expenses/" + ids[0])
	b.fill("#approval-note", "No receipt")
	b.staysAfterEnter("#approval-note", kb.ModifierCtrl)
	b.staysAfterEnter("#approval-note", kb.ModifierMeta)
	if !script {
		b.stored(ids, "pending")
		return
	}
	b.staysAfterEnter("#approve", kb.ModifierCtrl)
	b.stored(ids, "pending")

	b.reload()
	b.leadsTo(200, chromedp.KeyEvent("aSeen the receipt\r"))
	b.visit("/expenses/" + ids[0])
	b.shows(".history", "Approved by", "Seen the receipt")
}

func browseCorrection(t *testing.T, c *chromium) {
	b := c.open(t, nil)
	b.resemble(phoneWidth, "light")
	for _, typed := range []struct{ category, description, shown string }{
		{"Meals", "Paid with 4111 1111 1111 1111", "Paid with [REDACTED CREDIT CARD]"},
		{"Passport", "123456789", "[REDACTED PASSPORT]"},
	} {
		b.visit("/expenses/new")
		b.fill("[name=amount]", "twelve")
		b.fill("[name=category]", typed.category)
		b.fill("[name=description]", typed.description)
		b.fill("[name=merchant]", "Chez Paul")
		b.fill("[name=reference]", "T-2041")
		b.leadsTo(422, clickOn("#submit-expense"))
		b.shows("[name=description]", typed.shown)
		b.fill("[name=amount]", "12")
		b.fill("[name=category]", "Fees")
		b.follow("#submit-expense")
		b.shows("main", "It is pending", "Personal data", "Chez Paul", "T-2041")
	}
	b.audit()
}

func browsePair(t *testing.T, c *chromium) {
	b := c.open(t, nil)
	hotel := bobsClaim(640, "Hotel")
	ids := []string{b.publish(hotel, "first"), b.publish(hotel, "second"), b.queue("Flight")[0]}
	b.visit("/expenses/" + ids[1])
	b.shows(".duplicates", "Earlier claim")
	b.follow("#approve")

	b.visit("/?order=age")
	b.shows(".row:first-child", "640.00", "Possible duplicate")
	b.holds(`!document.querySelector(".row:first-child input")`)
	b.do(clickOn("#select-all"))
	b.follow("#approve-selected")
	b.stored(ids, "pending", "approved", "approved")
	b.follow(".row a")
	b.shows(".duplicates", "Later claim", "Approved")
}
