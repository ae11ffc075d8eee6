package main

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"example.com/comptoir/shared/expense"
)

// soonHolds waits for a script that works in the background.
func (b *tab) soonHolds(expression string) {
	b.t.Helper()
	deadline := time.Now().Add(10 * time.Second)
	for !evaluateIn[bool](b, expression) && time.Now().Before(deadline) {
		time.Sleep(50 * time.Millisecond)
	}
	b.holds(expression)
}

func (b *tab) hasDescription(text string) {
	b.t.Helper()
	b.soonHolds(fmt.Sprintf(`document.querySelector("[name=description]")?.value === %q`, text))
}

// hasBlankForm gives a draft time to come back, and checks that none did.
func (b *tab) hasBlankForm() {
	b.t.Helper()
	b.do(chromedp.Sleep(500 * time.Millisecond))
	b.hasDescription("")
}

func (b *tab) typeClaim(amount, description string) {
	b.t.Helper()
	b.fill("[name=amount]", amount)
	b.fill("[name=category]", "Meals")
	b.fill("[name=description]", description)
}

func browseDraft(t *testing.T, c *chromium) {
	const typed = "Lunch, card 4111 1111 1111 1111"
	b := c.open(t, nil)
	b.visit("/")
	b.follow(".new")
	b.typeClaim("1,250", typed)
	b.reload()
	b.hasDescription(typed)
	b.audit()
	b.goBack(1)
	b.do(chromedp.NavigateForward())
	b.hasDescription(typed)
	b.leadsTo(200, chromedp.KeyEvent("c"))
	b.hasDescription(typed)
	b.leadsTo(200, chromedp.KeyEvent("q"))
	b.leadsTo(200, chromedp.KeyEvent("c"))
	b.hasDescription(typed)
	b.holds(`localStorage.length === 0 && sessionStorage.length === 1`)
	b.holds(`Object.values(sessionStorage).every(value => !/Lunch|4111 /.test(value + atob(value)))`)

	b.leadsTo(422, clickOn("#submit-expense"))
	b.shows("#amount-problem", "Type 1250 or 1.25.")
	b.fill("[name=amount]", "1250")
	b.fill("[name=description]", "Lunch for forty")
	b.leadsTo(200, chromedp.Reload())
	b.hasDescription("Lunch for forty")

	// The claim arrives, but its answer never shows. Sending the draft again makes no second one.
	b.holds(`fetch("/expenses/new", {method: "POST", body: new URLSearchParams(new FormData(document.forms["new-expense"]))})
		.then(answer => answer.ok)`)
	b.reload()
	b.hasDescription("Lunch for forty")
	b.follow("#submit-expense")
	b.shows(".notice", "Expense submitted")
	var list struct{ Expenses []expense.Record }
	call(t, "GET", b.URL+"/api/expenses", "", "", &list)
	if len(list.Expenses) != 1 {
		t.Errorf("there are %d expenses, want 1", len(list.Expenses))
	}
	b.reload()
	b.holds(`!document.querySelector(".notice")`)
	b.goBack(1)
	b.hasBlankForm()

	b.typeClaim("12", "A false start")
	b.reload()
	b.follow("#discard")
	b.hasBlankForm()

	b.typeClaim("12", "Not for the next person")
	b.actAs("alice@example.com")
	b.hasBlankForm()
	b.holds(`sessionStorage.length === 0`)
}

func browseRefusedForm(b *tab, _ bool) {
	b.visit("/expenses/new")
	b.typeClaim("12", " ")
	b.fill("[name=currency]", "ZZZ")
	b.leadsTo(422, clickOn("#submit-expense"))
	b.soonHolds(`document.activeElement.name === "currency"`)
	b.holds(`document.activeElement.ariaDescribedByElements[0].textContent.includes("ISO 4217")`)
}
