// Package notifytest receives notifications on loopback, for tests. Each
// receiver stops when its test ends.
package notifytest

import (
	"encoding/json"
	"net"
	"net/http"
	"net/mail"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/comptoir/shared/settings"
	"example.com/comptoir/shared/testenv"
)

// patience only ends a test that has already failed.
const patience = time.Minute

// Inbox is a running Mailpit, which takes mail for any address.
type Inbox struct {
	t    testing.TB
	smtp string
	api  string
}

// Received is a mail as Mailpit decoded it. Lines of Text end in "\n".
type Received struct {
	To      string
	Subject string
	Text    string
	Header  mail.Header
}

// Mailpit starts an empty inbox. Any flags are added to Mailpit's command line.
func Mailpit(t testing.TB, flags ...string) *Inbox {
	t.Helper()
	program := testenv.NeedProgram(t, "mailpit")
	web := "127.0.0.1:" + testenv.FreePort(t)
	inbox := &Inbox{t: t, smtp: "127.0.0.1:" + testenv.FreePort(t), api: "http://" + web + "/api/v1"}
	arguments := []string{
		"--listen", web, "--smtp", inbox.smtp,
		"--database", filepath.Join(t.TempDir(), "mailpit.db"), "--max", "0",
		"--disable-version-check", "--smtp-disable-rdns",
	}
	output := &testenv.Buffer{}
	server := exec.CommandContext(t.Context(), program, append(arguments, flags...)...)
	server.Env = []string{} // A developer's own settings could make it relay mail.
	server.Stdout = output
	server.Stderr = output
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() })

	if !eventually(func() bool { return listens(web) && listens(inbox.smtp) }) {
		t.Fatalf("Mailpit did not start:\n%s", output)
	}
	return inbox
}

// Env returns the settings that send mail here.
func (i *Inbox) Env() settings.Env {
	return settings.Env{
		"SMTP_URL":  "smtp://" + i.smtp,
		"MAIL_FROM": "Comptoir <comptoir@example.com>",
	}
}

// Messages returns every mail so far, oldest first.
func (i *Inbox) Messages() []Received {
	i.t.Helper()
	var list struct{ Messages []struct{ ID string } }
	i.get("/messages?limit=100000", &list)
	var messages []Received
	for _, summary := range slices.Backward(list.Messages) {
		messages = append(messages, i.message(summary.ID))
	}
	return messages
}

// Await returns the oldest mail to an address whose subject holds subjectPart.
// It waits for one, and fails the test if none comes.
func (i *Inbox) Await(to, subjectPart string) Received {
	i.t.Helper()
	matches := func(m Received) bool {
		return m.To == to && strings.Contains(m.Subject, subjectPart)
	}
	var messages []Received
	arrived := eventually(func() bool {
		messages = i.Messages()
		return slices.ContainsFunc(messages, matches)
	})
	if !arrived {
		for _, m := range messages {
			i.t.Logf("mail to %s: %s", m.To, m.Subject)
		}
		i.t.Fatalf("no mail to %s has %q in its subject", to, subjectPart)
	}
	return messages[slices.IndexFunc(messages, matches)]
}

func (i *Inbox) message(id string) Received {
	i.t.Helper()
	var message struct {
		To      []mail.Address
		Subject string
		Text    string
	}
	i.get("/message/"+id, &message)
	var header mail.Header
	i.get("/message/"+id+"/headers", &header)
	var recipients []string
	for _, to := range message.To {
		recipients = append(recipients, to.Address)
	}
	return Received{
		To:      strings.Join(recipients, ", "),
		Subject: message.Subject,
		Text:    strings.ReplaceAll(message.Text, "\r\n", "\n"),
		Header:  header,
	}
}

func (i *Inbox) get(path string, into any) {
	i.t.Helper()
	response, err := http.Get(i.api + path)
	if err != nil {
		i.t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		i.t.Fatalf("Mailpit answers %s at %s", response.Status, path)
	}
	if err := json.NewDecoder(response.Body).Decode(into); err != nil {
		i.t.Fatal(err)
	}
}

func listens(address string) bool {
	connection, err := net.Dial("tcp", address)
	if err != nil {
		return false
	}
	_ = connection.Close()
	return true
}

func eventually(done func() bool) bool {
	deadline := time.Now().Add(patience)
	for !done() {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(25 * time.Millisecond)
	}
	return true
}
