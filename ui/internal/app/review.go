package app

import (
	"context"
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/record"
	"spellcast/internal/solo/replay"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// reviewed is the latest review that was finished, which a replay may well lead back to.
type reviewed struct {
	duel   *replay.Duel
	wizard duel.ID
	replay.Review
}

// leaveCompany does something that leaves the table, once the player has agreed to that if other people are at it.
func (a *App) leaveCompany(do func()) {
	if s := a.session; s == nil || s.ended || s.board.Alone || !s.board.Capabilities.Rematch {
		do()
		return
	}
	a.open(&screens.Notice{
		Title: "Leave the table?", Text: "That gives up your seat here, and any rematch. You can do it later instead, from Past duels on the menu.",
		Main: widget.Button{Label: "Stay", Click: a.close}, Other: widget.Button{Label: "Leave", Click: do},
	})
}

// lookBack reads the record of a session's duel, which has just ended, and has the archmage begin on it.
func (a *App) lookBack(s *session, text []byte) {
	if s.board.Review != nil { // it comes again over a link that has been mended
		return
	}
	ctx, forget := context.WithCancel(a.visit)
	you, button := s.board.View().You, &board.ReviewLink{Progress: 1}
	s.forget, s.board.Review = forget, button
	a.send(func() func() {
		d, err := replay.Parse(text, you)
		return func() {
			switch {
			case err != nil:
				button.Open = func() { a.notify("There is no review", screens.ErrorText(err)) }
			case d.Owner == duel.Nobody:
				button.Open = func() { a.replay(d).SetViewer(d.Viewers()[0]) }
			default:
				a.credit(d, s.board.View())
				review := a.review(ctx, d, you, func(share float64) { button.Progress = share })
				button.Open = func() { a.open(review) }
			}
		}
	})
}

// openReview shows a review that ends when it is closed.
func (a *App) openReview(d *replay.Duel, wizard duel.ID) {
	ctx, stop := context.WithCancel(a.visit)
	review := a.review(ctx, d, wizard, func(float64) {})
	review.Back = func() {
		stop()
		a.close()
	}
	a.open(review)
}

// review returns a dialog that fills in as the archmage works on another goroutine.
func (a *App) review(ctx context.Context, d *replay.Duel, wizard duel.ID, progress func(share float64)) *screens.Review {
	dialog := &screens.Review{Name: d.Header.Seats[wizard-1].Name, Sets: record.Count[duel.TurnEnded](d.Entries), Back: a.close}
	dialog.Watch = func(set int) {
		a.leaveCompany(func() {
			r := a.replay(d)
			r.SetViewer(wizard)
			r.Seek(set)
		})
	}
	if d.CheckPlayable() == nil {
		dialog.Retry = func(slip replay.Mistake) {
			a.leaveCompany(func() {
				a.playOn(d, slip.Set, wizard, a.rival(d, wizard))
				g := slip.Better.Gestures
				a.Toast(fmt.Sprintf("The archmage would play %s and %s. %v.", narrate.GestureName(g.Left), narrate.GestureName(g.Right), slip.Better.Reason))
			})
		}
	}
	if last := a.reviewed; last.duel == d && last.wizard == wizard {
		dialog.Review, dialog.Progress = last.Review, 1
		return dialog
	}
	update := func(review replay.Review, share float64, err error) func() {
		return func() {
			dialog.Review, dialog.Progress, dialog.Err = review, share, err
			if progress(share); share == 1 && err == nil {
				a.reviewed = reviewed{d, wizard, review}
			}
		}
	}
	progress(0)
	a.send(func() func() {
		review, err := d.Review(ctx, wizard, func(review replay.Review, share float64) { a.post(update(review, share, nil)) })
		return update(review, 1, err)
	})
	return dialog
}

// rival returns the level that a wizard played against, or else the one that the player last chose.
func (a *App) rival(d *replay.Duel, wizard duel.ID) bot.Spec {
	for i, seat := range d.Header.Seats {
		if at := slices.IndexFunc(bot.Levels, func(e bot.Spec) bool { return e.Level == seat.Bot }); at >= 0 && duel.ID(i+1) != wizard {
			return bot.Levels[at]
		}
	}
	return screens.ChosenLevel(&a.Prefs)
}

func isReview(dialog widget.Screen) bool {
	_, is := dialog.(*screens.Review)
	return is
}
