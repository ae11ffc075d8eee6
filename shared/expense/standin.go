package expense

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/people"
	"example.com/comptoir/shared/screen"
	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

// StandIn is someone who decides for an approver, from one date to another, both
// included, in the policy's time zone.
type StandIn struct {
	ID       string `json:"id"`
	Approver string `json:"approver"`
	Person   string `json:"stand_in"`
	From     string `json:"from" format:"date"`
	To       string `json:"to" format:"date"`
}

// The fields of a StandIn.
const (
	FieldStandIn Field = "stand_in"
	FieldFrom    Field = "from"
	FieldTo      Field = "to"
)

// standIns is the one document that has them all, so that one read settles anyone's rights.
type standIns struct {
	All []storedStandIn `json:"all"`
}

type storedStandIn struct {
	ID       string `json:"id"`
	Approver string `json:"approver"`
	Person   string `json:"person"`
	From     string `json:"from"`
	To       string `json:"to"`
}

var standInsKey = schema.StandIns.Key("all")

const (
	maxStandInsEach = 10
	maxStandInDays  = 366
)

// comingStandIns returns those whose last day has not passed.
func (s *Service) comingStandIns(ctx context.Context) ([]StandIn, error) {
	coming := []StandIn{}
	stored, err := store.Load(ctx, s.Store, standInsKey, store.JSON[standIns])
	if stored == nil || err != nil {
		return coming, err
	}
	for _, one := range stored.All {
		if one.To >= s.Today() {
			coming = append(coming, StandIn(one))
		}
	}
	return coming, nil
}

// activeStandIns returns those who stand in today, for someone who is still an approver.
func (s *Service) activeStandIns(ctx context.Context) ([]StandIn, error) {
	coming, err := s.comingStandIns(ctx)
	return slices.DeleteFunc(coming, func(one StandIn) bool {
		return one.From > s.Today() || !s.Roles.IsApprover(one.Approver) || s.Roles.IsAuditor(one.Person)
	}), err
}

// Actor returns a signed-in person with the approvers for whom they stand in today.
func (s *Service) Actor(ctx context.Context, name string) (people.Actor, error) {
	active, err := s.activeStandIns(ctx)
	return s.actorAmong(active, name), err
}

func (s *Service) actorAmong(active []StandIn, name string) people.Actor {
	actor := people.Actor{Name: name}
	for _, one := range active {
		if s.Roles.Same(one.Person, name) {
			actor.For = addOnce(actor.For, s.Roles.Account(one.Approver))
		}
	}
	return actor
}

// StandIns returns the present and future stand-ins that person has or is. A reviewer
// or an auditor gets everyone's.
func (s *Service) StandIns(ctx context.Context, person string) ([]StandIn, error) {
	coming, err := s.comingStandIns(ctx)
	return slices.DeleteFunc(coming, func(one StandIn) bool {
		return !s.Roles.ReadsAll(person) && !s.Roles.Same(person, one.Approver) && !s.Roles.Same(person, one.Person)
	}), err
}

// AddStandIn names someone to decide for one.Approver, who must be the caller. Naming
// them again for the same dates changes nothing.
//
// Its errors are Problems, and Forbidden for someone who is no approver in their own right.
func (s *Service) AddStandIn(ctx context.Context, one StandIn) (StandIn, error) {
	if !s.Roles.IsApprover(one.Approver) {
		return one, fault.New(fault.Forbidden, "only a reviewer or a manager may name a stand-in")
	}
	one, err := s.checkStandIn(one)
	if err != nil {
		return one, err
	}
	err = s.editStandIns(ctx, func(all []storedStandIn) ([]storedStandIn, error) {
		own := 0
		for _, other := range all {
			one.ID = other.ID
			if StandIn(other) == one {
				return all, nil
			}
			if other.Approver == one.Approver {
				own++
			}
		}
		if own >= maxStandInsEach {
			return nil, Problems{{FieldStandIn, fmt.Sprintf("you already have %d stand-ins: remove one first", maxStandInsEach)}}
		}
		one.ID = newID()
		return append(all, storedStandIn(one)), nil
	})
	if err == nil {
		slog.InfoContext(ctx, "stand-in named", "by", one.Approver, "stand_in", one.Person, "from", one.From, "to", one.To)
	}
	return one, err
}

