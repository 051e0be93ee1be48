package app

import (
	"context"
	"fmt"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/record"
	"spellcast/internal/solo/puzzle"
	"spellcast/internal/solo/replay"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/overlay"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// A reviewer has the archmage review duels in the background, and shows the results.
type reviewer struct {
	*services
	activity  *activity
	pastDuels *pastDuels
	tutorial  *tutorial
	// latest caches the last review that finished, because a replay often leads straight back to it.
	latest finishedReview
}

type finishedReview struct {
	duel   *replay.Duel
	wizard duel.ID
	review replay.Review
}

// reviewFinishedDuel takes the record of a session's duel that has just ended. It starts the review, and sets up
// the board's button that opens it. A spectator has no moves to review, so his button opens a replay.
func (r *reviewer) reviewFinishedDuel(s *session, recordText []byte) {
	if s.board.Review != nil {
		return // The server sends the record again after a reconnection.
	}
	ctx, cancel := context.WithCancel(r.activity.ctx)
	s.cancelReview = cancel
	link := &board.ReviewLink{Progress: 1}
	s.board.Review = link
	you := s.board.View().You
	r.tasks.start(func() callback {
		d, err := replay.Parse(recordText, you)
		return func() {
			switch {
			case err != nil:
				link.Open = func() { r.nav.notifyError("There is no review", err) }
			case d.Owner == duel.Nobody:
				link.Open = func() { r.pastDuels.showReplay(d).SetViewer(d.Viewers()[0]) }
			default:
				r.tutorial.markLessonPassed(d, s.board.View())
				dialog := r.startReview(ctx, d, you, func(progress float64) { link.Progress = progress })
				link.Open = func() { r.nav.open(dialog) }
			}
		}
	})
}

// open shows the review of one wizard's duel. Closing the dialog stops the review.
func (r *reviewer) open(d *replay.Duel, wizard duel.ID) {
	ctx, cancel := context.WithCancel(r.activity.ctx)
	dialog := r.startReview(ctx, d, wizard, func(float64) {})
	dialog.Back = func() {
		cancel()
		r.nav.closeTop()
	}
	r.nav.open(dialog)
}

// startReview returns a dialog, not yet open, that fills in as the archmage works through the duel. It calls
// onProgress with the share of the duel that has been reviewed, from 0 to 1.
func (r *reviewer) startReview(
	ctx context.Context, d *replay.Duel, wizard duel.ID, onProgress func(float64),
) *screens.Review {
	dialog := r.newDialog(d, wizard)
	r.offerMissedWin(ctx, dialog, d, wizard)
	if r.latest.duel == d && r.latest.wizard == wizard {
		dialog.Review = r.latest.review
		dialog.Progress = 1
		return dialog
	}
	update := func(review replay.Review, progress float64, err error) callback {
		return func() {
			dialog.Review = review
			dialog.Progress = progress
			dialog.Err = err
			onProgress(progress)
			if progress == 1 && err == nil {
				r.latest = finishedReview{duel: d, wizard: wizard, review: review}
			}
		}
	}
	onProgress(0)
	r.tasks.start(func() callback {
		review, err := d.Review(ctx, wizard, func(soFar replay.Review, progress float64) {
			r.tasks.post(update(soFar, progress, nil))
		})
		return update(review, 1, err)
	})
	return dialog
}

// offerMissedWin looks in the background for a forced win that the wizard missed, and has the dialog offer any as a
// puzzle.
func (r *reviewer) offerMissedWin(ctx context.Context, dialog *screens.Review, d *replay.Duel, wizard duel.ID) {
	r.tasks.start(func() callback {
		position, isFound := puzzle.FindMissedWin(ctx, d.Record, wizard)
		return func() {
			if !isFound {
				return
			}
			backToReview := func() {
				r.activity.leave()
				r.open(d, wizard)
			}
			play := &puzzlePlay{
				services: r.services,
				activity: r.activity,
				position: position,
				heading:  "Your missed win",
				actions:  overlay.PuzzleActions{Back: backToReview, BackLabel: "The review"},
				onSolved: func() string { return "That would have won the duel." },
			}
			dialog.MissedWin = &position
			dialog.SolveMissedWin = func() { r.activity.confirmLosingRematch(play.start) }
		}
	})
}

// newDialog returns an empty review dialog whose buttons lead to a replay, or to another try at a turn.
func (r *reviewer) newDialog(d *replay.Duel, wizard duel.ID) *screens.Review {
	dialog := &screens.Review{
		Rules: d.Header.Setup().Rules,
		Name:  d.Header.Seats[wizard-1].Name,
		Sets:  record.CountEvents[duel.TurnEnded](d.Entries),
		Back:  r.nav.closeTop,
	}
	dialog.Watch = func(set int, mistake *replay.Mistake) {
		r.activity.confirmLosingRematch(func() {
			screen := r.pastDuels.showReplay(d)
			screen.SetViewer(wizard)
			screen.Seek(set)
			screen.ShowAdvice(dialog.Name, dialog.Mistakes, mistake)
		})
	}
	if d.CheckPlayable() == nil {
		dialog.Retry = func(mistake replay.Mistake) {
			r.activity.confirmLosingRematch(func() { r.retry(d, wizard, mistake) })
		}
	}
	return dialog
}

// retry lets the player play on from just before a mistake, and tells him the better move.
func (r *reviewer) retry(d *replay.Duel, wizard duel.ID, mistake replay.Mistake) {
	r.pastDuels.playOn(d, mistake.Set, wizard, r.opponentLevel(d, wizard))
	better := mistake.Better
	if mistake.IsAboutOrders {
		r.nav.showToast(fmt.Sprintf("The archmage would give other orders. %v", better.Reason))
		return
	}
	left := narrate.GestureName(better.Gestures.Left)
	right := narrate.GestureName(better.Gestures.Right)
	r.nav.showToast(fmt.Sprintf("The archmage would play %s and %s. %v", left, right, better.Reason))
}

// opponentLevel returns the level of bot that a wizard played against, or else the one that the player last chose.
func (r *reviewer) opponentLevel(d *replay.Duel, wizard duel.ID) bot.Spec {
	for i, seat := range d.Header.Seats {
		spec, err := bot.ParseLevel(seat.Bot)
		if err == nil && duel.ID(i+1) != wizard {
			return spec
		}
	}
	return screens.ChosenLevel(r.prefs.Settings)
}

func isReviewDialog(dialog widget.Screen) bool {
	_, ok := dialog.(*screens.Review)
	return ok
}
