package local

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/net/server"
	"spellcast/internal/sys/filestore"
	"spellcast/netclient"
)

const (
	// updateBuffer is the capacity of a channel that forwards a client's updates.
	updateBuffer = 64
	// minAnswerSeconds is the time that a bot is given once its deadline has passed. Zero would mean no clock.
	minAnswerSeconds = 0.001
	// resignTimeout is how long a failed bot waits for the server to confirm its resignation.
	resignTimeout = 2 * time.Second
)

// ErrForfeit is wrapped in the error of a bot that has failed, and so has resigned its seat.
var ErrForfeit = errors.New("it forfeits")

// BotProvider supplies a server with computer players: the built-in levels, which any client may ask for, and the
// programs that this machine's user has named.
var BotProvider = server.BotProvider{Public: bot.BuiltInIDs(), Find: findBot}

// RunBot has a bot play one duel through a client, and returns the bot's last view, even with an error.
func RunBot(client *netclient.Client, player bot.Bot) (*duel.View, error) {
	// The context ends when the client does, so that the bot does not go on thinking for nothing.
	connected, cancel := context.WithCancel(context.Background())
	defer cancel()
	updates := make(chan netclient.Update, updateBuffer)
	go func() {
		defer close(updates)
		defer cancel()
		forwardUpdates(connected, client, updates)
	}()

	view := &duel.View{}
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
				u.Question.Seconds = max(minAnswerSeconds, time.Until(u.Deadline).Seconds())
			}
			answer, err := player.Answer(connected, view, u.Question)
			if err == nil {
				client.Answer(u.Question.ID, answer)
			} else if connected.Err() == nil {
				resign(client, updates, view.You)
				return view, fmt.Errorf("%w, so %w", err, ErrForfeit)
			}
		}
	}
	if err := client.Err(); err != nil {
		return view, err
	}
	return view, errors.New("the duel was broken off")
}

// forwardUpdates sends a client's updates to out, until the client or the context ends.
func forwardUpdates(ctx context.Context, client *netclient.Client, out chan<- netclient.Update) {
	for update := range client.Updates() {
		select {
		case out <- update:
		case <-ctx.Done():
			return
		}
	}
}

// resign gives up a wizard's seat, and waits up to resignTimeout for the server to confirm that. A server that had not
// heard would hold the seat, and keep the other players waiting.
func resign(client *netclient.Client, updates <-chan netclient.Update, wizard duel.ID) {
	client.Resign()
	timeout := time.AfterFunc(resignTimeout, client.Close)
	defer timeout.Stop()
	for update := range updates {
		if happened, ok := update.(netclient.Happened); ok {
			if forfeited, ok := happened.Event.(duel.Forfeited); ok && forfeited.Wizard == wizard {
				return
			}
		}
	}
}

// findBot returns the bot that text names, which is a level or NAME=COMMAND.
func findBot(text string) (server.Bot, error) {
	spec, err := external.ParseBot(text, "")
	play := func(job server.BotJob) { runBotJob(text, job) }
	return server.Bot{Name: spec.Name, Level: spec.Level, Play: play}, err
}

// runBotJob plays one duel for a server, as the bot that text names. If the server has a home, whatever the bot writes
// to its standard error is saved there.
func runBotJob(text string, job server.BotJob) {
	spec, _ := external.ParseBot(text, job.Dir) // The server has checked the text, through findBot.
	stderr := &external.StderrLog{Path: filepath.Join(job.Home, "bots", filestore.UniqueName()+".log")}
	options := bot.Options{Seed: job.Seed}
	if job.Home != "" {
		options.Stderr = stderr
	}
	client := netclient.New(job.Conn, netclient.Options{Token: job.Token, Resume: true, KnownRules: rulesets.Words})
	defer client.Close()
	player := spec.New(options)

	// A bot that fails resigns, which the table sees, so the error needs only to be logged.
	if _, err := RunBot(client, player); errors.Is(err, ErrForfeit) {
		job.Log.Warn("a bot has failed", "wizard", spec.Name, "error", err)
	}
	badAnswers := player.Close()
	wroteLog := stderr.Close()
	if wroteLog {
		job.Log.Info("a bot has left a log", "wizard", spec.Name, "lapses", badAnswers.Summary(), "file", stderr.Path)
	}
}
