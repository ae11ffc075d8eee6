package orders

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"example.com/comptoir/shared/screen"
	"example.com/comptoir/shared/telemetry"
)

const (
	catchUpInterval = time.Minute
	// catchUpTimeout is the longest that catching up delays a reply.
	catchUpTimeout = 5 * time.Second
)

// schedule gives one request in each interval the turn to catch up.
type schedule struct {
	mu sync.Mutex
	// next is zero until the instance has answered once.
	next time.Time
}

// take reports whether it is this request's turn. It is never that of the first,
// whose caller has already waited for the instance to start.
func (s *schedule) take(now time.Time) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.next.IsZero() {
		s.next = now
		return false
	}
	if now.Before(s.next) {
		return false
	}
	s.next = now.Add(catchUpInterval)
	return true
}

// catchUp finishes the intents that a crash or an outage left open, whoever's
// they are. The agents have no sweep and nothing runs after a response, so it
// borrows time from a request. Its failures are logged and never reach the caller.
func (a *Agent) catchUp(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, catchUpTimeout)
	defer cancel()
	// A watcher of its own keeps other people's orders out of the caller's steps.
	ctx, _ = telemetry.Watch(ctx)

	// An outdated quote is missing from the list of what is due. The others are
	// run even if the upgrade does not finish.
	upgradeErr := a.upgrader.Ready(ctx)
	stock := &stockClient{peer: a.stock}
	tally, runErr := a.service(stock).RunDue(ctx)

	if err := errors.Join(upgradeErr, runErr, tally.FirstFailure); err != nil {
		slog.WarnContext(ctx, "some orders may be left unfinished",
			"finished", tally.Done, "failed", tally.Failed, "error", screen.Redact(err.Error()))
	}
}
