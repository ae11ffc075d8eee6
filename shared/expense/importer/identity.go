package importer

import (
	"cmp"
	"slices"
	"strings"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/money"
)

// A row is known by its screened content and by its rank among the file's rows of
// that content. So neither a file's name and format nor a row's place matter, and
// the second of two identical rows is a second expense.
//
// A row also has a former rank, among the rows that are equal but for merchant and
// reference. That finds the expense if it was stored without those two: by format 1,
// which did not keep them, or from a file that had no such columns.

// rankClaims gives every claim its ranks. Only those that share their amount and
// date with another can be equal, so only those are screened here.
func rankClaims(service *expense.Service, claims []*claim) {
	type amountAndDate struct {
		amount money.Number
		date   string
	}
	groups := make(map[amountAndDate][]*claim, len(claims))
	for _, c := range claims {
		c.rank, c.formerRank = 1, 1
		key := amountAndDate{c.amount.Value, c.date}
		groups[key] = append(groups[key], c)
	}
	for _, group := range groups {
		if len(group) == 1 {
			continue
		}
		for _, alike := range byFormerFingerprint(service, group) {
			rankAlike(alike)
		}
	}
}

// fingerprinted is a claim with the current fingerprint of all but its currency.
type fingerprinted struct {
	*claim
	fingerprint string
	// hasDetails is true if it has a merchant or a reference.
	hasDetails bool
}

// byFormerFingerprint gathers the claims that differ at most in merchant, reference
// and currency.
func byFormerFingerprint(service *expense.Service, claims []*claim) map[string][]fingerprinted {
	groups := make(map[string][]fingerprinted, len(claims))
	for _, c := range claims {
		draft := c.draft()
		draft.Currency = ""
		current, former := service.Fingerprints(draft)
		groups[former] = append(groups[former], fingerprinted{c, current, current != former})
	}
	return groups
}

// rankAlike ranks claims that differ at most in merchant, reference and currency.
// Each currency is counted apart, with "$" and none resolved, as format 1 did.
func rankAlike(claims []fingerprinted) {
	if len(claims) == 1 {
		return
	}
	slices.SortStableFunc(claims, inRankOrder)
	type content struct{ fingerprint, currency string }
	ranks := map[content]int{}
	formerRanks := map[string]int{}
	for _, c := range claims {
		currency := c.amount.Currency
		key := content{c.fingerprint, currency}
		ranks[key]++
		formerRanks[currency]++
		c.rank = ranks[key]
		c.formerRank = formerRanks[currency]
	}
	for _, c := range claims {
		c.alsoInOtherCurrency = len(formerRanks) > 1
	}
}

// inRankOrder does not follow the file, so that reordering it changes no former rank.
// Claims without details come first. Their two ranks are then equal, and no other
// claim's former rank can point at their expense.
func inRankOrder(a, b fingerprinted) int {
	switch {
	case !a.hasDetails && b.hasDetails:
		return -1
	case a.hasDetails && !b.hasDetails:
		return 1
	}
	return cmp.Or(strings.Compare(a.merchant, b.merchant), strings.Compare(a.reference, b.reference))
}
