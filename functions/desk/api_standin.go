package desk

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/identity"
)

func (d *desk) standInRoutes(a router) {
	route(a, d.listStandIns, huma.Operation{
		OperationID: "listStandIns",
		Method:      http.MethodGet,
		Path:        "/api/stand-ins",
		Summary:     "List the present and future stand-ins that you have or are",
		Description: "A reviewer or an auditor gets everyone's.",
	})
	route(a, d.nameStandIn, huma.Operation{
		OperationID:   "nameStandIn",
		Method:        http.MethodPost,
		Path:          "/api/stand-ins",
		Summary:       "Name someone to decide for you",
		DefaultStatus: http.StatusCreated,
		Errors:        []int{http.StatusForbidden},
	})
	route(a, d.endStandIn, huma.Operation{
		OperationID: "endStandIn",
		Method:      http.MethodDelete,
		Path:        "/api/stand-ins/{id}",
		Summary:     "End a stand-in now",
		Errors:      []int{http.StatusNotFound},
	})
}

// StandInList is every stand-in that the caller may see.
type StandInList struct {
	StandIns []expense.StandIn `json:"stand_ins"`
}

func (d *desk) listStandIns(ctx context.Context, _ *struct{}) (*reply[StandInList], error) {
	all, err := d.service.StandIns(ctx, identity.Caller(ctx))
	return &reply[StandInList]{StandInList{all}}, err
}

// NewStandIn names a stand-in for the caller.
type NewStandIn struct {
	Person string `json:"stand_in" example:"dave@example.com"`
	From   string `json:"from" format:"date" doc:"The first day, in the policy's time zone."`
	To     string `json:"to" format:"date" doc:"The last day."`
}

func (d *desk) nameStandIn(ctx context.Context, in *struct{ Body NewStandIn }) (*reply[expense.StandIn], error) {
	named := expense.StandIn{Approver: identity.Caller(ctx), Person: in.Body.Person, From: in.Body.From, To: in.Body.To}
	stored, err := d.service.AddStandIn(ctx, named)
	return &reply[expense.StandIn]{stored}, err
}

func (d *desk) endStandIn(ctx context.Context, in *getInput) (*struct{}, error) {
	return nil, d.service.RemoveStandIn(ctx, identity.Caller(ctx), in.ID)
}
