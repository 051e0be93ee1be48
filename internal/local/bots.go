package local

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
	"spellcast/internal/net/server"
	"spellcast/internal/sys/filestore"
	"spellcast/netclient"
)

// ErrForfeit wraps the failure of a bot that has given up its seat.
var ErrForfeit = errors.New("it forfeits")

// RunBot lets a bot play one duel through a client, and returns its last view.
func RunBot(client *netclient.Client, player bot.Bot) (*duel.View, error) {
	view := &duel.View{}
	connected, updates, stop := follow(client)
	defer stop()
	for update := range updates {
		switch u := update.(type) {
		case netclient.Happened:
			if err := view.Apply(u.Event); err != nil || view.Over {
				return view, err
			}
		case netclient.Asked:
			if u.Rejection != "" {
				return view, fmt.Errorf("the server rejected an answer: %s", u.Rejection)
			}
			if !u.Deadline.IsZero() {
				u.Question.Seconds = max(0.001, time.Until(u.Deadline).Seconds())
			}
			if answer, err := player.Answer(connected, view, u.Question); err == nil {
				client.Answer(u.Question.ID, answer)
			} else if connected.Err() == nil {
				resign(client, updates, view.You)
				return view, fmt.Errorf("%w, so %w", err, ErrForfeit)
			}
		}
	}
	return view, cmp.Or(client.Err(), errors.New("the duel was broken off"))
}

// follow passes on a client's updates, with a context that ends when the client does, so that no bot thinks on for nothing.
func follow(client *netclient.Client) (connected context.Context, _ <-chan netclient.Update, stop func()) {
	connected, stop = context.WithCancel(context.Background())
	updates := make(chan netclient.Update, 64)
	go func() {
		defer close(updates)
		defer stop()
		for update := range client.Updates() {
			select {
			case updates <- update:
			case <-connected.Done():
				return
			}
		}
	}()
	return connected, updates, stop
}

// resign waits a little for the server to have heard. Otherwise it would keep the seat, and the others waiting.
func resign(client *netclient.Client, updates <-chan netclient.Update, wizard duel.ID) {
	client.Resign()
	defer time.AfterFunc(2*time.Second, client.Close).Stop()
	for update := range updates {
		if happened, ok := update.(netclient.Happened); ok {
			if forfeited, ok := happened.Event.(duel.Forfeited); ok && forfeited.Wizard == wizard {
				return
			}
		}
	}
}

// Bots gives a server its own players: the levels, and the programs that this machine's user has named.
var Bots = server.BotProvider{Public: bot.BuiltInIDs(), Find: func(text string) (server.Bot, error) {
	entry, err := external.ParseBot(text, "")
	return server.Bot{Name: entry.Name, Level: entry.Level, Play: func(call server.BotJob) { sit(text, call) }}, err
}}

func sit(text string, call server.BotJob) {
	entry, _ := external.ParseBot(text, call.Dir) // the terms have been checked
	terms, stderr := bot.Options{Seed: call.Seed}, &external.StderrLog{Path: filepath.Join(call.Home, "bots", filestore.UniqueName()+".log")}
	if call.Home != "" {
		terms.Stderr = stderr
	}
	client, player := netclient.New(call.Conn, netclient.Options{Token: call.Token, Resume: true}), entry.New(terms)
	defer client.Close()
	_, err := RunBot(client, player) // a bot that fails forfeits, which the table sees
	if errors.Is(err, ErrForfeit) {
		call.Log.Warn("a bot has failed", "wizard", entry.Name, "error", err)
	}
	if tally := player.Close(); stderr.Close() {
		call.Log.Info("a bot has left a log", "wizard", entry.Name, "lapses", tally.Summary(), "file", stderr.Path)
	}
}
