package main

import (
	"errors"
	"os/exec"
	"strings"
	"testing"
)

func TestTheExitStatusTellsRowsLeftOutFromAFailure(t *testing.T) {
	t.Parallel()
	eachStore(t, func(t *testing.T, m *machine) {
		for file, want := range map[string]int{
			"sku,price\nA-1,2\n":            0,
			"sku,price\nA-2,2\nA-3,soon\n":  2,
			"sku,price\nA-4,2\nA-5,1.250\n": 1,
		} {
			cmd := m.command("catalog", "import", "-")
			cmd.Stdin = strings.NewReader(file)
			output, err := cmd.CombinedOutput()
			if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
				t.Fatal(err)
			}
			if got := cmd.ProcessState.ExitCode(); got != want {
				t.Errorf("%q: exit status %d, want %d\n%s", file, got, want, output)
			}
		}
		if listed := m.run("catalog", "list"); strings.Count(listed, "\nA-") != 2 || !strings.Contains(listed, "A-2") {
			t.Errorf("want A-1 and A-2 only:\n%s", listed)
		}
	})
}
