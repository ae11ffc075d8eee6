package page

import (
	"context"

	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/identity"
	"example.com/comptoir/shared/people"
)

type actorKey struct{}

// WithActor finds for whom the caller stands in, once for a request. After an error the
// context is still usable, and the caller has only their own rights.
func WithActor(ctx context.Context, service *expense.Service) (context.Context, error) {
	actor, err := service.Actor(ctx, identity.Caller(ctx))
	return context.WithValue(ctx, actorKey{}, actor), err
}

// Actor returns the caller, with the approvers that WithActor found.
func Actor(ctx context.Context) people.Actor {
	if actor, found := ctx.Value(actorKey{}).(people.Actor); found {
		return actor
	}
	return people.Actor{Name: identity.Caller(ctx)}
}
