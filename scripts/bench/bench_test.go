//go:build linux

package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/comptoir/functions/entry"
	"example.com/comptoir/functions/pipeline"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/decode"
	"example.com/comptoir/shared/settings"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/firestore"
	"example.com/comptoir/shared/store/schema"
	"example.com/comptoir/shared/store/storetest"
	"example.com/comptoir/shared/testenv"
)

func serveOn(t *testing.T, handler http.Handler) *server {
	running := httptest.NewServer(handler)
	t.Cleanup(running.Close)
	return &server{address: running.Listener.Addr().String()}
}

func expenses(t *testing.T, s store.Store) *expense.Service {
	service, err := entry.Deps{Env: settings.Env{}, Local: true, Store: func(schema.Database) (store.Store, error) { return s, nil }}.Expenses()
	if err != nil {
		t.Fatal(err)
	}
	return service
}

func TestOneWrongAnswerFailsTheLoad(t *testing.T) {
	for name, test := range map[string]struct {
		spoil   func(http.ResponseWriter)
		message string
	}{
		"content": {func(w http.ResponseWriter) { fmt.Fprint(w, "wrong") }, "lacks right"},
		"status":  {func(w http.ResponseWriter) { http.Error(w, "right", http.StatusServiceUnavailable) }, "503"},
		"cut off": {func(http.ResponseWriter) { panic(http.ErrAbortHandler) }, "EOF"},
	} {
		t.Run(name, func(t *testing.T) {
			var served atomic.Int64
			s := serveOn(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				if served.Add(1) == 150 {
					test.spoil(w)
					return
				}
				fmt.Fprint(w, "right")
			}))
			calls := prepare(0, 100, func(int) call { return get(s.address, "/", "right") })
			if latencies, _, err := drive(t.Context(), calls, clients, untimed); err != nil || len(latencies) != 100 || served.Load() != 100 {
				t.Fatalf("counted %d of the %d calls served, with error %v", len(latencies), served.Load(), err)
			}
			if _, _, err := drive(t.Context(), calls, clients, untimed); err == nil || !strings.Contains(err.Error(), test.message) {
				t.Errorf("error = %v, want one with %q", err, test.message)
			}
		})
	}
}

func TestALoadThatIsCutShortCountsOnlyWhatWasAnswered(t *testing.T) {
	var served atomic.Int64
	s := serveOn(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { served.Add(1) }))
	latencies, _, err := drive(t.Context(), prepare(0, 100, func(int) call { return get(s.address, "/") }), clients, 0)
	if err != nil || len(latencies) != clients || served.Load() != clients {
		t.Errorf("counted %d, served %d, with error %v; want one call a client", len(latencies), served.Load(), err)
	}
}

// The rules look at one submitter at a time, so a few stand for all.
func TestEverySmallClaimOfASubmitterIsApproved(t *testing.T) {
	b := &bench{options: options{seed: 1}, ctx: t.Context()}
	s := serveOn(t, pipeline.Trigger(expenses(t, storetest.SQLite(t, schema.ExpenseDatabase)())))
	const people, each, farIntoARun = 10, 3 * claimsEach, 5_000_000
	calls := prepare(0, people*each, func(i int) call { return b.smallExpense(s, farIntoARun+i/people*claimants+i%people) })
	if err := b.send(calls); err != nil {
		t.Error(err)
	}
	if _, err := fetch(b.heldExpense(s, 7)); err == nil {
		t.Error("an expense that no model reviewed passed as model-reviewed")
	}
}

func TestTheMeterAgreesWithTheStoresOwnCount(t *testing.T) {
	m, err := newMeter(testenv.NeedEnv(t, "FIRESTORE_EMULATOR_HOST"))
	if err != nil {
		t.Fatal(err)
	}
	defer m.stop()
	t.Setenv("FIRESTORE_EMULATOR_HOST", m.address)
	counted := &storetest.Meter{Store: firestore.New(storetest.Project(), "expenses")}
	defer counted.Close()

	b, service := &bench{}, expenses(t, counted)
	list := func(ctx context.Context) {
		query := store.Query{Collection: schema.Expenses, OrderBy: "due_event", Limit: 2}
		if _, err := counted.Query(ctx, query); err != nil {
			t.Fatal(err)
		}
		if _, err := counted.Count(ctx, query); err != nil {
			t.Fatal(err)
		}
	}
	list(t.Context())
	for i := range 5 {
		if _, err := service.Submit(t.Context(), decode.Message([]byte(b.claim(i, isHeld(i)).json()), nil)); err != nil {
			t.Fatal(err)
		}
	}
	list(t.Context())
	want := [...]int64{counted.Trips.Load(), counted.Reads.Load(), counted.Writes.Load()}
	if got := [...]int64{m.trips.Load(), m.reads.Load(), m.writes.Load()}; got != want {
		t.Errorf("trips, reads and writes = %v, want %v", got, want)
	}
}

func TestFiguresAreJudgedByTheirMedians(t *testing.T) {
	for _, test := range []struct {
		figure figure
		want   []string
	}{
		{figure{"rate", samples{9000, 100, 6000}, samples{3000}, timesAtLeast(2)}, []string{"6000 (100–9000)", "3000", "2×", "2× or more", "yes"}},
		{figure{"rate", samples{50, 60}, samples{30}, timesAtLeast(2)}, []string{"55 (50–60)", "30", "1.83×", "2× or more", "NO"}},
		{figure{"time", samples{12.345}, samples{700}, fractionAtMost(20)}, []string{"12.3", "700", "1/56.7", "1/20 or less", "yes"}},
		{figure{"time", samples{40}, samples{700}, fractionAtMost(20)}, []string{"40", "700", "1/17.5", "1/20 or less", "NO"}},
		{figure{"memory", samples{64}, nil, under(64)}, []string{"64", "", "", "under 64", "NO"}},
		{figure{"trips", samples{2}, nil, exactly(2)}, []string{"2", "", "", "2", "yes"}},
		{figure{"calls", samples{0}, samples{0}, target{}}, []string{"0", "0", "", "", ""}},
	} {
		if diff := cmp.Diff(test.want, test.figure.cells(true)[1:]); diff != "" {
			t.Errorf("%s (-want +got):\n%s", test.figure.name, diff)
		}
	}
}
