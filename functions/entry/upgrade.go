package entry

import (
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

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
