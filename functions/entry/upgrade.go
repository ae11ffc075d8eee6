package entry

import (
	"time"

	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// FunctionPatience is the UpgradePatience of a function. It is enough for a small
// store, and for the few documents that the last instances of an earlier release
// write during a rollout.
const FunctionPatience = 3 * time.Second

// Upgrader returns what brings a database to this release's formats.
func (d Deps) Upgrader(database schema.Database) (*store.Upgrader, error) {
	if database.Name == schema.ExpenseDatabase.Name {
		service, err := d.Expenses()
		if err != nil {
			return nil, err
		}
		return service.Upgrader, nil
	}
	s, err := d.Store(database)
	if err != nil {
		return nil, err
	}
	return store.NewUpgrader(s, d.UpgradePatience, agentUpgrades()...), nil
}
