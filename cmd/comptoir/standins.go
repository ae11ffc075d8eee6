package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"example.com/comptoir/shared/expense"
)

func (a *app) standInsCommand() *cobra.Command {
	list := &cobra.Command{Use: "list", Short: "List the present and future stand-ins", Args: cobra.NoArgs}
	a.editsStandIns(list, func(context.Context, *expense.Service, string, []string) error { return nil })

	add := &cobra.Command{
		Use: "add PERSON", Short: "Name someone to decide for you", Args: cobra.ExactArgs(1),
		Example: "  comptoir stand-ins add dave@example.com --to 2027-08-20 --as carol@example.com",
	}
	from := add.Flags().String("from", "", "the first day, as YYYY-MM-DD (default today)")
	to := add.Flags().String("to", "", "the last day")
	a.editsStandIns(add, func(ctx context.Context, s *expense.Service, person string, args []string) error {
		_, err := s.AddStandIn(ctx, expense.StandIn{Approver: person, Person: args[0], From: cmp.Or(*from, s.Today()), To: *to})
		return err
	})

	remove := &cobra.Command{Use: "remove ID", Short: "End a stand-in now", Args: cobra.ExactArgs(1)}
	a.editsStandIns(remove, func(ctx context.Context, s *expense.Service, person string, args []string) error {
		return s.RemoveStandIn(ctx, person, args[0])
	})

	cmd := group("stand-ins", "Say who decides for an approver who is away", list, add, remove)
	addAsFlag(cmd)
	return cmd
}

// editsStandIns makes cmd run edit, and then list the stand-ins that the person may see.
func (a *app) editsStandIns(cmd *cobra.Command, edit func(ctx context.Context, s *expense.Service, person string, args []string) error) {
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		service, actor, err := a.expenses(cmd)
		if err != nil {
			return err
		}
		if err := edit(cmd.Context(), service, actor.Name, args); err != nil {
			return err
		}
		all, err := service.StandIns(cmd.Context(), actor.Name)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd.OutOrStdout(), map[string]any{"stand_ins": all})
		case len(all) == 0:
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "No stand-ins.")
			return err
		}
		rows := [][]string{{"ID", "APPROVER", "STAND-IN", "FROM", "TO"}}
		for _, one := range all {
			rows = append(rows, []string{one.ID, one.Approver, one.Person, one.From, one.To})
		}
		return printTable(cmd.OutOrStdout(), rows)
	}
}
