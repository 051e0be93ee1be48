package app

import (
	"spellcast/duel"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/solo/duelstats"
	"spellcast/ui/internal/board"
)

// A goalTracker keeps a board's goals up to date while a duel of the campaign goes on. The methods of a nil goalTracker
// do nothing.
type goalTracker struct {
	stop  *campaign.Stop
	shown *board.CampaignDuel
	// collector is nil until the duel has begun.
	collector *duelstats.Collector
	// isStale is true if a set of gestures has ended since the goals were updated.
	isStale bool
}

// add takes the next event that the player is told of.
func (t *goalTracker) add(event duel.Event) {
	if t == nil {
		return
	}
	switch e := event.(type) {
	case duel.Started:
		t.collector = duelstats.NewCollector(e.You)
	case duel.TurnEnded:
		t.isStale = true
	}
	if t.collector != nil {
		t.collector.Add(event)
	}
}

// update shows each goal's progress, once the stage has played the turn out. It reports whether it has done so. The
// goals of a duel that is over are left to the scorekeeper.
func (t *goalTracker) update(b *board.Board) bool {
	if t == nil || !t.isStale || b.IsAnimating() || b.View().Over {
		return false
	}
	t.isStale = false
	for i, goal := range t.stop.Goals {
		progress := goal.Progress(t.collector.SoFar())
		t.shown.Goals[i].IsMet = progress.IsMet
		t.shown.Goals[i].Detail = progress.Detail
	}
	return true
}
