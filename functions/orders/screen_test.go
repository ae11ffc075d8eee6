package orders_test

import (
	"strings"
	"testing"

	"example.com/comptoir/shared/agenthost"
	"example.com/comptoir/shared/store/schema"
	"example.com/comptoir/shared/store/storetest"
)

func TestOnlyTheOrdersAgentsGoodsAreStoredUnscreened(t *testing.T) {
	const card = "4111111111111111"
	open := storetest.SQLite(t, schema.AgentDatabase)
	shop := newShop(t, setup{open: open})
	s := open()
	goods := `{"goods": [{"reference": %q, "quantity": 1}]}`
	for name, c := range map[string]struct {
		url, caller, data, value string
		kept                     bool
	}{
		"from the orders agent": {shop.stockURL, ordersCaller, goods, card, true},
		"from a person":         {shop.stockURL, "alice@example.com", goods, card, false},
		"too long a reference":  {shop.stockURL, ordersCaller, goods, card + strings.Repeat(" word", 10), false},
		"in a line":             {shop.stockURL, ordersCaller, `{"lines": [{"reference": %q}]}`, card, false},
		"to the orders agent":   {shop.url, ordersCaller, goods, card, false},
	} {
		got := user{t, dial(c.url, c.caller)}.data(c.data, c.value)
		got.expect(t, agenthost.InputRequired)
		docs, err := s.Get(t.Context(), schema.Tasks.Key(got.TaskID))
		if err != nil || !docs[0].Exists() || strings.Contains(string(docs[0].Body), card) != c.kept {
			t.Errorf("%s: stored %+v, %v", name, docs, err)
		}
	}
}
