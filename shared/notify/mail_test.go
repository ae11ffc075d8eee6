package notify

import (
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/comptoir/shared/notify/notifytest"
	"example.com/comptoir/shared/settings"
)

var hello = Mail{ID: "1", To: "ann@example.com", Subject: "Hello", Text: "Hello"}

func send(t *testing.T, mailer *Mailer, letter Mail) {
	t.Helper()
	if err := mailer.Send(t.Context(), letter); err != nil {
		t.Fatal(err)
	}
}

func TestMailArrivesAsWritten(t *testing.T) {
	inbox := notifytest.Mailpit(t)
	env := inbox.Env().With(settings.Env{"MAIL_FROM": `"Équipe, R&D" <desk@example.com>`})
	text := "Déjeuner à 12,50 €\n.\n" + strings.Repeat("long ", 400) + "line\n"
	send(t, channels(t, env).Mail, Mail{
		ID: "a b\n<c>", To: "reviewer@localhost", Subject: "Reçu\r\nBcc: bob@example.com", Text: text,
	})

	got := inbox.Await("reviewer@localhost", "Reçu")
	if got.Subject != "Reçu Bcc: bob@example.com" || got.Text != text {
		t.Errorf("got %q: %q", got.Subject, got.Text)
	}
	for name, want := range map[string]string{
		"Auto-Submitted": "auto-generated",
		"Content-Type":   "text/plain; charset=UTF-8",
		"Bcc":            "",
	} {
		if value := got.Header.Get(name); value != want {
			t.Errorf("%s: %q, want %q", name, value, want)
		}
	}
	from, err := got.Header.AddressList("From")
	if err != nil || from[0].Name != "Équipe, R&D" {
		t.Errorf("From: %v, %v", from, err)
	}
}

func TestMessageIDFollowsTheID(t *testing.T) {
	inbox := notifytest.Mailpit(t)
	mailer := channels(t, inbox.Env()).Mail
	for _, id := range []string{"1", "1", "2", "", ""} {
		send(t, mailer, Mail{ID: id, To: hello.To, Subject: "id " + id})
	}
	counts := map[string]int{}
	for _, message := range inbox.Messages() {
		counts[message.Header.Get("Message-ID")]++
	}
	first := inbox.Await(hello.To, "id 1").Header.Get("Message-ID")
	if len(counts) != 4 || counts[first] != 2 {
		t.Errorf("got %v", counts)
	}
}

func TestBadRecipientIsRefused(t *testing.T) {
	inbox := notifytest.Mailpit(t, "--smtp-allowed-recipients", "^ann@")
	mailer := channels(t, inbox.Env()).Mail
	for _, to := range []string{"Ann <ann@example.com>", "sender@example.com"} {
		if err := mailer.Send(t.Context(), Mail{To: to}); !errors.Is(err, ErrRefused) {
			t.Errorf("to %s: %v", to, err)
		}
	}
}

func tempFile(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// certificate returns Mailpit's flags for Go's test certificate, and a pool that trusts it.
func certificate(t *testing.T) ([]string, *x509.CertPool) {
	server := httptest.NewTLSServer(nil)
	defer server.Close()
	key, err := x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	keyPEM := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})
	certPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	pool := x509.NewCertPool()
	pool.AddCert(server.Certificate())
	return []string{"--smtp-tls-cert", tempFile(t, certPEM), "--smtp-tls-key", tempFile(t, keyPEM)}, pool
}

// asRemote returns a mailer that treats the inbox as a server on another machine.
func asRemote(t *testing.T, inbox *notifytest.Inbox, prefix string) *Mailer {
	env := inbox.Env()
	port := strings.TrimPrefix(env["SMTP_URL"], "smtp://127.0.0.1")
	env["SMTP_URL"] = prefix + "example.com" + port
	mailer := channels(t, env).Mail
	mailer.server.host = "127.0.0.1"
	return mailer
}

func TestLoginOverTLS(t *testing.T) {
	for scheme, flag := range map[string]string{"smtp": "--smtp-require-starttls", "smtps": "--smtp-require-tls"} {
		t.Run(scheme, func(t *testing.T) {
			flags, trusted := certificate(t)
			flags = append(flags, flag, "--smtp-auth-file", tempFile(t, []byte("ann:s3cret/@\n")))
			inbox := notifytest.Mailpit(t, flags...)

			wrong := asRemote(t, inbox, scheme+"://ann:s3cret@")
			wrong.server.tls.RootCAs = trusted
			wantRetry(t, wrong.Send(t.Context(), hello), "535")

			right := asRemote(t, inbox, scheme+"://ann:s3cret%2F%40@")
			wantRetry(t, right.Send(t.Context(), hello), "certificate")
			right.server.tls.RootCAs = trusted
			send(t, right, hello)
			if got := inbox.Messages(); len(got) != 1 {
				t.Errorf("%d mails arrived", len(got))
			}
		})
	}
}

func TestOnlyLoopbackGoesWithoutTLS(t *testing.T) {
	inbox := notifytest.Mailpit(t, "--smtp-auth-accept-any", "--smtp-auth-allow-insecure")
	wantRetry(t, asRemote(t, inbox, "smtp://").Send(t.Context(), hello), "STARTTLS")

	env := inbox.Env()
	env["SMTP_URL"] = strings.Replace(env["SMTP_URL"], "//", "//ann:s3cret@", 1)
	send(t, channels(t, env).Mail, hello)
}