func newID() string { return strings.ToLower(rand.Text()[:20]) }

// checkStandIn returns a stand-in as it is stored, or its Problems.
func (s *Service) checkStandIn(one StandIn) (StandIn, error) {
	var problems Problems
	problem := func(field Field, message string) { problems = append(problems, Problem{field, message}) }
	one.Approver = s.Roles.Account(one.Approver)
	one.Person = s.Roles.Account(one.Person)
	switch {
	case len(one.Person) > MaxName || !people.IsAddress(one.Person) || screen.Redact(one.Person).HasMarker():
		problem(FieldStandIn, "the stand-in must be the address with which one person signs in")
	case one.Person == one.Approver:
		problem(FieldStandIn, "the stand-in must be someone else")
	case s.Roles.IsAuditor(one.Person):
		problem(FieldStandIn, "an auditor cannot stand in")
	}
	from, fromErr := time.Parse(time.DateOnly, strings.TrimSpace(one.From))
	to, toErr := time.Parse(time.DateOnly, strings.TrimSpace(one.To))
	one.From, one.To = from.Format(time.DateOnly), to.Format(time.DateOnly)
	if fromErr != nil {
		problem(FieldFrom, "the first day must be a date written as YYYY-MM-DD")
	}
	switch {
	case toErr != nil:
		problem(FieldTo, "the last day must be a date written as YYYY-MM-DD")
	case fromErr != nil:
	case to.Before(from):
		problem(FieldTo, "the last day is before the first")
	case one.To < s.Today():
		problem(FieldTo, "the last day has passed")
	case to.After(from.AddDate(0, 0, maxStandInDays)):
		problem(FieldTo, "a stand-in is named for at most a year at a time")
	}
	if len(problems) > 0 {
		return one, problems
	}
	return one, nil
}

// RemoveStandIn ends a stand-in at once, for the approver who named them or for a
// reviewer. For anyone else, as for an id that is unknown, the error is NotFound.
func (s *Service) RemoveStandIn(ctx context.Context, person, id string) error {
	err := s.editStandIns(ctx, func(all []storedStandIn) ([]storedStandIn, error) {
		at := slices.IndexFunc(all, func(one storedStandIn) bool { return one.ID == id })
		if at < 0 || !s.MayRemoveStandIn(person, StandIn(all[at])) {
			return nil, fault.New(fault.NotFound, "you have no such stand-in")
		}
		return slices.Delete(all, at, at+1), nil
	})
	if err == nil {
		slog.InfoContext(ctx, "stand-in removed", "by", person, "id", id)
	}
	return err
}

// MayRemoveStandIn reports whether RemoveStandIn would let person.
func (s *Service) MayRemoveStandIn(person string, one StandIn) bool {
	return s.Roles.IsReviewer(person) || s.Roles.Same(person, one.Approver)
}

// editStandIns drops those whose time has passed, and commits what edit makes of the rest.
func (s *Service) editStandIns(ctx context.Context, edit func([]storedStandIn) ([]storedStandIn, error)) error {
	return store.Update(ctx, s.Store, []store.Key{standInsKey}, func(tx *store.Tx) error {
		var stored standIns
		if _, err := tx.Get(standInsKey, &stored); err != nil {
			return err
		}
		coming := slices.DeleteFunc(stored.All, func(one storedStandIn) bool { return one.To < s.Today() })
		edited, err := edit(coming)
		if err != nil {
			return err
		}
		return tx.Put(standInsKey, standIns{edited}, nil)
	})
}
