package netclient

import (
	"errors"
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/dueljson"
	"spellcast/internal/sys/safetext"
)

// maxSeconds keeps an absurd clock from overflowing a time.Duration.
const maxSeconds = 365 * 24 * 60 * 60

func cleanTable(t duel.Table) duel.Table {
	t.Seats = t.Seats[:min(len(t.Seats), duel.MaxWizards)]
	for i := range t.Seats {
		seat := &t.Seats[i]
		seat.Name, seat.Bot, seat.Seconds = safetext.Truncate(seat.Name, safetext.MaxNameLength), safetext.Truncate(seat.Bot, safetext.MaxNameLength), min(seat.Seconds, maxSeconds)
	}
	t.Stage, t.TurnSeconds = duel.Stage(safetext.Truncate(string(t.Stage), safetext.MaxNameLength)), min(t.TurnSeconds, maxSeconds)
	return t
}

func cleanChat(c duel.Chat) duel.Chat {
	c.Name, c.Text = dueljson.SanitizeName(c.Name), safetext.Truncate(c.Text, duel.MaxChat)
	return c
}

// vet checks that a question can be shown and answered: that it names only
// beings which exist, and that its usual answer is legal.
func vet(view *duel.View, q duel.Question) error {
	if view.You == duel.Nobody || len(view.Turns) == 0 {
		return errors.New("we are not taking a turn")
	}
	var beings, targets []duel.ID
	switch ask := q.Ask.(type) {
	case duel.AskCharmedGesture:
		beings = append(beings, ask.Subject)
	case duel.AskHand:
		beings = append(beings, ask.Subject)
	case duel.AskSubjects:
		for _, aim := range ask.Aims {
			targets = append(targets, aim.Legal...)
		}
	case duel.AskVictims:
		for _, order := range ask.Orders {
			beings, targets = append(beings, order.Monster), append(targets, order.Legal...)
		}
	}
	targets = slices.DeleteFunc(targets, func(id duel.ID) bool { return id == duel.Nobody })
	for _, id := range append(beings, targets...) {
		if view.Being(id) == nil {
			return fmt.Errorf("it is about %v, who is not in the duel", id)
		}
	}
	return q.Ask.Check(q.Usual)
}
