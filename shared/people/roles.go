package people

import (
	"slices"

	"example.com/comptoir/shared/money"
)

// Roles says who may review expenses.
type Roles struct {
	*Directory
	// Limits has the reviewers whom the policy lists, by Account, each with the
	// most that they may approve. 0 is no limit.
	Limits map[string]money.Number
	// Reviewers are those whom the settings list. They have no limit.
	Reviewers []string
	// Open makes everyone a reviewer when neither list names anyone. Only local
	// runs set it.
	Open bool
}

// IsReviewer reports whether person may see and decide other people's expenses.
func (r Roles) IsReviewer(person string) bool {
	if person == "" {
		return false
	}
	if _, listed := r.Limit(person); listed {
		return true
	}
	if len(r.Reviewers) == 0 {
		return r.Open && len(r.Limits) == 0
	}
	return slices.ContainsFunc(r.Reviewers, func(reviewer string) bool { return r.Same(reviewer, person) })
}

// Limit returns a reviewer's limit, and reports whether the policy lists them.
func (r Roles) Limit(person string) (limit money.Number, listed bool) {
	limit, listed = r.Limits[r.Account(person)]
	return limit, listed
}
