package notify

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/comptoir/shared/notify/notifytest"
	"example.com/comptoir/shared/settings"
)

// wantRetry checks that a failure can be tried again, and can be logged.
func wantRetry(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || errors.Is(err, ErrRefused) {
		t.Fatalf("got %v, want an error to retry", err)
	}
	if !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "s3cret") {
		t.Errorf("got %q, want %q and no secret", err, part)
	}
}

func TestChatPostsWhatBothServicesTake(t *testing.T) {
	room := notifytest.Chat(t)
	chat := channels(t, room.Env()).Chat
	const text = "Déjeuner \"R&D\"\n<https://example.com|Open>"
	for _, text := range []string{text, strings.Repeat("<", 40000)} {
		if err := chat.Post(t.Context(), text); err != nil {
			t.Fatal(err)
		}
	}
	if err := chat.Post(t.Context(), " \n"); !errors.Is(err, ErrRefused) {
		t.Errorf("a blank text gives %v", err)
	}
	want := []string{text, strings.Repeat("<", 3999) + "…"}
	if diff := cmp.Diff(want, room.Texts()); diff != "" {
		t.Error(diff)
	}
}

func TestEveryHTTPFailureIsRetried(t *testing.T) {
	room := notifytest.Chat(t)
	chat := channels(t, room.Env()).Chat
	for _, status := range []int{304, 400, 403, 404, 410, 429, 500} {
		room.Fail(status)
		wantRetry(t, chat.Post(t.Context(), "early"), "CHAT_WEBHOOK_URL: status")
	}
	room.Recover()
	if err := chat.Post(t.Context(), "late"); err != nil {
		t.Fatal(err)
	}
	if got := room.Texts(); !slices.Equal(got, []string{"late"}) {
		t.Errorf("the room has %q", got)
	}
}

func TestWebhookPassesTheStandardVerifier(t *testing.T) {
	receiver := notifytest.Webhook(t)
	secret := receiver.Env()["WEBHOOK_SECRET"]
	event := notifytest.Event{ID: "event-1", Body: []byte(`{"note": "reçu"} `)}
	send := func(secret, id string) error {
		env := receiver.Env().With(settings.Env{"WEBHOOK_SECRET": secret})
		return channels(t, env).Webhook.Send(t.Context(), id, event.Body)
	}
	for _, secret := range []string{secret + "\n", strings.TrimPrefix(secret, "whsec_")} {
		if err := send(secret, event.ID); err != nil {
			t.Fatal(err)
		}
	}
	wantRetry(t, send("whsec_s3cretAA", event.ID), "WEBHOOK_URL: status 400")
	if err := send(secret, "a\nb"); !errors.Is(err, ErrRefused) {
		t.Errorf("a bad id gives %v", err)
	}
	if diff := cmp.Diff([]notifytest.Event{event, event}, receiver.Events()); diff != "" {
		t.Error(diff)
	}
}

func postTo(ctx context.Context, t *testing.T, server *httptest.Server) error {
	env := settings.Env{"CHAT_WEBHOOK_URL": server.URL + "/s3cret"}
	return channels(t, env).Chat.Post(ctx, "hello")
}

func TestRedirectIsNotFollowed(t *testing.T) {
	room := notifytest.Chat(t)
	server := httptest.NewServer(http.RedirectHandler(room.Env()["CHAT_WEBHOOK_URL"], http.StatusTemporaryRedirect))
	defer server.Close()
	wantRetry(t, postTo(t.Context(), t, server), "status 307")
}

func TestNetworkFailureDoesNotQuoteTheURL(t *testing.T) {
	untrusted := httptest.NewTLSServer(http.NotFoundHandler())
	wantRetry(t, postTo(t.Context(), t, untrusted), "certificate")
	untrusted.Close()
	wantRetry(t, postTo(t.Context(), t, untrusted), "refused")

	badRedirect := httptest.NewServer(http.RedirectHandler("/%s3cret", http.StatusFound))
	defer badRedirect.Close()
	wantRetry(t, postTo(t.Context(), t, badRedirect), "no valid HTTP reply")
}

func TestPostEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		cancel()
		<-r.Context().Done()
	}))
	defer silent.Close()
	wantRetry(t, postTo(ctx, t, silent), "canceled")
}
