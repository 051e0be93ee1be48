package anim

import (
	"spellcast/duel"
	"spellcast/internal/game/views"
)

// enqueue schedules an event, unless it must wait in the backlog for an earlier set of gestures to end.
func (t *Timeline) enqueue(event duel.Event, view *duel.View) {
	if len(t.backlog) > 0 || t.IsPlaying() && t.schedule.startsReveal(event, view) {
		t.backlog = append(t.backlog, event)
		return
	}
	t.schedule.add(event, view, t.now)
	t.speedUp = speedUpFor(t.schedule.end - t.now)
}

// playBacklog schedules the events that have waited. If the duel has raced ahead, as it does among bots once the player
// is dead, all but the latest sets of gestures are skipped. The timeline must be idle.
func (t *Timeline) playBacklog() {
	const maxWaitingSets = 2
	var setStarts []int
	for i, event := range t.backlog {
		if _, beginsSet := event.(duel.TurnBegan); beginsSet {
			setStarts = append(setStarts, i)
		}
	}
	backlog := t.backlog
	t.backlog = nil
	if len(setStarts) > maxWaitingSets {
		skipped := setStarts[len(setStarts)-maxWaitingSets]
		t.showAtOnce(backlog[:skipped])
		backlog = backlog[skipped:]
	}
	view := views.Clone(&t.shown)
	for _, event := range backlog {
		t.enqueue(event, view)
		_ = view.Apply(event) // It cannot fail: the up-to-date view has taken the same events.
	}
}

// showAtOnce shows events in silence. The timeline must be idle.
func (t *Timeline) showAtOnce(events []duel.Event) {
	cues := len(t.schedule.cues)
	for _, event := range events {
		t.schedule.add(event, &t.shown, 0)
		t.finish()
	}
	t.schedule.cues = t.schedule.cues[:cues]
}
