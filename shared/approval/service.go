// Package approval is the life of an expense: it is screened, routed, reviewed,
// decided and followed up, each step written once above the store seam.
//
// Code decides and the model advises: nothing that an Advisor says can approve
// an expense or lower a risk. Every change to an expense is one commit, which
// also holds the running totals that the rules read and the work that the sweep
// must do later.
package approval

import (
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/singleflight"

	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/store"
)

// Service works on the expenses in one store. Set its fields before first use;
// it is then safe for concurrent use.
type Service struct {
	Store  store.Store
	Policy *policy.Policy
	// Advisor is nil when there is no model.
	Advisor Advisor
	// Reviewers may review, as may those that the policy lists.
	Reviewers []string
	// Open makes everyone a reviewer when neither list names anyone. Only local
	// runs set it.
	Open bool
	// Clock is time.Now unless set.
	Clock func() time.Time

	advising singleflight.Group
}

// Now returns the service's time, to the precision that the store keeps.
func (s *Service) Now() time.Time {
	clock := s.Clock
	if clock == nil {
		clock = time.Now
	}
	return clock().UTC().Truncate(time.Microsecond)
}

// IsReviewer reports whether person may see and decide other people's expenses.
func (s *Service) IsReviewer(person string) bool {
	if person == "" {
		return false
	}
	if _, listed := s.Policy.Reviewer(person); listed {
		return true
	}
	if len(s.Reviewers) == 0 {
		return s.Open && !s.Policy.ListsReviewers()
	}
	return slices.ContainsFunc(s.Reviewers, func(reviewer string) bool { return s.same(reviewer, person) })
}

// same reports whether two names stand for one person.
func (s *Service) same(a, b string) bool {
	return a != "" && b != "" && s.Policy.Person(a) == s.Policy.Person(b)
}

// owns reports whether an expense is person's, or was submitted by them.
func (s *Service) owns(person string, r *Record) bool {
	return s.same(person, r.named()) || s.same(person, r.SubmittedBy)
}

// mayBeTheirs is owns, erring towards yes: neither a respelling nor a redacted
// number beside the name frees someone to decide their own expense.
func (s *Service) mayBeTheirs(person string, r *Record) bool {
	name, rest, _ := strings.Cut(r.Submitter.String(), "[REDACTED ")
	return s.owns(person, r) || s.Policy.Mentions(name, person) || s.Policy.Mentions(rest, person)
}
