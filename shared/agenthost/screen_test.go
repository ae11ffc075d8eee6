package agenthost_test

import (
	"encoding/json"
	"testing"

	"example.com/comptoir/shared/agenthost"
)

func TestAShortNumberIsRedactedOnlyIfItsNameMakesItASecret(t *testing.T) {
	client := agenthost.Dial(listen(t, newHost(&agent{}, newStore(t))), nil)
	for sent, want := range map[string]string{
		`{"pin":4821}`:              `{"pin":"[REDACTED SECRET]"}`,
		`{"pin":[4821]}`:            `{"pin":["[REDACTED SECRET]"]}`,
		`{"card":{"cvv":123}}`:      `{"card":{"cvv":"[REDACTED CREDIT CARD]"}}`,
		`{"dateOfBirth":19840304}`:  `{"dateOfBirth":"[REDACTED DATE OF BIRTH]"}`,
		`{"bank_account":51884027}`: `{"bank_account":"[REDACTED BANK ACCOUNT]"}`,

		// These stay as they were sent.
		`{"quantity":4821}`:         "",
		`{"pin_quantity":5000}`:     "",
		`{"pin":12}`:                "",
		`{"pin":1250.5}`:            "",
		`{"passport_fee":12000000}`: "",
		`{"savings":250000}`:        "",
		`{"line":4821}`:             "",
	} {
		if want == "" {
			want = sent
		}
		answer, err := client.Send(t.Context(), agenthost.Message{Data: json.RawMessage(sent)})
		if err != nil || string(answer.Data) != `{"got":`+want+`}` {
			t.Errorf("%s gave %s, %v; want %s", sent, answer.Data, err, want)
		}
	}
}
