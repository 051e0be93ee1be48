package main

import (
	"fmt"
	"log/slog"
	"path/filepath"

	"github.com/spf13/cobra"

	"spellcast/cmd/internal/cli"
	"spellcast/internal/bot/sandbox"
	"spellcast/internal/club"
	"spellcast/internal/club/broker"
	"spellcast/internal/sys/priority"
)

// workerCommand is the name of the only command that has no data folder.
const workerCommand = "worker"

func newWorkerCommand(s *settings) *cobra.Command {
	cmd := &cobra.Command{
		Use:   workerCommand,
		Short: "Play the fights that a club's ladder sends through a broker, until interrupted",
		Args:  cli.ExactArgs(0, "no arguments"),
		RunE:  func(cmd *cobra.Command, _ []string) error { return work(cmd, s) },
	}
	s.addBrokerFlag(cmd)
	cmd.Flags().IntVar(&s.Workers, "workers", club.DefaultWorkers, "how many fights to play at once")
	return cmd
}

func work(cmd *cobra.Command, s *settings) error {
	url, err := s.brokerURL()
	if err != nil {
		return err
	}
	if err := s.checkWorkers(); err != nil {
		return err
	}
	cacheDir, err := sandbox.CacheDir()
	if err != nil {
		return fmt.Errorf("name a folder for modules in the variable %s: %w", sandbox.CacheVariable, err)
	}
	worker := broker.Worker{
		URL:      url,
		Fights:   s.Workers,
		CacheDir: filepath.Join(cacheDir, "modules"),
		Log:      slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil)),
	}
	priority.Lower()
	worker.Log.Info("playing fights", "workers", worker.Fights, "modules", worker.CacheDir)
	if err := worker.Run(cmd.Context()); err != nil {
		return err
	}
	worker.Log.Info("stopped")
	return nil
}
