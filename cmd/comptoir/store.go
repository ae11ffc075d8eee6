package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"example.com/comptoir/shared/store"
	"example.com/comptoir/shared/store/schema"
)

func (a *app) storeCommand() *cobra.Command {
	return group("store", "Look after the stored data", a.upgradeCommand())
}

func (a *app) upgradeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "upgrade",
		Short: "Bring the data of an earlier release to this one's format",
		Long: "Rewrites every document that an earlier release wrote. It is safe beside running functions,\n" +
			"and if it is interrupted, running it again finishes it. Give it the deployment's EXPENSE_POLICY.\n" +
			"A SQLite store needs no such step: it is upgraded when it is opened.",
		Example: "  COMPTOIR_STORE=firestore GOOGLE_CLOUD_PROJECT=PROJECT EXPENSE_POLICY=policy.yaml comptoir store upgrade",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cmd.PrintErrf("Upgrading %s.\n", a.workspace)
			return errors.Join(a.upgrade(cmd, schema.ExpenseDatabase), a.upgrade(cmd, schema.AgentDatabase))
		},
	}
}

func (a *app) upgrade(cmd *cobra.Command, database schema.Database) error {
	upgrader, err := a.workspace.Upgrader(database)
	if err != nil {
		return err
	}
	total, err := upgrader.Count(cmd.Context())
	if err != nil {
		return fmt.Errorf("%s: %w", database.Name, err)
	}
	show, finish := upgradeProgress(cmd, database.Name, total)
	progress, err := upgrader.Run(cmd.Context(), show)
	finish()
	if err != nil {
		return fmt.Errorf("%s: stopped after %d of %d documents; run the command again to go on: %w",
			database.Name, progress.Upgraded, total, err)
	}
	// The progress leaves out what a function, or the commit of another document, got to first.
	upgraded := counted(max(progress.Upgraded, total-len(progress.Unreadable)), "document")
	if len(progress.Unreadable) > 0 {
		summary := fmt.Errorf("%s: upgraded %s, but could not read %d", database.Name, upgraded, len(progress.Unreadable))
		return errors.Join(append([]error{summary}, progress.Unreadable...)...)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: upgraded %s. It is up to date.\n", database.Name, upgraded)
	return err
}

// upgradeProgress draws a bar on a terminal. Elsewhere, as in a build's log, it
// prints a line after the first commit and then every few seconds.
func upgradeProgress(cmd *cobra.Command, name string, total int) (show func(store.Progress), finish func()) {
	if stderrIsTerminal() && total > 0 {
		bar := progressBar("Upgrading "+name, total)
		// A bar that cannot be drawn is no reason to stop.
		return func(p store.Progress) { _ = bar.Set(p.Upgraded) }, func() { _ = bar.Clear() }
	}
	var lastLine time.Time
	show = func(p store.Progress) {
		if time.Since(lastLine) >= 2*time.Second {
			lastLine = time.Now()
			cmd.PrintErrf("%s: %d of %d documents\n", name, p.Upgraded, total)
		}
	}
	return show, func() {}
}
