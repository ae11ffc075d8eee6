package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/comptoir/shared/gemini/geminitest"
	"example.com/comptoir/shared/notify/notifytest"
	"example.com/comptoir/shared/settings"
)

const (
	alice, mia = "alice@example.com", "mia@example.com"

	underMia = "managers: {alice@example.com: mia@example.com}\nreviewers: [carol@example.com]\n"
)

// fileWith returns the path of a new file.
func fileWith(t testing.TB, name string, content []byte) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func withPolicy(t testing.TB, rules string) settings.Env {
	return settings.Env{"EXPENSE_POLICY": fileWith(t, "policy.yaml", []byte(rules))}
}

// photoFile is a real picture, which differs for each width.
func photoFile(t testing.TB, width int) string {
	var content bytes.Buffer
	if err := png.Encode(&content, image.NewGray(image.Rect(0, 0, width, 600))); err != nil {
		t.Fatal(err)
	}
	return fileWith(t, fmt.Sprint("photo-", width, ".png"), content.Bytes())
}

func (b *tab) pickReceipts(paths ...string) {
	b.t.Helper()
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#receipt"), paths))
}

// awaits polls until an expression is true.
func (b *tab) awaits(expression string) {
	b.t.Helper()
	for start := time.Now(); !evaluateIn[bool](b, "Boolean("+expression+")"); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			b.t.Fatalf("this never came true: %s\n%s", expression, b.text("main"))
		}
	}
}

// followMail signs in as an e-mail's recipient, and opens its link on a phone.
func (b *tab) followMail(mail notifytest.Received) {
	b.t.Helper()
	links := regexp.MustCompile(`https?://\S+`).FindAllString(mail.Text, -1)
	if len(links) != 1 || !strings.HasPrefix(links[0], b.URL+"/expenses/") {
		b.t.Fatalf("the e-mail's links are %q", links)
	}
	b.visit("/expenses")
	b.actAs(mail.To)
	b.resemble(phoneWidth, "light")
	b.leadsTo(200, chromedp.Navigate(links[0]))
}

func readsTotal(t *testing.T, total string) settings.Env {
	const answer = `{"merchant": "Hôtel du Parc", "date": "2026-06-26", "total": %s, "tax": 16.36, "currency": "USD",
		"risk_score": 1, "justification": "An ordinary stay."}`
	return geminitest.New(t, geminitest.Text(fmt.Sprintf(answer, total))).Env()
}

func browseWholeLife(t *testing.T, c *chromium) {
	inbox := notifytest.Mailpit(t)
	b := c.open(t, inbox.Env().With(readsTotal(t, "180")).With(withPolicy(t, underMia+"read_receipts: true")))
	b.visit("/")
	b.actAs(alice)
	b.resemble(phoneWidth, "light")
	b.visit("/expenses/new")
	b.pickReceipts(photoFile(t, 400))
	b.awaits(`!document.querySelector("#filled").hidden`)
	b.shows("[name=amount], [name=date], [name=merchant], #uploaded", "180.00", "2026-06-26", "Hôtel du Parc", "photo-400.png")
	b.fill("[name=amount]", "810")
	b.fill("[name=category]", "Lodging")
	b.fill("[name=description]", "One night in Lyon")
	b.audit()
	b.resemble(phoneWidth, "light")
	b.follow("#submit-expense")
	b.shows("#assigned", mia)

	b.followMail(inbox.Await(mia, "810.00 USD from alice@example.com waits"))
	b.shows("#mismatches", "810.00", "180.00")
	b.do(chromedp.ScrollIntoView(chromedp.CSS(".receipt img")))
	b.awaits(`document.querySelector(".receipt img").naturalWidth === 400`)
	b.audit()
	b.do(chromedp.KeyEvent("w"), chromedp.KeyEvent("The receipt says 180."))
	b.leadsTo(200, chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(kb.ModifierCtrl)))
	b.shows(".notice", "Returned 810.00 USD")

	b.followMail(inbox.Await(alice, "returned with a question"))
	b.shows("#decision", "Returned by "+mia, "The receipt says 180.")
	b.holds(`document.querySelector("#decision q").getBoundingClientRect().bottom < 640`)
	b.audit()
	b.follow("#correct")
	b.fill("[name=amount]", "180")
	b.fill("[name=notes]", "I swapped two digits.")
	b.do(chromedp.Sleep(200 * time.Millisecond))
	b.reload()
	b.awaits(`document.querySelector("[name=notes]")?.value === "I swapped two digits."`)
	b.audit()
	b.follow("#submit-expense")
	b.shows(".notice", "Your correction was sent")

	b.followMail(inbox.Await(mia, "180.00 USD from alice@example.com was updated"))
	b.shows("#decision", "The receipt says 180.", "810.00", "180.00", "I swapped two digits.")
	b.holds(`!document.querySelector("#mismatches")`)
	b.do(clickOn("#open-cut"))
	b.fill("#cut-amount", "150")
	b.fill("#cut-note", "The minibar is not covered.")
	b.follow("#cut")
	b.shows(".notice", "Approved 150.00 USD")

	last := inbox.Await(alice, "180.00 USD was approved for 150.00 USD")
	b.followMail(last)
	b.shows("h1, #claimed, #decision", "150.00", "180.00 USD claimed", "Approved by "+mia, "The minibar is not covered.")
	b.audit()
	if count := len(inbox.Messages()); count != 4 || !strings.Contains(last.Text, "The minibar is not covered.") {
		t.Errorf("there are %d e-mails, and the last says:\n%s", count, last.Text)
	}
}

