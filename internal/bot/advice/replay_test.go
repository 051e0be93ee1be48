package advice_test

// This file replays a line by the contract in its documentation, and shares no code with the package's own player.

import (
	"maps"
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot/advice"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

// A replayer plays one line in a game.
type replayer struct {
	line advice.Line
	game *rules.Game
	// left holds the moves that each wizard has yet to make, and now those of the current set.
	left map[duel.ID][]advice.Move
	now  map[duel.ID]advice.Move
}

// replay plays a line in a copy of a game, and returns the events.
func replay(t *testing.T, start *rules.Game, line advice.Line) events {
	t.Helper()
	r := &replayer{line: line, game: &rules.Game{}, left: map[duel.ID][]advice.Move{}}
	r.game.CopyFrom(start)
	r.game.LogEvents()
	r.game.SetDice(r)
	maps.Copy(r.left, line.Moves)
	if you := line.View.You; line.InMidSet {
		r.left[you] = r.left[you][1:]
	}
	for goesOn := true; goesOn; goesOn = r.goesOn() {
		r.playSet(t)
	}
	var all events
	for _, entry := range r.game.TakeEntries() {
		all = append(all, entry.Unredacted())
	}
	return all
}

func (r *replayer) playSet(t *testing.T) {
	t.Helper()
	r.now = map[duel.ID]advice.Move{}
	for r.game.Advance(); !r.game.BetweenSets(); r.game.Advance() {
		if r.game.Rules().TakesOrders() {
			r.beginOrderedSet()
		}
		for len(r.game.OpenPrompts()) > 0 {
			prompt := r.game.OpenPrompts()[0]
			if err := r.game.Answer(prompt, r.answer(prompt.Wizard, r.game.Question(prompt))); err != nil {
				t.Fatalf("the line is illegal: %v", err)
			}
		}
	}
}

func (r *replayer) goesOn() bool {
	_, phase := r.game.Turn()
	goesOn := phase == duel.HasteTurn && !r.game.Rules().HasteTurnsFollow()
	for wizard, moves := range r.left {
		goesOn = goesOn || len(moves) > 0 && r.game.Being(wizard).State() == duel.Alive
	}
	return goesOn && !r.game.Over()
}

func (r *replayer) answer(wizard duel.ID, q duel.Question) duel.Answer {
	answer, move := q.Usual, r.now[wizard]
	var wanted spells.Pair
	for _, aimed := range move.Spells {
		wanted = wanted.With(aimed.Hand, aimed.Spell)
	}
	switch ask := q.Ask.(type) {
	case duel.AskGestures:
		if ask.Orders != nil {
			return r.answerWithOrders(wizard, ask.Orders)
		}
		if len(r.left[wizard]) > 0 {
			r.now[wizard], r.left[wizard] = r.left[wizard][0], r.left[wizard][1:]
		}
		answer.Gestures = r.now[wizard].Gestures
	case duel.AskCharmedGesture:
		answer.Gesture = r.now[ask.Subject].Gestures.Of(ask.Hand)
		if gesture, ok := move.Charmed[ask.Subject]; ok {
			answer.Gesture = gesture
		}
	case duel.AskSpells:
		answer.Spells = spells.OfferIn(ask).Fill(wanted)
	case duel.AskRelease:
		isFromBank := func(a spells.AimedSpell) bool { return a.Hand == duel.NoHand }
		answer.Release = slices.ContainsFunc(move.Spells, isFromBank)
	case duel.AskBank:
		for _, hand := range []duel.Hand{duel.Right, duel.Left} {
			if !slices.Contains([]duel.Spell{duel.NoSpell, wanted.Of(hand)}, ask.Spells.Of(hand)) {
				answer.Hand = hand
			}
		}
	case duel.AskHand:
		if moves := r.line.Moves[wizard]; len(moves) > 0 && moves[0].BoundHand != duel.NoHand {
			answer.Hand = moves[0].BoundHand
		}
	case duel.AskSubjects:
		for i, aim := range ask.Aims {
			answer.Targets[i] = subjectFor(move, aim, answer.Targets[i])
		}
	case duel.AskVictims:
		r.giveOrders(wizard, ask.Orders, answer.Targets)
	}
	return answer
}

func subjectFor(move advice.Move, aim duel.Aim, usual duel.ID) duel.ID {
	subject := duel.Nobody
	if at := slices.IndexFunc(move.Spells, func(a spells.AimedSpell) bool {
		return a.Spell == aim.Spell && a.Hand == aim.Hand
	}); at >= 0 {
		subject = move.Spells[at].Subject
	}
	if !slices.Contains(aim.Legal, subject) {
		return usual
	}
	return subject
}

// giveOrders overwrites the usual victims.
func (r *replayer) giveOrders(master duel.ID, orders []duel.Order, victims []duel.ID) {
	you := r.line.View.You
	var planned []duel.PlannedVictim
	if moves := r.line.Moves[master]; len(moves) > 0 {
		planned = slices.Clone(moves[0].Victims)
	}
	for i, order := range orders {
		switch {
		case !r.game.AreAllies(master, you) && slices.Contains(order.Legal, you):
			victims[i] = you
		case r.game.AreAllies(master, you) && (master != you || victims[i] == you):
			victims[i] = duel.Nobody
		}
		at := slices.IndexFunc(planned, func(p duel.PlannedVictim) bool { return p.Monster == order.Monster })
		if at >= 0 {
			if slices.Contains(order.Legal, planned[at].Victim) {
				victims[i] = planned[at].Victim
			}
			planned = slices.Delete(planned, at, at+1)
		}
	}
}

func (r *replayer) Gesture(wizard duel.ID, _ duel.Hand, _ duel.Gesture) (duel.Hand, duel.Gesture) {
	picked := r.now[wizard].Gestures
	isIdle := func(g duel.Gesture) bool { return !slices.Contains(r.game.Rules().ConfusedGestures(), g) }
	switch {
	case !isIdle(picked.Left):
		return duel.Left, picked.Left
	case !isIdle(picked.Right):
		return duel.Right, picked.Right
	case picked.Left == duel.Knife:
		return duel.Right, duel.Clap
	default:
		return duel.Left, duel.Clap
	}
}

func (r *replayer) Victim(_ duel.ID, legal []duel.ID, _ duel.ID) duel.ID {
	return legal[max(0, slices.Index(legal, r.line.View.You))]
}

// events are what happened in a replayed line.
type events []duel.Event

// has reports whether any event of one type matches.
func has[E duel.Event](all events, matches func(E) bool) bool {
	return slices.ContainsFunc(all, func(event duel.Event) bool {
		e, ok := event.(E)
		return ok && matches(e)
	})
}

func (all events) damageTo(being duel.ID) int {
	sum := 0
	for _, event := range all {
		switch e := event.(type) {
		case duel.Cast:
			if e.Returned && e.Caster == being || !e.Returned && e.Subject == being {
				sum += e.Damage
			}
		case duel.StormHit:
			if e.Victim == being {
				sum += e.Damage
			}
		case duel.Attacked:
			if e.Victim == being {
				sum += e.Damage
			}
		}
	}
	return sum
}

func (all events) damageBy(monsters []duel.ID, victim duel.ID) int {
	return slices.DeleteFunc(slices.Clone(all), func(event duel.Event) bool {
		attack, ok := event.(duel.Attacked)
		return !ok || !slices.Contains(monsters, attack.Monster)
	}).damageTo(victim)
}

func (all events) dies(being duel.ID) bool {
	return has(all, func(e duel.Fell) bool { return e.Being == being && e.State == duel.Dead })
}

// casts reports whether a wizard casts a spell, other than at nobody.
func (all events) casts(wizard duel.ID, spell duel.Spell) bool {
	return has(all, func(e duel.Cast) bool {
		return e.Caster == wizard && e.Spell == spell && e.Failure != duel.CauseNoSubject
	})
}

// lands reports whether a wizard's spell works. A storm must hurt the viewer.
func (all events) lands(wizard duel.ID, spell duel.Spell, viewer duel.ID) bool {
	if spells.IsStorm(spell) {
		return has(all, func(e duel.StormHit) bool { return e.Victim == viewer && e.Damage > 0 })
	}
	return has(all, func(e duel.Cast) bool {
		return e.Caster == wizard && e.Spell == spell && e.Failure == "" && !e.Returned
	})
}
