package app

import (
	"context"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/local"
	"spellcast/internal/solo/replay"
	"spellcast/internal/solo/replay/replayfile"
	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/overlay"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

func (a *App) listPast() {
	list := &screens.PastDuels{Replay: a.Replay, Review: a.openReview, Export: a.export, Back: a.close}
	name, looked := a.Prefs.Name, a.errands.looked
	list.Read = func(row *screens.PastDuelRow) {
		a.send(func() func() {
			d, err := replayfile.OpenToWatch(row.Path, 0)
			if err != nil {
				return func() { row.Err = err }
			}
			summary := d.Summary(name)
			return func() { row.Duel, row.Summary = d, summary }
		})
	}
	a.open(list)
	a.send(func() func() {
		<-looked // a duel that has just been left is filed or removed by then
		rows, doubles := []screens.PastDuelRow{}, a.desktop.DuplicateRecords()
		for _, path := range replayfile.List(a.desktop.Home) {
			if !slices.Contains(doubles, path) {
				rows = append(rows, screens.PastDuelRow{Path: path})
			}
		}
		return func() { list.Rows = rows }
	})
}

// Drop takes files that have been dropped on the window: a duel to replay, or else themes to install.
func (a *App) Drop(paths []string) {
	if len(paths) != 1 || !replayfile.IsDuel(paths[0]) {
		a.Install(paths)
		return
	}
	a.send(func() func() {
		d, err := replayfile.OpenToWatch(paths[0], 0)
		return func() {
			switch {
			case err != nil:
				a.Toast(screens.ErrorText(err))
			case a.session != nil:
				a.Toast("Leave this table first, and then drop the duel again to watch it.")
			default:
				a.Replay(d)
			}
		}
	})
}

// Replay shows a duel that has been opened to be watched.
func (a *App) Replay(d *replay.Duel) { a.replay(d) }

func (a *App) replay(d *replay.Duel) *overlay.Replay {
	a.leave()
	actions := a.actions()
	actions.Keys = func() { a.open(&screens.KeyHelp{Replay: true, Done: a.close}) }
	r := overlay.NewReplay(d, overlay.ReplayActions{
		PlayOn: func(view *duel.View) { a.askToPlayOn(d, view) },
		Review: func(wizard duel.ID) { a.openReview(d, wizard) },
		Export: func() { a.export(d) },
		List:   a.listPast,
	}, actions, &a.Prefs)
	a.guided = r
	return r
}

func (a *App) export(d *replay.Duel) {
	a.sendVital(func() func() {
		path, err := replayfile.Export(d, a.desktop.Home)
		return func() {
			if err != nil {
				a.notify("Export", screens.ErrorText(err))
				return
			}
			a.open(&screens.Notice{
				Title: "Exported", Text: "The script is saved as " + safetext.Line(path),
				Main:  widget.Button{Label: "Done", Click: a.close},
				Other: widget.Button{Label: "Copy the path", Click: func() { a.copy(path, func() { a.Toast("The path is copied.") }) }},
			})
		}
	})
}

// askToPlayOn offers the seats of those who stand in the view, and whose secrets are no longer kept.
func (a *App) askToPlayOn(d *replay.Duel, view *duel.View) {
	sets := len(view.Turns) - 1
	dialog := &screens.PlayOn{Turn: view.Now(), Prefs: &a.Prefs, Back: a.close}
	dialog.Start = func(wizard duel.ID) { a.playOn(d, sets, wizard, screens.ChosenLevel(&a.Prefs)) }
	for _, w := range view.Wizards() {
		if w.State == duel.Alive && slices.Contains(d.Viewers(), w.ID) {
			if w.ID == view.You {
				dialog.Chosen = len(dialog.Wizards)
			}
			dialog.Wizards = append(dialog.Wizards, w)
		}
	}
	if dialog.Wizards == nil {
		a.Toast("No seat that you may take is still in the duel here.")
	} else {
		a.open(dialog)
	}
}

func (a *App) playOn(d *replay.Duel, sets int, wizard duel.ID, level bot.Spec) {
	branch := local.Branch{Record: d.Record, Sets: sets, Wizard: wizard, Level: level}
	a.begin("", func(context.Context) (*local.Seat, error) { return a.desktop.PlayBranch(branch) }, func(err error) {
		a.replay(d).Seek(sets)
		a.cannot("begin")(err)
	})
}
