package trade_test

import (
	"encoding/json"
	"testing"

	"example.com/comptoir/shared/sales/trade"
)

func TestAReservationReadsAsText(t *testing.T) {
	request := trade.Request{Action: trade.Reserve, Goods: []trade.Good{{Reference: []rune("VIS-M6"), Quantity: 5}}}
	got, err := json.Marshal(request.Readable())
	if want := `{"lines":[{"reference":"VIS-M6","quantity":5}],"action":"reserve"}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}
