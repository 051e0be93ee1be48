package app

import (
	"context"
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/replay"
	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// The list gets its first few summaries at once, which is more than any window has room for, and then the rest in
// larger batches.
const firstBatchSize, batchSize = 24, 400

// A duelList is the open list of past duels. It reads the summaries in the background, and a whole duel only when the
// player asks for something that needs one.
type duelList struct {
	*pastDuels
	screen *screens.PastDuels
	// isOpeningDuel is true while a duel is being read for the player, so that a second click opens nothing more.
	isOpeningDuel bool
}

// openList opens the list of past duels, at its top.
func (p *pastDuels) openList() {
	p.listPlace = nil
	p.returnToList()
}

// returnToList opens the list of past duels with the search and the selection with which the player left it.
func (p *pastDuels) returnToList() {
	l := &duelList{pastDuels: p, screen: screens.NewPastDuels(p.listPlace)}
	l.screen.Replay = func(path string) { l.withDuel(path, func(d *replay.Duel) { p.showReplay(d) }) }
	l.screen.Export = func(path string) { l.withDuel(path, p.export) }
	l.screen.Review = func(path string, wizard duel.ID) {
		l.withDuel(path, func(d *replay.Duel) { p.reviewer.open(d, wizard) })
	}
	l.screen.Delete = l.confirmDeleting
	l.screen.Back = p.nav.closeTop
	p.nav.open(l.screen)
	l.startReading()
}

// startReading lists the duels and sums them up in the background, until all are read or the list has been closed.
func (l *duelList) startReading() {
	playerName := l.prefs.Name
	// A duel that the player has just left is saved or removed by the time that this refresh has finished.
	refreshed := l.unfinished.refreshed
	ctx, stop := context.WithCancel(l.tasks.ctx)
	l.tasks.start(func() callback {
		<-refreshed
		paths := l.backend.ListDuels()
		for size := firstBatchSize; ctx.Err() == nil; size = batchSize {
			batch := make([]replay.Summary, min(size, len(paths)))
			for i := range batch {
				batch[i] = l.backend.SummariseDuel(paths[i], playerName)
			}
			paths = paths[len(batch):]
			unread := len(paths)
			l.tasks.post(func() {
				l.add(batch, unread)
				if !l.nav.isOpen(l.screen) {
					stop()
				}
			})
			if unread == 0 {
				break
			}
		}
		return callback(stop)
	})
}

// add marks the wins with hints among some duels, and adds the duels to the list.
func (l *duelList) add(batch []replay.Summary, unread int) {
	for i := range batch {
		if batch[i].Result == replay.Won && l.profile.WonWithHints(batch[i].Header) {
			batch[i].MarkHadHints()
		}
	}
	l.screen.Add(batch, unread)
}

// withDuel reads a whole duel in the background, and passes it to use unless the player has closed the list meanwhile.
// If the duel cannot be read after all, its row says so from then on.
func (l *duelList) withDuel(path string, use func(*replay.Duel)) {
	if l.isOpeningDuel {
		return
	}
	l.isOpeningDuel = true
	l.tasks.start(func() callback {
		d, err := l.backend.OpenDuel(path, 0)
		return func() {
			l.isOpeningDuel = false
			switch {
			case !l.nav.isOpen(l.screen):
			case err != nil:
				l.screen.Replace(replay.UnreadableSummary(path, err))
				l.nav.notifyError("Past duels", err)
			default:
				l.listPlace = l.screen.Place()
				use(d)
			}
		}
	})
}

// confirmDeleting asks whether to delete some duels, and deletes them if the player agrees.
func (l *duelList) confirmDeleting(summaries []replay.Summary) {
	title := "Delete this duel?"
	if len(summaries) > 1 {
		title = fmt.Sprintf("Delete %d duels?", len(summaries))
	}
	l.nav.open(&screens.Notice{
		Title: title,
		Text:  describeDeletion(summaries),
		Main:  widget.Button{Label: "Keep", Click: l.nav.closeTop},
		Other: widget.Button{Label: "Delete", Click: func() {
			l.nav.closeTop()
			l.delete(summaries)
		}},
	})
}

// describeDeletion says what deleting some duels would cost the player.
func describeDeletion(summaries []replay.Summary) string {
	const profileNote = " Your rating, stars and achievements stay as they are."
	if len(summaries) == 1 {
		s := &summaries[0]
		if s.Err != nil {
			return safetext.Line(s.FileName()) +
				" cannot be read here, but a repair or a newer Spellcast might open it. Deleting it cannot be undone."
		}
		own, opponents := s.Sides()
		text := fmt.Sprintf("The duel of %s (%s) will be gone for good.",
			s.Names(slices.Concat(own, opponents)), safetext.Line(s.When()))
		if s.Result == replay.Unfinished {
			text += " It is unfinished, and you will not be able to continue it."
		}
		return text + profileNote
	}
	text := "Every duel that matches your search and filters will be gone for good."
	counts := map[replay.Result]int{}
	for i := range summaries {
		counts[summaries[i].Result]++
	}
	if n := counts[replay.Unfinished]; n > 0 {
		text += " That includes " + narrate.Count(n, "unfinished duel") + ", which you will not be able to continue."
	}
	if n := counts[replay.Unreadable]; n > 0 {
		text += " It also takes " + narrate.Count(n, "file") + " that a repair or a newer Spellcast might open."
	}
	return text + profileNote
}

// delete deletes duels in the background, takes them out of the list, and tells the player of any that had to stay.
func (l *duelList) delete(summaries []replay.Summary) {
	paths := make([]string, len(summaries))
	for i := range summaries {
		paths[i] = summaries[i].Path
	}
	l.unfinished.refreshAfter(func() {
		deleted, err := l.backend.DeleteDuels(paths)
		l.tasks.post(func() {
			l.screen.Remove(deleted)
			if err == nil {
				return
			}
			text := screens.ErrorText(err)
			if others := len(paths) - len(deleted) - 1; others > 0 {
				text += fmt.Sprintf(" %s could not be deleted either.", narrate.Count(others, "other duel"))
			}
			l.nav.notify("Not deleted", text)
		})
	})
}
