package main

import (
	"fmt"
	"maps"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/comptoir/cmd/comptoir/local"
	"example.com/comptoir/functions/entry"
	"example.com/comptoir/functions/pipeline"
	"example.com/comptoir/shared/settings"
)

// wantFailure runs a command that must fail, print nothing on standard output and say why.
func (m *machine) wantFailure(args []string, why ...string) {
	m.t.Helper()
	stdout, stderr, err := m.try(args...)
	if err == nil || stdout != "" {
		m.t.Errorf("comptoir %s: %v, and printed:\n%.500s", strings.Join(args, " "), err, stdout)
	}
	for _, part := range why {
		if !strings.Contains(stderr, part) {
			m.t.Errorf("comptoir %s does not say %q:\n%s", strings.Join(args, " "), part, stderr)
		}
	}
}

func (m *machine) wantNothingComplete() {
	m.t.Helper()
	reviewing := m.with(settings.Env{"REVIEWERS": local.DefaultPerson})
	for _, args := range [][]string{
		{"expenses", "list"},
		{"expenses", "list", "--submitter", aliceReviewer},
		{"expenses", "export"},
		{"policy", "try", format1Path("policy.yaml")},
	} {
		reviewing.wantFailure(args, `run "comptoir store upgrade"`)
	}
}

func TestCommandsWaitForTheUpgradeOfFirestore(t *testing.T) {
	t.Parallel()
	m := firestoreMachine(t).withReleasedStore()
	m.wantNothingComplete()
	for _, args := range [][]string{
		{"expenses", "submit", claim(12, "Bus")},
		{"expenses", "approve", releasedID(t, "pending"), "--as", daveReviewer},
	} {
		m.wantFailure(args, `run "comptoir store upgrade"`)
	}
	for _, flag := range []string{"--dry-run=true", "--dry-run=false"} {
		_, stderr, err := m.try("expenses", "import", format1Path("card.csv"), flag, "--as", daveReviewer)
		if err == nil || !strings.Contains(stderr, `run "comptoir store upgrade"`) {
			t.Errorf("an import with %s: %v\n%s", flag, err, stderr)
		}
	}
	if got := m.showExpense(releasedID(t, "staff-number")).Owner; got != aliceReviewer {
		t.Errorf("before the upgrade, the staff number's claim is shown as %q's", got)
	}

	// None of those commands has upgraded anything.
	wantPrinted(t, m.run("store", "upgrade"), fmt.Sprintf("expenses: upgraded %d documents", len(releasedRecords(t))))
	wantPrinted(t, m.run("store", "upgrade"), "expenses: upgraded 0 documents", "agents: upgraded 0 documents")
}

func TestAFunctionUpgradesASmallFirestoreItself(t *testing.T) {
	t.Parallel()
	m := firestoreMachine(t).withReleasedStore()
	desk := m.serve(entry.ExpenseDesk)
	var page struct{ Expenses []releasedRecord }
	status := untilUpgraded(t, func() int {
		return call(t, http.MethodGet, desk.URL+"/api/expenses?limit=500", daveReviewer, "", &page)
	})
	if status != http.StatusOK || len(page.Expenses) != len(releasedRecords(t)) {
		t.Errorf("the list gave %d, with %d expenses", status, len(page.Expenses))
	}
}

// untilUpgraded repeats a request while it is answered with 503, as its sender would.
func untilUpgraded(t testing.TB, request func() int) int {
	for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		if status := request(); status != http.StatusServiceUnavailable {
			return status
		}
	}
	t.Error("a request is still answered with 503")
	return http.StatusServiceUnavailable
}

// Each generated person has 24 auto-approvals of 80, which leaves 80 of the cap, and a pending claim.
const (
	generatedPeople    = 100
	generatedApprovals = 24
)

func generatedPerson(person int) string { return fmt.Sprintf("person%d@example.com", person) }

// generatedID sorts by claim first, so that each person's expenses fall in many commits.
func generatedID(person, claim int) string { return fmt.Sprintf("claim%02dperson%03d", claim, person) }

