package agenthost_test

import (
	"testing"
	"time"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
	"example.com/comptoir/shared/store/storetest"
)

func TestAnUnreadableTaskStopsNoList(t *testing.T) {
	storetest.Each(t, schema.AgentDatabase, func(t *testing.T, open storetest.Opener) {
		s := open()
		alice := connect(t, listen(t, newHost(&agent{}, s)), "alice")
		readable := alice.send(say("hello", ""), a2a.TaskStateCompleted)

		later := *schema.Tasks
		later.Format++
		fields := store.Fields{"owner": "parrot alice", "updated": store.Instant(time.Now())}
		if err := open(&later).Commit(t.Context(), store.Write{Key: later.Key("newer"), Body: []byte(`{}`), Fields: fields}); err != nil {
			t.Fatal(err)
		}
		for id, body := range map[string]string{"mistyped": `{"id": 1}`, "empty": `{}`, "unanswered": `{"exchanges": [{}]}`} {
			if err := s.Commit(t.Context(), store.Write{Key: schema.Tasks.Key(id), Body: []byte(body), Fields: fields}); err != nil {
				t.Fatal(err)
			}
		}

		logs := captureLogs(t)
		if page := alice.list(a2a.ListTasksRequest{}); len(page.Tasks) != 1 || page.Tasks[0].ID != readable.ID || page.TotalSize != 5 {
			t.Errorf("got %s", encoded(page))
		}
		wantIn(t, logs.String(), "unreadable_document", "tasks/newer", "tasks/mistyped", "tasks/empty", "tasks/unanswered")
	})
}