func browseReceipts(t *testing.T, c *chromium) {
	b := c.open(t, nil)
	b.visit("/expenses/new")
	b.fill("[name=amount]", "250")
	b.fill("[name=category]", "Travel")
	b.fill("[name=description]", "Train to Lyon")
	b.pickReceipts(fileWith(t, "notes.jpg", []byte("plain text")), photoFile(t, 300), photoFile(t, 301))
	b.awaits(`document.querySelectorAll("#uploaded li").length === 2`)
	b.shows("#not-sent", "notes.jpg", "must be a JPEG")
	b.do(clickOn("#uploaded li:last-child button"), chromedp.Sleep(200*time.Millisecond))

	// What was typed and what was sent both outlast leaving the page.
	b.visit("/expenses")
	b.goBack(1)
	b.awaits(`document.querySelectorAll("#uploaded li").length === 1`)
	b.shows("[name=description]", "Train to Lyon")
	b.follow("#submit-expense")
	b.holds(`document.querySelectorAll("figure.receipt").length === 1`)

	b.leadsTo(200, chromedp.SetUploadFiles(chromedp.CSS("#receipt"), []string{photoFile(t, 302)}))
	b.shows(".notice", "The receipt was added")
	b.audit()
	b.reload()
	b.holds(`document.querySelectorAll("figure.receipt").length === 2 && !document.querySelector(".notice")`)
	b.do(clickOn(".receipt:first-of-type summary"))
	b.follow(".receipt:first-of-type .danger")
	b.holds(`document.querySelectorAll("figure.receipt").length === 1`)
	b.do(clickOn("#open-withdrawal"))
	b.follow("#withdraw")
	b.shows("#decision", "Withdrawn by")
}

func browseReceiptsWithoutScript(t *testing.T, c *chromium) {
	b := c.open(t, readsTotal(t, "45.5").With(withPolicy(t, "read_receipts: true")))
	b.disableScript()
	b.visit("/expenses/new")
	b.fill("[name=description]", "One night in Lyon")
	b.pickReceipts(photoFile(t, 300))
	b.follow("[name=read]")
	b.shows("[name=amount], [name=description], #uploaded", "45.50", "One night in Lyon", "1 receipt is kept")
	b.fill("[name=category]", "Lodging")
	b.follow("#submit-expense")
	b.shows("#decision, .reading", "Auto-approved", "Hôtel du Parc · 45.50 USD · tax 16.36 USD")
	b.pickReceipts(photoFile(t, 301))
	b.follow("#attach")
	b.holds(`document.querySelectorAll("figure.receipt").length === 2`)
}

func browseStandIn(t *testing.T, c *chromium) {
	b := c.open(t, withPolicy(t, underMia))
	id := b.publish(strings.Replace(bobsClaim(150, "Flight"), "bob@", "alice@", 1), "test")
	b.visit("/")
	b.actAs(mia)
	b.follow(`nav a[href="/stand-ins"]`)
	b.fill("[name=stand_in]", "Tom Stone")
	b.do(chromedp.Evaluate[chromedp.Void](`document.querySelector("[name=to]").value = document.querySelector("[name=from]").value`))
	b.leadsTo(422, clickOn("#name-stand-in"))
	b.awaits(`document.activeElement.name === "stand_in"`)
	b.fill("[name=stand_in]", "tom@example.com")
	b.follow("#name-stand-in")
	b.shows("#stand-ins", "tom@example.com stands in for "+mia)
	b.audit()

	b.actAs("tom@example.com")
	b.visit("/")
	b.shows("h1, #standing-in, .rows", "My queue", mia, "Flight")
	b.audit()
	b.visit("/expenses/" + id)
	b.follow("#approve")

	b.actAs("carol@example.com")
	b.audit()
	b.visit("/expenses/" + id)
	b.do(clickOn("#open-voiding"))
	b.fill("#void-note", "Paid by the company's card.")
	b.follow("#void")
	b.shows("#decision", "Approved by tom@example.com, standing in for "+mia, "Voided by carol@example.com", "company's card")
	b.audit()

	for start := time.Now(); !strings.Contains(b.text("#messages"), "was voided") && time.Since(start) < time.Minute; {
		b.visit("/dev-ui/messages")
	}
	b.shows("#messages", "To "+alice, "was approved by tom@example.com", "was voided by carol@example.com")
	b.audit()
	b.follow("#messages article:first-child a")
	b.shows("#decision", "Voided")
}
