package netclient

import (
	"errors"
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/dueljson"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/sys/safetext"
)

// maxSeconds caps the times that a server sends, so that an absurd one cannot overflow a time.Duration.
const maxSeconds = 365 * 24 * 60 * 60

// maxAudience is the most names of spectators that are passed on from a table's description.
const maxAudience = 100

// sanitizeTable bounds the seats, texts and times in a table's description, and removes control characters.
func sanitizeTable(t duel.Table) duel.Table {
	t.Stage = duel.Stage(safetext.Truncate(string(t.Stage), safetext.MaxNameLength))
	t.Rules = duel.Rules(safetext.Truncate(string(t.Rules), rulesets.MaxNameLength))
	t.TurnSeconds = min(t.TurnSeconds, maxSeconds)
	t.SecondsLeft = min(t.SecondsLeft, maxSeconds)
	t.AwaySeconds = min(t.AwaySeconds, maxSeconds)
	t.DaysPerTurn = max(0, t.DaysPerTurn)
	t.Seats = t.Seats[:min(len(t.Seats), duel.MaxWizards)]
	for i := range t.Seats {
		seat := &t.Seats[i]
		seat.Name = safetext.Truncate(seat.Name, safetext.MaxNameLength)
		seat.ClosedWindow = safetext.Truncate(seat.ClosedWindow, safetext.MaxNameLength)
		seat.Bot = safetext.Truncate(seat.Bot, safetext.MaxNameLength)
		seat.Figure = safetext.ID(seat.Figure)
		seat.Seconds = min(seat.Seconds, maxSeconds)
		seat.Wins = max(0, seat.Wins)
		seat.Draws = max(0, seat.Draws)
	}
	t.Audience = t.Audience[:min(len(t.Audience), maxAudience)]
	for i := range t.Audience {
		t.Audience[i].Name = dueljson.SanitizeName(t.Audience[i].Name)
	}
	return t
}

func sanitizeChat(c duel.Chat) duel.Chat {
	c.Name = dueljson.SanitizeName(c.Name)
	c.Text = safetext.Truncate(c.Text, duel.MaxChat)
	return c
}

// sanitizeReason makes a reason from the server safe to show. If nothing is left of it, it returns the fallback.
func sanitizeReason(reason, fallback string) string {
	if text := safetext.Truncate(reason, dueljson.MaxText); text != "" {
		return text
	}
	return fallback
}

// validateQuestion checks that a question can be shown and answered:
// the player is in a turn, the question fits the rules and names only beings that exist, and its usual answer is legal.
func validateQuestion(view *duel.View, q duel.Question) error {
	if view.You == duel.Nobody || len(view.Turns) == 0 {
		return errors.New("we are not taking a turn")
	}
	if err := checkAskFitsRules(view, q.Ask); err != nil {
		return err
	}
	for _, id := range beingsNamedIn(q.Ask) {
		if view.Being(id) == nil {
			return fmt.Errorf("it is about %v, who is not in the duel", id)
		}
	}
	return q.Ask.Check(q.Usual)
}

// beingsNamedIn returns the beings that a question is about, and then its legal targets other than Nobody.
func beingsNamedIn(ask duel.Ask) []duel.ID {
	var about, targets []duel.ID
	switch ask := ask.(type) {
	case duel.AskCharmedGesture:
		about = append(about, ask.Subject)
	case duel.AskHand:
		about = append(about, ask.Subject)
	case duel.AskSubjects:
		for _, aim := range ask.Aims {
			targets = append(targets, aim.Legal...)
		}
	case duel.AskVictims:
		for _, order := range ask.Orders {
			about = append(about, order.Monster)
			targets = append(targets, order.Legal...)
		}
	}
	targets = slices.DeleteFunc(targets, func(id duel.ID) bool { return id == duel.Nobody })
	return append(about, targets...)
}

// validateSubmitted checks the gestures and the orders that the server gives back to a returning player. The question
// that they answered is not known, so the orders may name any being in the view, and either hand of any wizard.
func validateSubmitted(view *duel.View, answer duel.Answer) error {
	var ask duel.AskGestures
	if rulesets.Of(view).TakesOrders() {
		targets := possibleTargets(view)
		ask.Orders = &duel.OrderChoices{Targets: targets, Monsters: targets}
	}
	return ask.Check(answer)
}

// possibleTargets returns nobody, every being in a view, and the hands of every wizard.
func possibleTargets(view *duel.View) []duel.Target {
	targets := []duel.Target{{Being: duel.Nobody}}
	for _, being := range view.Beings {
		targets = append(targets, duel.Target{Being: being.ID})
		if being.ID.IsWizard() {
			targets = append(targets, duel.Target{Being: being.ID, Hand: duel.Left})
			targets = append(targets, duel.Target{Being: being.ID, Hand: duel.Right})
		}
	}
	return targets
}
