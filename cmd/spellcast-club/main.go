// Command spellcast-club runs a club: a server with members, ratings and duels that are played over days.
// docs/club.md is its manual.
//
// This package holds only flags and wiring. The club itself is package club.
package main

import (
	"context"

	"github.com/spf13/cobra"

	"spellcast/cmd/internal/cli"
	"spellcast/internal/bot/sandbox"
	"spellcast/internal/club/fight"
	"spellcast/internal/sys/priority"
)

// release is the version of a packaged program. It is empty unless the linker has set it, as scripts/release has it do.
var release string

func main() {
	sandbox.RunIfChild()
	if fight.IsWorker() {
		priority.LowerToIdle() // The members' own duels come first.
		fight.RunWorker()
	}
	cli.Main("spellcast-club", execute)
}

// execute runs the command that the arguments name.
func execute(ctx context.Context, args []string) error {
	// Cobra would otherwise refuse to start from a double click on Windows.
	cobra.MousetrapHelpText = ""

	var s settings
	root := &cobra.Command{
		Use:   "spellcast-club",
		Short: "Run a Spellcast club",
		Long: "Run a Spellcast club, with members, ratings and duels that are played over days.\n" +
			"With no command, it serves the club until it is interrupted.",
		Version:           cli.Version(release),
		SilenceUsage:      true,
		SilenceErrors:     true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		RunE:              func(cmd *cobra.Command, _ []string) error { return serve(cmd, s) },
	}
	s.addFlags(root)
	root.AddCommand(
		newAdminCommand(&s),
		newInviteCommand(&s),
		newResetPasswordCommand(&s),
		newBackupCommand(&s),
		newRestoreCommand(&s),
		newWorkerCommand(&s),
		newBrokerUserCommand(&s),
	)
	root.SetArgs(args)
	return hideBrokerPassword(root.ExecuteContext(ctx))
}
