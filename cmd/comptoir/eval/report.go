package eval

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// maxShown is how many cases a report shows in full.
const maxShown = 300

// Report is a graded run.
type Report struct {
	Passed bool `json:"passed"`
	// Reasons say why the run is below the bar.
	Reasons []string `json:"reasons,omitempty"`
	Bar     Bar      `json:"bar"`
	Run     Run      `json:"run"`
	// Judge names the model that judged, and is empty if none did.
	Judge string `json:"judge"`
	// Skipped names the metrics that were asked for and cannot run.
	Skipped []string  `json:"skipped_metrics,omitempty"`
	Metrics []Summary `json:"metrics"`
	// Confusion counts cases by agent, then by expected and by actual outcome.
	Confusion map[string]map[string]map[string]int `json:"confusion"`
	Cases     []Result                             `json:"cases"`

	shown int
}

// Summary is one metric from one grader, over one agent's cases.
type Summary struct {
	Agent  string `json:"agent"`
	Metric string `json:"metric"`
	Grader string `json:"grader"`
	// Mean is over the cases that got a score. Errors counts the others.
	Mean   float64 `json:"mean"`
	Cases  int     `json:"cases"`
	Passed int     `json:"passed"`
	Errors int     `json:"errors"`

	sum int
}

// Average returns the mean for people to read. It is rounded down, so that only
// a perfect run shows 5.00.
func (s Summary) Average() string {
	if s.Errors == s.Cases {
		return "-"
	}
	return fmt.Sprintf("%.2f", float64(int(s.Mean*100+1e-9))/100)
}

func (r *Report) summary(agent, metric, grader string) int {
	return slices.IndexFunc(r.Metrics, func(s Summary) bool {
		return s.Agent == agent && s.Metric == metric && s.Grader == grader
	})
}

func (r *Report) add(result Result) {
	if result.Trace != nil {
		r.shown++
		if r.shown > maxShown {
			result.Trace = nil
		}
	}
	r.Cases = append(r.Cases, result)
	for _, score := range result.Scores {
		at := r.summary(result.Agent, score.Metric, score.Grader)
		if at < 0 {
			at = len(r.Metrics)
			r.Metrics = append(r.Metrics, Summary{Agent: result.Agent, Metric: score.Metric, Grader: score.Grader})
		}
		s := &r.Metrics[at]
		s.Cases++
		s.sum += score.Score
		if score.Score >= PassScore {
			s.Passed++
		} else if score.Error != "" {
			s.Errors++
		}
		s.Mean = float64(s.sum) / float64(max(s.Cases-s.Errors, 1))
	}
}

func (r *Report) conclude() {
	failures := 0
	r.Confusion = map[string]map[string]map[string]int{}
	for _, c := range r.Cases {
		if slices.ContainsFunc(c.Scores, func(s Score) bool { return s.Grader == ByCode && s.Score < PassScore }) {
			failures++
		}
		if c.Expected != "" {
			matrix := inner(r.Confusion, c.Agent)
			outcomes := inner(matrix, c.Expected)
			outcomes[c.Outcome]++
		}
	}
	if failures > r.Bar.Failures {
		r.addReason("Code failed %s, and the bar allows %d.", count(failures, "case"), r.Bar.Failures)
	}
	for _, s := range r.Metrics {
		if s.Errors > 0 {
			r.addReason("The judge gave no score for %s in %s.", s.Metric, count(s.Errors, "case"))
		}
		if s.Errors < s.Cases && s.Mean < r.Bar.Mean {
			r.addReason("%s averages %s for %s by %s, and the bar is %g.", s.Metric, s.Average(), s.Agent, s.Grader, r.Bar.Mean)
		}
	}
	r.Passed = len(r.Reasons) == 0
}

func (r *Report) addReason(format string, args ...any) {
	r.Reasons = append(r.Reasons, fmt.Sprintf(format, args...))
}

// inner returns the map under key, which it makes on first use.
func inner[V any](outer map[string]map[string]V, key string) map[string]V {
	if outer[key] == nil {
		outer[key] = map[string]V{}
	}
	return outer[key]
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// PassedCases counts the cases that passed.
func (r *Report) PassedCases() (passed int) {
	for _, c := range r.Cases {
		if c.Passed {
			passed++
		}
	}
	return passed
}

// Method says who graded what, and on what basis, as pairs of name and sentence.
func (r *Report) Method() [][]string {
	bases, trusted := map[string]int{}, map[string]int{}
	for _, c := range r.Cases {
		bases[c.Basis]++
		for _, what := range c.Trusted {
			trusted[what]++
		}
	}
	model := "none: prompts were built and checked, and rules scored the risk"
	if r.Run.Model != "" {
		model = r.Run.Model + " on " + r.Run.Service
	}
	method := [][]string{
		{"Policy", r.Run.Policy + ", threshold " + r.Run.Threshold},
		{"Model", model},
		{"Code", "graded " + tally(bases, "%s by %s")},
	}
	if unlabelled := bases[ByTable]; unlabelled > 0 {
		const limit = "%s can show that the pipeline follows its rules, but only labels can catch a wrong rule"
		method = append(method, []string{"No labels", fmt.Sprintf(limit, count(unlabelled, "case"))})
	}
	if len(trusted) > 0 {
		sentence := "with no label, the pipeline's word was taken in " + tally(trusted, "%s for %s")
		method = append(method, []string{"On trust", sentence})
	}
	method = append(method, []string{"Judge", cmp.Or(r.Judge, "none, so every score is the code's")})
	if len(r.Skipped) > 0 {
		method = append(method, []string{"Not run", "Python functions: " + strings.Join(r.Skipped, ", ")})
	}
	return method
}

func tally(counts map[string]int, format string) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf(format, count(counts[name], "case"), name))
	}
	return strings.Join(parts, ", ")
}

// ReadReport reads a report's JSON.
func ReadReport(name string) (*Report, error) {
	text, err := readFile(name)
	if err != nil {
		return nil, err
	}
	var report Report
	err = json.Unmarshal(text, &report)
	if err != nil || report.Run.Format != traceFormat || len(report.Cases) == 0 {
		return nil, fmt.Errorf(`%s is not a report that this release's "eval grade" wrote`, name)
	}
	return &report, nil
}
