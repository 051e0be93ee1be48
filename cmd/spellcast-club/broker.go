package main

import (
	"errors"
	"fmt"
	"log/slog"
	"regexp"

	"github.com/spf13/cobra"

	"spellcast/internal/club"
	"spellcast/internal/club/accounts"
	"spellcast/internal/club/broker"
	"spellcast/internal/club/store"
)

func (s *settings) addBrokerFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.Broker, "broker", "",
		"the amqp or amqps `URL` of the ladder's RabbitMQ; ps shows a flag, so keep a password in --config")
}

func (s *settings) brokerURL() (broker.URL, error) {
	if s.Broker == "" {
		return broker.URL{}, errors.New("give the broker's URL, with --broker or as the key broker in --config")
	}
	return broker.ParseURL(s.Broker)
}

// useBroker makes a club send its fights through the broker, if the settings name one.
func (s *settings) useBroker(cmd *cobra.Command, config *club.Config, log *slog.Logger) error {
	if s.Broker == "" {
		return nil
	}
	if cmd.Flags().Changed("workers") {
		return errors.New("a club with a broker plays no fights itself, so give --workers to the command worker")
	}
	url, err := s.brokerURL()
	if err != nil {
		return err
	}
	config.Fights = broker.NewQueue(url, log)
	config.HasBroker = true
	return nil
}

// brokerUserPattern matches the start of a broker's URL, as far as a password could reach if it were malformed or cut.
var brokerUserPattern = regexp.MustCompile(`(?i)(amqps?:)(.*@|[^\s"]*:[^\s"]*)`)

// hideBrokerPassword removes a password from an error that quotes a mistaken argument, or a line of the settings.
func hideBrokerPassword(err error) error {
	if err == nil || !brokerUserPattern.MatchString(err.Error()) {
		return err
	}
	return errors.New(brokerUserPattern.ReplaceAllString(err.Error(), "$1//…"))
}

func newBrokerUserCommand(s *settings) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "broker-user NAME",
		Short: "Make the queue of a member's bot, and print the commands that let the bot use the broker",
		Args:  memberArg,
	}
	s.addBrokerFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		url, err := s.brokerURL()
		if err != nil {
			return err
		}
		member, err := findMember(s.Data, args[0])
		if err != nil {
			return err
		}
		script, err := broker.PrepareBot(cmd.Context(), url, int64(member.ID))
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), script)
		return err
	}
	return cmd
}

// findMember returns the member with a name, in the club that has a data folder.
func findMember(dataDir, name string) (store.Member, error) {
	if err := checkHasClub(dataDir); err != nil {
		return store.Member{}, err
	}
	db, err := store.Open(dataDir)
	if err != nil {
		return store.Member{}, err
	}
	member, err := accounts.Find(db.Queries, name)
	if err == nil && member.Kind != store.Registered {
		err = fmt.Errorf("%s is a guest, and only a member can have a bot", member.Name)
	}
	return member, errors.Join(err, db.Close())
}
