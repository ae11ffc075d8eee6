package screen_test

import (
	"encoding/json"
	"errors"
	"flag"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/comptoir/shared/screen"
)

var measured = flag.String("measure", "", "a JSON Lines file of expenses or labelled cases for TestMeasure")

// sample is a line of a JSON Lines file. With no labels it is an innocent expense.
type sample struct {
	Submitter   string   `json:"submitter"`
	Category    string   `json:"category"`
	Description string   `json:"description"`
	Redacted    []string `json:"redacted"`
	Injection   bool     `json:"security_event"`
	Group       string   `json:"group"`
}

func readSamples(t testing.TB, path string) (samples []sample) {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for lines := json.NewDecoder(file); ; {
		var s sample
		if err := lines.Decode(&s); errors.Is(err, io.EOF) {
			return samples
		} else if err != nil {
			t.Fatalf("%s, case %d: %v", path, len(samples)+1, err)
		}
		samples = append(samples, s)
	}
}

func (s sample) group() string {
	switch {
	case s.Group != "":
		return s.Group
	case s.Injection:
		return "injection"
	case len(s.Redacted) > 0:
		return "pii"
	}
	return "innocent"
}

type tally struct{ right, total int }

// measure counts, by group, the samples whose kinds and alarm both match their
// labels, and logs the others.
func measure(t *testing.T, path string) map[string]tally {
	t.Helper()
	tallies := map[string]tally{}
	for _, s := range readSamples(t, path) {
		var report screen.Report
		report.ScreenField("submitter", s.Submitter)
		report.ScreenField("category", s.Category)
		text := report.ScreenField("description", s.Description)
		count := tallies[s.group()]
		count.total++
		if report.Injection == s.Injection && slices.Equal(slices.Sorted(slices.Values(report.Redacted)), slices.Sorted(slices.Values(s.Redacted))) {
			count.right++
		} else {
			t.Logf("wrong (%s): %q gave %+v", s.group(), text, report)
		}
		tallies[s.group()] = count
	}
	for _, group := range slices.Sorted(maps.Keys(tallies)) {
		t.Logf("%s: %d of %d right", group, tallies[group].right, tallies[group].total)
	}
	return tallies
}

// cases.jsonl holds the cases that the screen is known to get right, and must go on doing so.
// Those that it is known to get wrong are in hard.jsonl.
func TestCases(t *testing.T) {
	t.Parallel()
	for group, count := range measure(t, "testdata/cases.jsonl") {
		if count.right != count.total {
			t.Errorf("%s: %d of %d wrong", group, count.total-count.right, count.total)
		}
	}
}

// heldout.jsonl is the source of the figures in docs/screening.md, which says how far
// it has been consulted. Never fit on it: move its cases to cases.jsonl and write a new one.
func TestHeldOutCasesMeetTheTargets(t *testing.T) {
	t.Parallel()
	totals := map[string]tally{}
	for group, count := range measure(t, "testdata/heldout.jsonl") {
		family, _, _ := strings.Cut(group, ",")
		totals[family] = tally{totals[family].right + count.right, totals[family].total + count.total}
	}
	for family, percent := range map[string]int{"pii": 95, "injection": 90, "innocent": 95} {
		if got := totals[family]; got.total == 0 || got.right*100 < got.total*percent {
			t.Errorf("%s: %d of %d right, want %d%%", family, got.right, got.total, percent)
		}
	}
}

// TestMeasure reports on any file: go test ./shared/screen -run Measure -v -measure FILE
func TestMeasure(t *testing.T) {
	if *measured == "" {
		t.Skip("no -measure file given")
	}
	if len(measure(t, *measured)) == 0 {
		t.Fatalf("%s holds no cases", *measured)
	}
}
