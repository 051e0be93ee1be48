package app

// This file holds how a player who is looking elsewhere is told that a club needs him. None of it runs on the app's
// goroutine, because a hidden tab gets no frames.

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"spellcast/internal/net/clubclient"
	"spellcast/internal/net/clubwire"
	"spellcast/ui/internal/backend"
)

// maxQueuedClubUpdates is how many updates may wait for a window that gets no frames. Past that, reading stops.
const maxQueuedClubUpdates = 20_000

// clubAlerts raises notifications. Its methods are safe for concurrent use.
type clubAlerts struct {
	notifier backend.Notifier
	// isInPage is true in a browser, whose notifier knows better than the app whether the tab has the focus.
	isInPage    bool
	isUnfocused atomic.Bool
}

// updatesOf returns a channel with a client's updates, and raises the notifications that they call for as they arrive,
// whether or not the window is taking them.
func (c *clubDuels) updatesOf(client *clubclient.Client) <-chan clubclient.Update {
	relayed := make(chan clubclient.Update)
	go c.alerts.relay(c.tasks.ctx, client.Updates(), relayed)
	return relayed
}

// relay passes updates on through a queue, until the source is closed or the context ends.
func (a *clubAlerts) relay(ctx context.Context, source <-chan clubclient.Update, relayed chan<- clubclient.Update) {
	defer close(relayed)
	var queue []clubclient.Update
	var previous *clubwire.Account
	for source != nil || len(queue) > 0 {
		// A select never chooses a channel that is nil.
		var in <-chan clubclient.Update
		var out chan<- clubclient.Update
		var next clubclient.Update
		if len(queue) < maxQueuedClubUpdates {
			in = source
		}
		if len(queue) > 0 {
			out, next = relayed, queue[0]
		}
		select {
		case update, isOpen := <-in:
			if !isOpen {
				source = nil
				break
			}
			if account, ok := update.Message.(clubwire.Account); ok {
				a.raise(previous, account)
				previous = &account
			}
			if isHallUpdate(update) { // Each Hall replaces the one before, and one may come every second.
				queue = slices.DeleteFunc(queue, isHallUpdate)
			}
			queue = append(queue, update)
		case out <- next:
			queue = queue[1:]
		case <-ctx.Done():
			return
		}
	}
}

func isHallUpdate(update clubclient.Update) bool {
	_, isHall := update.Message.(clubwire.Hall)
	return isHall
}

// raise notifies the player of what is new in his account, unless the window is in front. Nothing in a person's first
// account is new.
func (a *clubAlerts) raise(previous *clubwire.Account, account clubwire.Account) {
	if previous == nil || previous.You.Name != account.You.Name || !a.isInPage && !a.isUnfocused.Load() {
		return
	}
	if news := describeNews(*previous, account); news != "" {
		go a.notifier.Notify(news)
	}
}

// describeNews returns a sentence on the most pressing change between two accounts, or "" if none needs the player.
func describeNews(previous, account clubwire.Account) string {
	var due []clubwire.Duel
	for _, d := range account.Duels {
		i := slices.IndexFunc(previous.Duels, func(old clubwire.Duel) bool { return old.ID == d.ID })
		if i < 0 && isLiveDuel(d) {
			return "Your duel against " + rivalIn(d, account).Name + " has begun."
		}
		if d.YourMove && (i < 0 || !previous.Duels[i].YourMove) {
			due = append(due, d)
		}
	}
	switch challenges := newDirectChallenges(previous, account); {
	case len(challenges) > 0:
		return "You are challenged by " + challenges[0].Maker.Name + "."
	case len(due) == 1:
		return "It is your move against " + rivalIn(due[0], account).Name + "."
	case len(due) > 1:
		return fmt.Sprintf("It is your move in %d more duels.", len(due))
	default:
		return ""
	}
}

// newDirectChallenges returns the challenges that have been made to a person since his previous account.
func newDirectChallenges(previous, account clubwire.Account) []clubwire.Challenge {
	return slices.DeleteFunc(slices.Clone(account.Challenges), func(challenge clubwire.Challenge) bool {
		isKnown := func(old clubwire.Challenge) bool { return old.ID == challenge.ID }
		return challenge.To != account.You.Name || slices.ContainsFunc(previous.Challenges, isKnown)
	})
}
