package policy

import (
	"slices"

	"go.yaml.in/yaml/v3"

	"example.com/comptoir/shared/money"
	"example.com/comptoir/shared/people"
)

// roleNodes are the keys that name people. They are read last, since "people" says who
// each name is. A key that the file lacks is nil.
type roleNodes struct{ reviewers, managers, managerLimits, auditors *yaml.Node }

func (p *Policy) readRoles(r *reader, nodes roleNodes) {
	if nodes.reviewers != nil {
		p.readReviewers(r, nodes.reviewers)
	}
	if nodes.managers != nil {
		p.readManagers(r, nodes.managers)
	}
	if nodes.managerLimits != nil {
		p.readManagerLimits(r, nodes.managerLimits)
	}
	if nodes.auditors != nil {
		p.readAuditors(r, nodes.auditors)
	}
}

// items returns those of a list. A single value is a list of one.
func items(n *yaml.Node) []*yaml.Node {
	if n.Kind == yaml.SequenceNode {
		return n.Content
	}
	return []*yaml.Node{n}
}

func (p *Policy) readPeople(r *reader, n *yaml.Node) {
	r.mapping(n, func(person, value *yaml.Node) {
		for _, name := range slices.Concat([]*yaml.Node{person}, items(value)) {
			text := r.text(name)
			if text == "" {
				continue
			}
			if err := p.People.Add(person.Value, text); err != nil {
				r.problem(name, "%q %v", name.Value, err)
			}
		}
	})
}

func (p *Policy) readReviewers(r *reader, n *yaml.Node) {
	add := func(name *yaml.Node, limit money.Number) {
		person := p.People.Account(r.text(name))
		if _, listed := p.Reviewers[person]; listed {
			r.problem(name, "%q is listed twice", name.Value)
		}
		p.Reviewers[person] = limit
	}
	if n.Kind == yaml.SequenceNode {
		for _, name := range n.Content {
			add(name, 0)
		}
		return
	}
	r.mapping(n, func(name, value *yaml.Node) {
		var limit money.Number
		r.fields(value, fields{"limit": func(n *yaml.Node) { limit = r.limit(n) }})
		add(name, limit)
	})
}

// account reads the name of someone who must be able to sign in. It returns "" after a problem.
func (p *Policy) account(r *reader, name *yaml.Node) string {
	text := r.text(name)
	account := p.People.Account(text)
	if text != "" && !people.IsAddress(account) {
		r.problem(name, "%q is not one person's address, nor a name that people lists for one", name.Value)
		return ""
	}
	return account
}

func (p *Policy) readManagers(r *reader, n *yaml.Node) {
	r.mapping(n, func(person, value *yaml.Node) {
		if value.Tag == "!!null" {
			return // Whoever is at the top has none.
		}
		name, manager := r.text(person), p.account(r, value)
		if name == "" || manager == "" {
			return
		}
		if err := p.Chart.Add(p.People, name, manager); err != nil {
			r.problem(person, "%q %v", person.Value, err)
		}
	})
}

func (p *Policy) readManagerLimits(r *reader, n *yaml.Node) {
	r.mapping(n, func(name, value *yaml.Node) {
		person := p.People.Account(r.text(name))
		_, isReviewer := p.Reviewers[person]
		limit, isManager := p.Chart.Limits[person]
		switch {
		case isReviewer:
			r.problem(name, "%q is a reviewer: set the limit under reviewers", name.Value)
		case !isManager:
			r.problem(name, "%q is nobody's manager", name.Value)
		case limit != 0:
			r.problem(name, "%q is listed twice", name.Value)
		default:
			p.Chart.Limits[person] = r.limit(value)
		}
	})
}

func (p *Policy) readAuditors(r *reader, n *yaml.Node) {
	if n.Tag == "!!null" {
		return
	}
	for _, name := range items(n) {
		person := p.account(r, name)
		_, isReviewer := p.Reviewers[person]
		_, isManager := p.Chart.Limits[person]
		if isReviewer || isManager {
			r.problem(name, "%q decides expenses, and an auditor changes nothing", name.Value)
		}
		p.Auditors = append(p.Auditors, person)
	}
	slices.Sort(p.Auditors)
}
