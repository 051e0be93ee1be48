package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"spellcast/cmd/internal/cli"
	"spellcast/internal/club"
	"spellcast/internal/club/store"
	"spellcast/internal/sys/fsutil"
)

func newBackupCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy the club's data to a new file, even while the club runs",
		Args:  cli.ExactArgs(1, "the path of a new file"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkHasClub(s.Data); err != nil {
				return err
			}
			if err := store.Backup(cmd.Context(), s.Data, args[0]); err != nil {
				return fmt.Errorf("cannot back up to %s: %w", args[0], err)
			}
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "The club in %s is backed up to %s\n", s.Data, args[0])
			return err
		},
	}
}

func newRestoreCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:   "restore FILE",
		Short: "Replace the data of a stopped club with a backup, and keep the old data aside",
		Args:  cli.ExactArgs(1, "the path of a backup"),
		RunE: func(cmd *cobra.Command, args []string) error {
			created := missingPaths(filepath.Join(s.Data, club.LockName))
			lock, err := club.Lock(s.Data)
			if err != nil {
				return fmt.Errorf("cannot restore %s: %w", args[0], err)
			}
			oldDir, err := store.Restore(cmd.Context(), s.Data, args[0])
			_ = lock.Unlock() // The lock ends with the process anyway.
			if err != nil {
				for _, path := range created {
					_ = os.Remove(path)
				}
				return fmt.Errorf("cannot restore %s: %w", args[0], err)
			}
			report := fmt.Sprintf("%s is restored to %s\n", args[0], s.Data)
			if oldDir != "" {
				report += fmt.Sprintf("The data that it replaces is in %s\n", oldDir)
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), report)
			return err
		},
	}
}

// missingPaths returns those that do not exist of an absolute path and the folders above it, the deepest first.
func missingPaths(path string) []string {
	var missing []string
	for ; !fsutil.Exists(path) && path != filepath.Dir(path); path = filepath.Dir(path) {
		missing = append(missing, path)
	}
	return missing
}

// checkHasClub returns an error unless a folder holds a club's database.
func checkHasClub(dir string) error {
	_, err := os.Stat(filepath.Join(dir, store.FileName))
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no club in %s; give the --data or --config that the club runs with", dir)
	}
	return err
}
