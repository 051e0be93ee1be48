package main

// This file holds the commands that act on members. They work whether or not the club is running.

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"spellcast/cmd/internal/cli"
	"spellcast/internal/club/accounts"
	"spellcast/internal/club/store"
)

var memberArg = cli.ExactArgs(1, "a member's name, in quotes if it has a space")

func newAdminCommand(s *settings) *cobra.Command {
	cmd := &cobra.Command{Use: "admin NAME", Short: "Make a member an admin", Args: memberArg}
	revoke := cmd.Flags().Bool("revoke", false, "make the admin an ordinary member again")
	cmd.RunE = withAccounts(s, func(a *accounts.Accounts, args []string) (string, error) {
		member, err := a.SetAdmin(args[0], !*revoke)
		if *revoke {
			return member.Name + " is an ordinary member.", err
		}
		return member.Name + " is an admin.", err
	})
	return cmd
}

func newInviteCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:   "invite",
		Short: "Print a new invitation code, which admits one member",
		Args:  cli.ExactArgs(0, "no arguments"),
		RunE: withAccounts(s, func(a *accounts.Accounts, _ []string) (string, error) {
			return a.Invite(store.CommandLine)
		}),
	}
}

func newResetPasswordCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:   "reset-password NAME",
		Short: "Give a member a random password, print it, and revoke the member's sign-ins",
		Args:  memberArg,
		RunE: withAccounts(s, func(a *accounts.Accounts, args []string) (string, error) {
			_, password, err := a.ResetPassword(store.CommandLine, args[0])
			return password, err
		}),
	}
}

// withAccounts returns the body of a command, which calls act with the club's accounts and prints what act returns.
func withAccounts(
	s *settings, act func(a *accounts.Accounts, args []string) (string, error),
) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if err := checkHasClub(s.Data); err != nil {
			return err
		}
		db, err := store.Open(s.Data)
		if err != nil {
			return err
		}
		line, err := act(accounts.New(db, false, time.Now), args)
		if err == nil {
			_, err = fmt.Fprintln(cmd.OutOrStdout(), line)
		}
		return errors.Join(err, db.Close())
	}
}
