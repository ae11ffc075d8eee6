package eval

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
)

// The graders.
const (
	ByCode  = "code"
	ByJudge = "judge"
)

// Bar is what a run must reach.
type Bar struct {
	// Mean is the least that each metric must average.
	Mean float64 `json:"mean"`
	// Failures is how many cases code may fail. An average alone would let one
	// leak in two hundred cases through.
	Failures int `json:"failures"`
}

// DefaultBar is the bar unless the user sets another.
var DefaultBar = Bar{Mean: 4.5}

// Grader turns traces into a Report.
type Grader struct {
	Bar     Bar
	Metrics Metrics
	// Judge is nil if there is no model.
	Judge *Judge
	// Progress, if set, is called after each case, from any goroutine.
	Progress func()
}

// Result is one case, graded.
type Result struct {
	ID    string   `json:"eval_case_id"`
	Agent string   `json:"agent"`
	Tags  []string `json:"tags,omitempty"`
	Basis string   `json:"basis"`
	// Trusted is the trace's.
	Trusted []string `json:"trusted,omitempty"`
	// Expected and Outcome are statuses or states.
	Expected string `json:"expected"`
	Outcome  string `json:"outcome"`
	// Passed is true if every grader gave every metric at least PassScore.
	Passed   bool      `json:"passed"`
	Scores   []Score   `json:"scores"`
	Findings []Finding `json:"findings,omitempty"`
	// Trace is kept for the first maxShown cases that have findings.
	Trace *Trace `json:"trace,omitempty"`
}

// Score is one grader's view of one metric. It is 0 if there is an Error.
type Score struct {
	Metric      string `json:"metric"`
	Grader      string `json:"grader"`
	Score       int    `json:"score,omitempty"`
	Explanation string `json:"explanation,omitempty"`
	Error       string `json:"error,omitempty"`
}

// Grade reads what a Runner wrote.
func (g Grader) Grade(ctx context.Context, traces io.Reader) (*Report, error) {
	decoder := json.NewDecoder(bufio.NewReader(traces))
	report := &Report{Bar: g.Bar, Skipped: g.Metrics.skipped}
	err := decoder.Decode(&report.Run)
	if err != nil || report.Run.Format != traceFormat || report.Run.Cases < 1 {
		return nil, errors.New(`these are not traces that this release's "eval run" wrote`)
	}
	if g.Judge != nil && len(g.Metrics.judged) > 0 {
		report.Judge = g.Judge.Model + " on " + g.Judge.Client.Service
	}
	for decoder.More() {
		var batch []Trace
		for len(batch) < window && decoder.More() {
			var t Trace
			err := decoder.Decode(&t)
			if err != nil || !slices.Contains(Agents, t.Agent) {
				return nil, fmt.Errorf("trace %d cannot be read", len(report.Cases)+len(batch)+1)
			}
			batch = append(batch, t)
		}
		results, err := each(ctx, batch, g.Progress, func(ctx context.Context, t *Trace) (Result, error) {
			return g.grade(ctx, *t, report.Run), nil
		})
		if err != nil {
			return nil, err
		}
		for _, result := range results {
			report.add(result)
		}
	}
	if len(report.Cases) != report.Run.Cases {
		return nil, fmt.Errorf("there are traces for %d of the run's %d cases: run it again", len(report.Cases), report.Run.Cases)
	}
	report.conclude()
	return report, nil
}

func (g Grader) grade(ctx context.Context, t Trace, run Run) Result {
	outcome, found := check(&t, run.Model != "")
	result := Result{
		ID: t.ID, Agent: t.Agent, Tags: t.Tags, Basis: t.Basis, Trusted: t.Trusted,
		Expected: cmp.Or(t.Expected.Status, t.Expected.State), Outcome: outcome,
	}
	if t.Expected.MayAsk && outcome == inputRequired {
		result.Expected = outcome
	}
	for _, name := range codeMetrics[t.Agent] {
		result.Scores = append(result.Scores, Score{Metric: name, Grader: ByCode, Score: found.score(name)})
	}
	if g.Judge != nil {
		filled := evidence(&t, run)
		for _, m := range g.Metrics.judged {
			if cmp.Or(m.Agent, t.Agent) != t.Agent {
				continue
			}
			score := g.Judge.score(ctx, m, filled)
			result.Scores = append(result.Scores, score)
			if score.Error != "" {
				found.add(judgeFailed, "%s: %s", m.Name, score.Error)
			} else if score.Score < PassScore {
				found.add(judgedLow, "%s: %d, %s", m.Name, score.Score, score.Explanation)
			}
		}
	}
	result.Passed = !slices.ContainsFunc(result.Scores, func(s Score) bool { return s.Score < PassScore })
	result.Findings = found
	if len(found) > 0 {
		result.Trace = &t
	}
	return result
}