// releasedExpense returns the document that the first release keeps in Firestore for a message.
func releasedExpense(m *machine, name string) map[string]any {
	docs := firestoreDocuments(m.t, filepath.Join(m.env["COMPTOIR_DATA"], "expenses.db"))
	return docs["expenses/"+releasedID(m.t, name)]
}

// generateExpenses returns copies of two of Bob's expenses, as other people's. They
// still name Bob's month as where they were counted, so the upgrade must add each to
// its owner's, as it does for a respelled submitter.
func generateExpenses(m *machine) documents {
	approved, pending := releasedExpense(m, "auto"), releasedExpense(m, "pending")
	approvedID, pendingID := releasedID(m.t, "auto"), releasedID(m.t, "pending")
	docs := documents{}
	add := func(model map[string]any, person int, oldID, id string, replacements ...string) {
		replacements = append(replacements, oldID, id, "bob@example.com", generatedPerson(person))
		fields := maps.Clone(model)
		fields["submitter"] = generatedPerson(person)
		fields["body"] = strings.NewReplacer(replacements...).Replace(model["body"].(string))
		docs["expenses/"+id] = fields
	}
	for person := range generatedPeople {
		add(pending, person, pendingID, generatedID(person, 0))
		for claim := 1; claim <= generatedApprovals; claim++ {
			date := fmt.Sprintf("2026-04-%02d", claim)
			add(approved, person, approvedID, generatedID(person, claim), "2026-06-02", date, `"amount":45.00`, `"amount":80.00`)
		}
	}
	return docs
}

func TestStoreUpgradeSurvivesAKillAndRunsBesideTheFunctions(t *testing.T) {
	m := firestoreMachine(t).withReleasedStore()
	generated := generateExpenses(m)
	m.putDocuments("expenses", generated)
	total := len(generated) + len(releasedRecords(t))

	killed := m.launch("store", "upgrade")
	progress := fmt.Sprintf(" of %d documents", total)
	killed.await(t, "its progress", func() bool { return strings.Contains(killed.Log.String(), progress) })
	killed.kill()
	m.wantNothingComplete()

	desk, trigger := m.serve(entry.ExpenseDesk).URL, m.triggerAt(releasedAt(t))
	var users sync.WaitGroup
	const atOnce = 4
	for first := range atOnce {
		users.Go(func() {
			for person := first; person < generatedPeople; person += atOnce {
				checkGeneratedPerson(t, desk, trigger, person)
			}
		})
	}
	stdout, stderr, err := m.try("store", "upgrade")
	users.Wait()
	if err != nil || !strings.Contains(stdout, "It is up to date.") {
		t.Fatalf("the second run: %v\n%s%s", err, stdout, stderr)
	}
	wantPrinted(t, m.run("store", "upgrade"), "expenses: upgraded 0 documents")

	m.wantNewApprovals(len(generated) + generatedPeople)
}

// checkGeneratedPerson approves a person's pending claim, and proves that each of
// their auto-approvals counts exactly once: 80 more fit under the cap, and then nothing.
func checkGeneratedPerson(t *testing.T, desk, trigger string, person int) {
	for _, c := range []struct{ amount, date, wantHolds string }{
		{"80", "2026-05-01", "[]"},
		{"1", "2026-05-02", "[cap]"},
	} {
		body := pushBody(c.date, claimBy(generatedPerson(person), c.amount, "Meals", "Lunch", c.date))
		var reply pipeline.Reply
		status := untilUpgraded(t, func() int { return call(t, http.MethodPost, trigger+pipeline.PushPath, "", body, &reply) })
		if status != http.StatusOK || fmt.Sprint(reply.Expense.Holds) != c.wantHolds {
			t.Errorf("person %d claims %s: %d %+v, want the holds %s", person, c.amount, status, reply.Expense, c.wantHolds)
		}
	}
	status := untilUpgraded(t, func() int { return decide(t, desk, generatedID(person, 0), daveReviewer, "approve") })
	if status != http.StatusOK {
		t.Errorf("approving the claim of %s gave %d", generatedPerson(person), status)
	}
}
