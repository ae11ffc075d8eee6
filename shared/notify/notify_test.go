package notify

import (
	"strings"
	"testing"

	"example.com/comptoir/shared/settings"
)

func channels(t *testing.T, env settings.Env) Channels {
	t.Helper()
	loaded, err := settings.Load[Settings](env)
	if err != nil {
		t.Fatal(err)
	}
	built, err := New(loaded)
	if err != nil {
		t.Fatal(err)
	}
	return built
}

func TestBlankSettingsGiveNoChannel(t *testing.T) {
	got := channels(t, settings.Env{"SMTP_URL": "\n", "MAIL_FROM": "desk@example.com"})
	if got != (Channels{}) {
		t.Errorf("got %+v", got)
	}
}

func TestBadSettingIsNamedAndNotQuoted(t *testing.T) {
	good := settings.Env{
		"SMTP_URL":         "smtp://ann:s3cret@mail.example.com\n",
		"MAIL_FROM":        "Équipe <desk@example.com>\n",
		"CHAT_WEBHOOK_URL": "https://chat.example.com/s3cret\n",
		"WEBHOOK_URL":      "http://[::1]:8080/s3cret\n",
		"WEBHOOK_SECRET":   "s3cretAA\n",
	}
	channels(t, good)
	for name, values := range map[string][]string{
		"SMTP_URL": {
			"s3cret", "http://ann:s3cret@example.com", "smtp://ann:s3cret@",
			"smtp://ann:s3cret%@example.com", "smtp://ann:12/s3cret@example.com",
			"smtp://ann:12#s3cret@example.com", "smtp://example.com:70000",
		},
		"MAIL_FROM":        {"", "desk", "a@example.com, b@example.com"},
		"CHAT_WEBHOOK_URL": {"s3cret", "http://example.com/s3cret", "https://example.com/%s3cret"},
		"WEBHOOK_URL":      {"http://localhost.example.com/s3cret", "ftp://localhost/s3cret"},
		"WEBHOOK_SECRET":   {"", "whsec_", "whsec_s3cret!"},
	} {
		for _, value := range values {
			_, err := settings.Load[Settings](good.With(settings.Env{name: value}))
			if err == nil || !strings.HasPrefix(err.Error(), name+": ") || strings.Contains(err.Error(), "s3cret") {
				t.Errorf("%s=%q: %v", name, value, err)
			}
		}
	}
}

func TestIsAddress(t *testing.T) {
	for _, text := range []string{
		"ann@example.com", "reviewer@localhost", "Ann.O'Neil+trips@mail.example.co.uk", "a_b@x-y.xn--p1ai",
	} {
		if !IsAddress(text) {
			t.Errorf("%q is refused", text)
		}
	}
	for _, text := range []string{
		"", "ann", "@here", "ann@", "ann@sales", "ann@example.com\n", " ann@example.com",
		"ann@example.com\r\nBcc: bob@example.com", "ann@example.com,bob@example.com",
		"Ann <ann@example.com>", `"a b"@example.com`, "mailto:ann@example.com", "ann@example.com/path",
		"a..b@example.com", "a.@example.com", "a%b@example.com", "ann@[127.0.0.1]", "ann@127.0.0.1",
		"ann@-example.com", "ann@example.com.", "ann@exämple.com", "ann\u200b@example.com",
		strings.Repeat("a", 65) + "@example.com", "a@" + strings.Repeat("b.", 126) + "com",
	} {
		if IsAddress(text) {
			t.Errorf("%q is accepted", text)
		}
	}
}
