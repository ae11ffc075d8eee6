package screen_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"example.com/comptoir/shared/screen"
)

// labelled.jsonl is model-written and model-labelled. A case with no "want" must stay as it is.
func TestLabelsRedactTheirValuesAndNothingElse(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile("testdata/labelled.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var c struct{ Field, Text, Want string }
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		if c.Want == "" {
			c.Want = c.Text
		}
		got := new(screen.Report).ScreenField(c.Field, c.Text)
		if got.String() != c.Want {
			t.Errorf("ScreenField(%q, %q) = %q, want %q", c.Field, c.Text, got, c.Want)
		}
		if !got.MayComeFrom(c.Text) {
			t.Errorf("%q is not known to come from %q", got, c.Text)
		}
		checkGuarantees(t, c.Field, c.Text)
	}
}

func TestMayComeFrom(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		stored, raw string
		want        bool
	}{
		{"Router, password hunter22", "Router, password hunter22", true},
		{"[REDACTED CREDIT CARD] exp 04/28 cvv 123", "4111 1111 1111 1111 exp 04/28 cvv 123", true},
		{"passphrase: [REDACTED SECRET], thanks", "passphrase: blue moon rising, thanks", true},
		{"passphrase: [REDACTED SECRET], thanks", "passphrase: blue moon rising, sorry", false},
		{"born [REDACTED DATE OF BIRTH]", "born 3rd of March 1984", true},
		{"born [REDACTED DATE OF BIRTH]", "born in Leeds", false},
		{"SSN [REDACTED SSN]", "SSN not given", false},
	} {
		var stored screen.Text
		if err := stored.UnmarshalText([]byte(c.stored)); err != nil {
			t.Fatal(err)
		}
		if got := stored.MayComeFrom(c.raw); got != c.want {
			t.Errorf("%q.MayComeFrom(%q) = %v", c.stored, c.raw, got)
		}
	}
}
