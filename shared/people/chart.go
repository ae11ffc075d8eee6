package people

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/comptoir/shared/money"
)

// Chart says who manages whom. The zero Chart is empty, and Add keeps any free of cycles.
type Chart struct {
	// ManagerOf maps the Key of each person to their manager's Account.
	ManagerOf map[string]string
	// Limits has every manager by Account, with the most that they may approve. 0 is no limit.
	Limits map[string]money.Number
}

// IsEmpty reports whether nobody has a manager.
func (c Chart) IsEmpty() bool { return len(c.ManagerOf) == 0 }

// Add gives a person their manager. It fails if they have one, or would be above themselves.
func (c *Chart) Add(d *Directory, person, manager string) error {
	if c.IsEmpty() {
		*c = Chart{ManagerOf: map[string]string{}, Limits: map[string]money.Number{}}
	}
	person, manager = d.Account(person), d.Account(manager)
	key := d.Key(person)
	if _, taken := c.ManagerOf[key]; taken {
		return errors.New("already has a manager")
	}
	chain := append([]string{manager}, c.Above(d, manager)...)
	if slices.ContainsFunc(chain, func(above string) bool { return d.Key(above) == key }) {
		return fmt.Errorf("is in a cycle: %s reports to %s", person, strings.Join(chain, ", who reports to "))
	}
	c.ManagerOf[key] = manager
	c.Limits[manager] = 0
	return nil
}

// Above returns the managers above a person, the nearest first.
func (c Chart) Above(d *Directory, person string) []string {
	var chain []string
	for person != "" && !c.IsEmpty() {
		person = c.ManagerOf[d.Key(person)]
		if person != "" {
			chain = append(chain, person)
		}
	}
	return chain
}
