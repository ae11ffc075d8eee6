package desk_test

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"example.com/comptoir/shared/expense"
)

var reject = url.Values{"decision": {"reject"}, "notes": {"No receipt"}}

func TestNoticesAreGreenOnlyForSuccessAndNeverStale(t *testing.T) {
	now := time.Now()
	clock := func(config *expense.Config) { config.Clock = func() time.Time { return now } }
	o := newOffice(t, "second_approver_above: 500", clock)
	submit := func(amount string) (path string) {
		return "/expenses/" + o.submit(alice, o.lunch(alice, url.Values{"amount": {amount}}))
	}
	small, held, large := submit("12"), submit("150"), submit("900")
	o.get(alice, small+"?submitted=1").is(200, "notice good", "It is approved.")
	o.get(alice, held+"?submitted=1").is(200, "notice neutral", "It is pending.")

	rejected := o.post(carol, held, reject).redirect()
	o.get(carol, rejected).is(200, "notice neutral", "Rejected 150.00")
	o.get(alice, held+"?submitted=1").is(200).lacks(`class="notice`)

	first := o.post(carol, large, approve).redirect()
	o.get(carol, first).is(200, "notice neutral", "First approval")
	second := o.post(dave, large, approve).redirect()
	o.get(dave, second).is(200, "notice good", "Approved 900.00")
	o.get(carol, first).is(200).lacks(`class="notice`)

	bulk := o.post(carol, "/", url.Values{"id": {o.receive(claim("160", bob, "Hotel"))}}).redirect()
	o.get(carol, bulk).is(200, "notice good")
	now = now.Add(time.Hour)
	o.get(alice, small+"?submitted=1").is(200).lacks(`class="notice`)
	o.get(dave, second).is(200).lacks(`class="notice`)
	o.get(carol, bulk).is(200).lacks(`class="notice`)
}

func TestNextKeepsThePlaceOfAnExpenseThatLeftTheQueue(t *testing.T) {
	for _, query := range []string{"", "?order=age"} {
		o := newOffice(t, "")
		for _, amount := range []string{"150", "50000", "160", "3001", "170"} {
			o.receive(claim(amount, alice, "Flight"))
		}
		o.receive(claim("5", bob, injection))
		var paths []string
		for _, row := range strings.Split(o.get(carol, "/"+query).Body.String(), `<a class="text" href="`)[1:] {
			path, _, _ := strings.Cut(row, query+`"`)
			paths = append(paths, path)
		}
		// The first stays in the queue, where a reviewer who lost their place would land.
		for i := 1; i < 5; i++ {
			next := paths[i+1] + query
			o.post(dave, paths[i], approve).redirect()
			o.post(carol, paths[i]+query, reject).is(409, `href="`+next+`" data-key="n">Next expense`)
			if skipped := o.get(carol, paths[i]+"/next"+query).redirect(); skipped != next {
				t.Errorf("skipping expense %d of /%s leads to %s, want %s", i, query, skipped, next)
			}
		}
	}
}

func TestConflictWithOneselfBlamesNobodyElse(t *testing.T) {
	o := newOffice(t, "")
	path := "/expenses/" + o.receive(claim("150", alice, "Flight"))
	o.post(carol, path, approve).redirect()
	o.post(carol, path, reject).is(409, "You had already decided").lacks("Someone else")
}
