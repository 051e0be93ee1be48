package app

import (
	"context"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/solo/replay"
	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/overlay"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// pastDuels lists, replays and exports the duels that have been played, and starts new duels from their turns.
type pastDuels struct {
	*services
	activity   *activity
	unfinished *unfinishedDuels
	reviewer   *reviewer
	// listPlace is where the player was in the list when he last opened a duel from it, or nil.
	listPlace *screens.PastDuelsPlace
}

func newPastDuels(s *services, a *activity, unfinished *unfinishedDuels, t *tutorial) *pastDuels {
	p := &pastDuels{services: s, activity: a, unfinished: unfinished}
	p.reviewer = &reviewer{services: s, activity: a, pastDuels: p, tutorial: t}
	return p
}

// replayDroppedFile replays a duel's file, unless that would take the player away from a table.
func (p *pastDuels) replayDroppedFile(path string) {
	p.tasks.start(func() callback {
		d, err := p.backend.OpenDuel(path, 0)
		return func() {
			switch {
			case err != nil:
				p.nav.toastError(err)
			case p.activity.session != nil:
				p.nav.showToast("Leave this table first, and then drop the duel again to watch it.")
			default:
				p.showReplay(d)
			}
		}
	})
}

// showReplay leaves the current activity, and shows a duel from its start.
func (p *pastDuels) showReplay(d *replay.Duel) *overlay.Replay {
	return p.showReplayWith(d, p.activity.commonBoardActions())
}

// showReplayWith is like showReplay, for a board that has other actions than the common ones.
func (p *pastDuels) showReplayWith(d *replay.Duel, boardActions board.Actions) *overlay.Replay {
	p.activity.leave()
	boardActions.OpenKeyHelp = func() { p.nav.open(&screens.KeyHelp{IsReplay: true, Done: p.nav.closeTop}) }
	replayActions := overlay.ReplayActions{
		PlayOn:    func(view *duel.View) { p.openPlayOnDialog(d, view) },
		Review:    func(wizard duel.ID) { p.reviewer.open(d, wizard) },
		Export:    func() { p.export(d) },
		ListDuels: p.returnToList,
	}
	screen := overlay.NewReplay(d, replayActions, boardActions, p.prefs.Settings)
	p.activity.overlay = screen
	p.activity.bookmark = backend.Bookmark{Replay: d.Name()}
	return screen
}

// export saves a duel as a script, and tells the player where it is.
func (p *pastDuels) export(d *replay.Duel) {
	p.tasks.startRequired(func() callback {
		path, err := p.backend.ExportDuel(d)
		if err != nil {
			return func() { p.nav.notifyError("Export", err) }
		}
		return func() { p.openExportedNotice(path) }
	})
}

func (p *pastDuels) openExportedNotice(path string) {
	if p.browser != nil {
		p.nav.showToast("The script goes to your downloads, as " + safetext.Line(path))
		return
	}
	copyPath := func() {
		p.clipboard.write(path, func() { p.nav.showToast("The path is copied.") })
	}
	p.nav.open(&screens.Notice{
		Title: "Exported",
		Text:  "The script is saved as " + safetext.Line(path),
		Main:  widget.Button{Label: "Done", Click: p.nav.closeTop},
		Other: widget.Button{Label: "Copy the path", Click: copyPath},
	})
}

// openPlayOnDialog asks which wizard the player wants to be, from the point in a duel that the view shows. He may
// take any living wizard whose secrets the duel lets him see.
func (p *pastDuels) openPlayOnDialog(d *replay.Duel, view *duel.View) {
	finishedSets := len(view.Turns) - 1
	dialog := &screens.PlayOn{
		Turn:   view.Now(),
		Seats:  d.Header.Seats,
		Figure: p.profile.Figure,
		Prefs:  p.prefs.Settings,
		Back:   p.nav.closeTop,
	}
	dialog.Start = func(wizard duel.ID) {
		p.startBranch(d, backend.Branch{Record: d.Record, Sets: finishedSets, Wizard: wizard, Levels: dialog.Levels()})
	}
	for _, wizard := range view.Wizards() {
		if wizard.State != duel.Alive || !slices.Contains(d.Viewers(), wizard.ID) {
			continue
		}
		if wizard.ID == view.You {
			dialog.Chosen = len(dialog.Wizards)
		}
		dialog.Wizards = append(dialog.Wizards, wizard)
	}
	if len(dialog.Wizards) == 0 {
		p.nav.showToast("No seat that you may take is still in the duel here.")
		return
	}
	p.nav.open(dialog)
}

// playOn starts a new duel that repeats the first sets of gestures of d. The player is that wizard, and bots of
// that level are the others. If the duel cannot begin, he is returned to the replay.
func (p *pastDuels) playOn(d *replay.Duel, sets int, wizard duel.ID, level bot.Spec) {
	p.startBranch(d, backend.Branch{Record: d.Record, Sets: sets, Wizard: wizard, Level: level})
}

// startBranch starts a new duel from a point in d. If that fails, the replay comes back at that point.
func (p *pastDuels) startBranch(d *replay.Duel, branch backend.Branch) {
	connect := func(context.Context) (backend.TableConn, error) { return p.backend.PlayOn(branch) }
	p.activity.startSession("", connect, func(err error) {
		p.showReplay(d).Seek(branch.Sets)
		p.nav.notifyError(failedStartTitle, err)
	})
}
