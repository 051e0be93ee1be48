package app

import (
	"context"
	"slices"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/past"
	"spellcast/internal/record"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/kit"
	"spellcast/ui/internal/screens"
)

// lookBack reads the record of a session's duel, which has just ended, and has the archmage begin on it.
func (a *App) lookBack(s *session, text []byte) {
	if s.board.Review != nil { // it comes again over a link that has been mended
		return
	}
	ctx, forget := context.WithCancel(a.visit)
	you, button := s.board.View().You, &board.Review{Share: 1}
	s.forget, s.board.Review = forget, button
	a.send(func() func() {
		d, err := past.Parse(text, you)
		return func() {
			switch {
			case err != nil:
				button.Open = func() { a.notify("There is no review", screens.Sentence(err)) }
			case d.Owner == duel.Nobody:
				button.Open = func() { a.Replay(d) }
			default:
				review := a.review(ctx, d, you, func(share float64) { button.Share = share })
				button.Open = func() { a.open(review) }
			}
		}
	})
}

// openReview shows a review that ends when it is closed.
func (a *App) openReview(d *past.Duel, wizard duel.ID) {
	ctx, stop := context.WithCancel(a.visit)
	review := a.review(ctx, d, wizard, func(float64) {})
	review.Back = func() {
		stop()
		a.close()
	}
	a.open(review)
}

// review returns a dialog that fills in as the archmage works on another goroutine.
func (a *App) review(ctx context.Context, d *past.Duel, wizard duel.ID, progress func(share float64)) *screens.Review {
	dialog := &screens.Review{Name: d.Header.Seats[wizard-1].Name, Sets: record.Count[duel.TurnEnded](d.Entries), Back: a.close}
	dialog.Watch = func(set int) {
		r := a.replay(d)
		r.SeeAs(wizard)
		r.Seek(set)
	}
	if d.Sealed() == nil {
		dialog.Retry = func(set int) { a.playOn(d, set, wizard, a.rival(d, wizard)) }
	}
	update := func(review past.Review, share float64, err error) func() {
		return func() {
			dialog.Review, dialog.Share, dialog.Trouble = review, share, err
			progress(share)
		}
	}
	progress(0)
	a.send(func() func() {
		review, err := d.Review(ctx, wizard, func(review past.Review, share float64) { a.post(update(review, share, nil)) })
		return update(review, 1, err)
	})
	return dialog
}

// rival returns the level that a wizard played against, or else the one that the player last chose.
func (a *App) rival(d *past.Duel, wizard duel.ID) bot.Entry {
	for i, seat := range d.Header.Seats {
		if at := slices.IndexFunc(bot.Levels, func(e bot.Entry) bool { return e.Level == seat.Bot }); at >= 0 && duel.ID(i+1) != wizard {
			return bot.Levels[at]
		}
	}
	return screens.Level(&a.Prefs)
}

func isReview(dialog kit.Screen) bool {
	_, is := dialog.(*screens.Review)
	return is
}
