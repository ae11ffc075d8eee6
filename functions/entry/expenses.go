package entry

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/cloudevents/sdk-go/v2/event"

	"example.com/comptoir/functions/pipeline"
	"example.com/comptoir/shared/expense"
	"example.com/comptoir/shared/expense/policy"
	"example.com/comptoir/shared/expense/risk"
	"example.com/comptoir/shared/fault"
	"example.com/comptoir/shared/gemini"
	"example.com/comptoir/shared/settings"
	"example.com/comptoir/shared/store/schema"
)

// Model returns the Gemini client, or nil if the settings name no model.
func (d Deps) Model() (*gemini.Client, error) {
	s, err := settings.Load[gemini.Settings](d.Env)
	if err != nil {
		return nil, err
	}
	return gemini.New(s), nil
}

type reviewerSettings struct {
	Reviewers settings.List `env:"REVIEWERS"`
}

// Expenses wires the service behind every expense function and command.
func (d Deps) Expenses() (*expense.Service, error) {
	policySettings, policyErr := settings.Load[policy.Settings](d.Env)
	riskSettings, riskErr := settings.Load[risk.Settings](d.Env)
	people, peopleErr := settings.Load[reviewerSettings](d.Env)
	model, modelErr := d.Model()
	if err := errors.Join(policyErr, riskErr, peopleErr, modelErr); err != nil {
		return nil, err
	}
	p, err := policy.Load(policySettings)
	if err != nil && policySettings.File != "" {
		return nil, fmt.Errorf("EXPENSE_POLICY: %w", err)
	}
	if err != nil {
		return nil, err
	}
	s, err := d.Store(schema.ExpenseDatabase)
	if err != nil {
		return nil, err
	}
	config := expense.Config{Store: s, Policy: p, Reviewers: people.Reviewers, Open: d.Local, UpgradePatience: d.UpgradePatience, Clock: d.Clock}
	if model != nil {
		config.Advisor = risk.Advisor{Client: model, Model: riskSettings.Model}
	}
	return expense.NewService(config), nil
}

func expensePipeline(d Deps) (EventHandler, error) {
	service, err := d.Expenses()
	return pipeline.Event(service), err
}

func expenseTrigger(d Deps) (http.Handler, error) {
	service, err := d.Expenses()
	return d.Publishers.Require(pipeline.Trigger(service)), err
}

func expenseSweep(d Deps) (EventHandler, error) {
	s, err := settings.Load[pipeline.SweepSettings](d.Env)
	if err != nil {
		return nil, err
	}
	service, err := d.Expenses()
	sweep := pipeline.NewSweep(service, s)
	return func(ctx context.Context, _ event.Event) error {
		if err := sweep.Run(ctx); err != nil {
			return errors.New("the sweep left work for the next: " + fault.Report(ctx, err).Message)
		}
		return nil
	}, err
}
