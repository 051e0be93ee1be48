package app

// This file holds what the window does with the records of a club's finished duels: replaying them, and saving them.

import (
	"context"
	"fmt"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/net/clubclient"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/net/netaddr"
	"spellcast/internal/solo/replay"
	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// openProgress opens a dialog for work that the player can stop. The context ends if he does, or leaves his activity.
func (c *clubDuels) openProgress(title string) (dialog *screens.Notice, ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancel(c.activity.ctx)
	dialog = &screens.Notice{Title: title, Text: callingClubStatus}
	stop = func() {
		cancel()
		c.nav.close(dialog)
	}
	dialog.Main = widget.Button{Label: "Stop", Click: stop}
	c.nav.open(dialog)
	return dialog, ctx, stop
}

// replay shows a finished duel of the club that the window is connected to.
func (c *clubDuels) replay(duelID int) {
	if c.client != nil {
		c.openReplay(netaddr.Link{URL: c.client.URL(), Replay: duelID}, 0)
	}
}

// openReplay fetches the duel of a link, and shows it after that many sets of gestures.
func (c *clubDuels) openReplay(link netaddr.Link, sets int) {
	link = netaddr.Link{URL: link.URL, Replay: link.Replay, Fight: link.Fight} // No secret goes into the bookmark.
	_, ctx, stop := c.openProgress("Opening the replay")
	c.tasks.start(func() callback {
		var d *replay.Duel
		data, err := c.backend.FetchClubDuel(ctx, link)
		if err == nil {
			d, err = replay.Parse(data, duel.Nobody)
		}
		return func() {
			if ctx.Err() != nil {
				return
			}
			stop()
			if err != nil {
				c.nav.notifyError("The duel cannot be replayed", err)
				return
			}
			c.showReplay(d, link, sets)
		}
	})
}

// showReplay shows a club's duel, as the player saw it if he was in it.
func (c *clubDuels) showReplay(d *replay.Duel, link netaddr.Link, sets int) {
	actions := c.activity.commonBoardActions()
	actions.Leave = func() { c.leaveTo(link.URL) }
	actions.LeadsToHall = func() bool { return c.isSignedInAt(link.URL) }
	for i, seat := range d.Header.Seats {
		if link.Fight == 0 && c.isSignedInAt(link.URL) && safetext.SameName(seat.Name, c.account.You.Name) {
			d.Owner = duel.ID(i + 1)
		}
	}
	c.pastDuels.showReplayWith(d, actions).Seek(sets)
	c.activity.bookmark.ReplayLink = link.String()
}

// keepRecord saves a duel of the player's that has ended. Unless he is at its table, whose end screen tells him
// what the duel has earned, it also counts the duel in his profile.
func (c *clubDuels) keepRecord(d clubwire.Duel) {
	client, you := c.client, wizardIn(d, *c.account)
	c.tasks.start(func() callback {
		data, err := client.Record(c.tasks.ctx, d.ID)
		if err != nil {
			return func() {} // The club keeps the record, and "Save my duels" fetches it again.
		}
		_, err = c.backend.SaveClubDuel(data, you)
		return func() {
			if err != nil {
				c.nav.toastError(fmt.Errorf("your own copy of the duel cannot be saved: %w", err))
			}
			if !c.isPlaying(d.ID) {
				c.activity.scorekeeper.countMissedDuel(data, you, backend.ClubSeatID(client.URL(), d.ID))
			}
		}
	})
}

// saveAll adds all the duels that the player has played at the club to his past duels.
func (c *clubDuels) saveAll() {
	if c.account == nil {
		return
	}
	dialog, ctx, stop := c.openProgress("Saving your duels")
	client, account := c.client, *c.account
	c.tasks.start(func() callback {
		played, err := listPlayedDuels(ctx, client)
		added := 0
		for i := 0; i < len(played) && err == nil; i++ {
			c.tasks.post(func() { dialog.Text = fmt.Sprintf("Saving duel %d of %d…", i+1, len(played)) })
			var isNew bool
			if isNew, err = c.fetchAndSave(ctx, client, played[i].ID, wizardIn(played[i], account)); isNew {
				added++
			}
		}
		return func() {
			if ctx.Err() != nil {
				return
			}
			stop()
			c.openSavedNotice(describeSaving(added, len(played), err), client.URL(), account.You)
		}
	})
}

func (c *clubDuels) fetchAndSave(
	ctx context.Context, client *clubclient.Client, duelID int, owner duel.ID,
) (isNew bool, err error) {
	data, err := client.Record(ctx, duelID)
	if err != nil {
		return false, err
	}
	return c.backend.SaveClubDuel(data, owner)
}

// listPlayedDuels returns the signed-in person's duels that have been played to their end.
func listPlayedDuels(ctx context.Context, client *clubclient.Client) ([]clubwire.Duel, error) {
	var played []clubwire.Duel
	for skip := 0; ; {
		page, err := clubclient.Call[clubwire.Finished](ctx, client, clubwire.ListFinished{Skip: skip})
		for _, d := range page.Duels {
			if d.State == clubwire.Played {
				played = append(played, d)
			}
		}
		skip += len(page.Duels)
		if !page.More || len(page.Duels) == 0 {
			return played, err
		}
	}
}

// describeSaving says how many of the player's duels have been added to his past duels, and what has gone wrong.
func describeSaving(added, total int, err error) string {
	text := "Added to Past duels, on the menu: " + narrate.Count(added, "duel") + "."
	switch {
	case err != nil:
		return screens.ErrorText(err) + " " + text + " Try again to fetch the rest."
	case total == 0:
		return "You have not finished a duel at this club yet."
	case added == 0:
		return "Past duels, on the menu, has all your duels from this club already."
	case added < total:
		return fmt.Sprintf("%s It had the other %d already.", text, total-added)
	default:
		return text
	}
}

// openSavedNotice reports on saving the duels. A browser keeps its past duels where the player cannot get at them, so
// there a member is also offered the club's zip file.
func (c *clubDuels) openSavedNotice(text, clubURL string, you clubwire.Person) {
	done := widget.Button{Label: "Done", Click: c.nav.closeTop}
	notice := &screens.Notice{Title: "Your duels", Text: text, Main: done}
	if c.browser != nil && !you.Guest {
		download := func() { c.browser.DownloadClubDuels(clubURL, you.Name) }
		notice.Text += " Download gives you them all in one zip file."
		notice.Other = widget.Button{Label: "Download", Click: download}
	}
	c.nav.open(notice)
}
