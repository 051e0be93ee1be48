package puzzle

// This file says in a few sentences how an attempt ended. Most of them are the log's own.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/damage"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

// maxKeySentences is the most events that an explanation tells, apart from its first and last sentences.
const maxKeySentences = 2

// A recap is what the player saw from some turn onwards.
type recap struct {
	narrator narrate.Narrator
	told     []toldEvent
}

// A toldEvent is an event with its turn, and its sentence if it has one.
type toldEvent struct {
	event    duel.Event
	turn     int
	sentence narrate.Phrase
}

// newRecap returns the recap from the beginning of a turn, given every event of the duel.
func newRecap(events []duel.Event, fromTurn int) recap {
	r := recap{narrator: narrate.Narrator{View: &duel.View{}}}
	view := r.narrator.View
	for _, event := range events {
		if turn := view.Now().Turn; turn >= fromTurn {
			sentence := bracketHitPoints(r.narrator.Describe(event))
			r.told = append(r.told, toldEvent{event: event, turn: turn, sentence: sentence})
		}
		_ = view.Apply(event) // The referee's own events always apply.
	}
	return r
}

// bracketHitPoints moves the "−3" that follows a line of the log inside its sentence, so that another can come after
// it.
func bracketHitPoints(line narrate.Phrase) narrate.Phrase {
	last := len(line) - 1
	if last < 1 || line[last].Style != narrate.Harm && line[last].Style != narrate.Cure {
		return line
	}
	clause, figure := slices.Clone(line[:last]), line[last]
	clause[last-1].Text = strings.TrimSuffix(clause[last-1].Text, ".")
	figure.Text = strings.TrimSpace(figure.Text)
	return narrate.Format("{} ({}).", clause, narrate.Phrase{figure})
}

// gesturesOf returns the gestures that a wizard is seen to make, set by set.
func (r recap) gesturesOf(wizard duel.ID) []duel.Gestures {
	var made []duel.Gestures
	for _, told := range r.told {
		if e, ok := told.event.(duel.Gestured); ok && e.Wizard == wizard {
			made = append(made, e.Gestures)
		}
	}
	return made
}

// keySentences returns the sentences of the weightiest events, in their own order. An event of weight 0 is never told.
func (r recap) keySentences(weigh func(toldEvent) int) []narrate.Phrase {
	var indices []int
	for i, told := range r.told {
		isRepeat := func(earlier int) bool { return r.told[earlier].sentence.String() == told.sentence.String() }
		if told.sentence != nil && weigh(told) > 0 && !slices.ContainsFunc(indices, isRepeat) {
			indices = append(indices, i)
		}
	}
	slices.SortStableFunc(indices, func(a, b int) int { return cmp.Compare(weigh(r.told[b]), weigh(r.told[a])) })
	indices = indices[:min(len(indices), maxKeySentences)]
	slices.Sort(indices)
	var sentences []narrate.Phrase
	for _, i := range indices {
		sentences = append(sentences, r.told[i].sentence)
	}
	return sentences
}

// ending returns the sentences that say who has fallen. If nobody has, it says how many hit points a wizard has left.
func (r recap) ending(wizard duel.ID) []narrate.Phrase {
	var sentences []narrate.Phrase
	for _, told := range r.told {
		if e, ok := told.event.(duel.Fell); ok && e.Being.IsWizard() {
			sentences = append(sentences, told.sentence)
		}
	}
	view := r.narrator.View
	switch {
	case view.Over && len(view.Winners) == 0:
		return append(sentences, r.narrator.Result(nil))
	case len(sentences) > 0:
		return sentences
	}
	left := narrate.Text(narrate.Count(view.Being(wizard).HP, "hit point"))
	return []narrate.Phrase{narrate.Format("That leaves {} with {}.", r.narrator.Name(wizard), left)}
}

// describeGestures names a pair of gestures, the left hand's first.
func describeGestures(g duel.Gestures) narrate.Phrase {
	if g.Left == duel.Clap && g.Right == duel.Clap {
		return narrate.Text("a Clap")
	}
	return narrate.Text(narrate.GestureName(g.Left) + " and " + narrate.GestureName(g.Right))
}

// harmTo returns how much an event hurts a wizard.
func harmTo(wizard duel.ID, event duel.Event) int {
	const fingerWeight = 20
	if e, ok := event.(duel.Cast); ok && e.Spell == duel.FingerOfDeath && e.Failure == "" {
		if (e.Subject == wizard) != e.Returned {
			return fingerWeight
		}
	}
	if victim, amount := damage.Of(event); victim == wizard {
		return amount
	}
	return 0
}

// setbackFor returns how much an event spoils the plans of a wizard, without hurting him.
func setbackFor(wizard duel.ID, event duel.Event) int {
	const bindingWeight = 4
	switch e := event.(type) {
	case duel.Cast:
		isBinding := spells.IsMind(e.Spell) || e.Spell == duel.AntiSpell
		switch {
		case e.Caster == wizard && (e.Failure != "" || e.Returned) && (isBinding || e.Spell == duel.FingerOfDeath):
			return bindingWeight
		case e.Caster == wizard && (e.Failure != "" || e.Returned):
			return spells.Damage(e.Spell)
		case e.Caster == wizard || e.Failure != "":
			return 0
		case isBinding && e.Subject == wizard, e.Spell == duel.Invisibility:
			return bindingWeight
		case e.Subject != wizard:
			return e.Healing
		}
	case duel.StormHit:
		if e.Victim.IsWizard() && e.Victim != wizard && e.Failure != "" {
			return spells.Damage(e.Storm)
		}
	case duel.Attacked:
		if e.Victim.IsWizard() && e.Victim != wizard && e.Failure != "" {
			return 1
		}
	}
	return 0
}

// explainRefutation says why the player's move in some turn failed.
func (p Position) explainRefutation(turn int, events []duel.Event) narrate.Phrase {
	r := newRecap(events, turn)
	view := r.narrator.View
	lastTurn := view.Now().Turn
	made, replies := r.gesturesOf(p.Player), r.gesturesOf(p.Enemy())
	if len(made) > 0 && hands.IsSurrender(made[0]) {
		return narrate.Text("Two Palms at once is surrender, whatever spells they finish.")
	}

	opening := narrate.Text(fmt.Sprintf("Your move in turn %d fails", turn))
	if len(replies) > 0 && replies[0].Left != duel.Unseen && replies[0] != (duel.Gestures{}) {
		opening = narrate.Format("{} against {}", opening, describeGestures(replies[0]))
	}
	if lastTurn > turn {
		opening = narrate.Format("{}, whatever you do next", opening)
	}
	isDead := view.Being(p.Player).State != duel.Alive
	key := r.keySentences(func(told toldEvent) int {
		setback := setbackFor(p.Player, told.event)
		switch {
		case !isDead:
			return setback
		case told.turn == lastTurn:
			return harmTo(p.Player, told.event)
		case setback > 1: // A blocked stab has nothing to do with the player's death.
			return 1
		default:
			return 0
		}
	})
	if blows, total := r.damageIn(lastTurn, p.Player); isDead && blows > 1 {
		key = append(key, narrate.Text(fmt.Sprintf("In all you take %d.", total)))
	}
	return narrate.Join(slices.Concat([]narrate.Phrase{narrate.Format("{}.", opening)}, key, r.ending(p.Enemy())), " ")
}

// damageIn returns how many blows hurt a wizard in a turn, and their sum.
func (r recap) damageIn(turn int, wizard duel.ID) (blows, total int) {
	for _, told := range r.told {
		if victim, amount := damage.Of(told.event); told.turn == turn && victim == wizard && amount > 0 {
			blows++
			total += amount
		}
	}
	return blows, total
}

// guards holds the spells that can save a wizard without any event to say what they stopped.
var guards = spells.SetOf(
	duel.MagicMirror, duel.DispelMagic, duel.RemoveEnchantment, duel.ResistHeat, duel.ResistCold, duel.Invisibility)

// explainSuccess says how the goal was reached.
func (p Position) explainSuccess(events []duel.Event) narrate.Phrase {
	r := newRecap(events, p.Turn)
	key := r.keySentences(func(told toldEvent) int {
		const guardWeight = 3
		cast, isCast := told.event.(duel.Cast)
		switch harm := harmTo(p.Enemy(), told.event); {
		case harm > 0 && r.narrator.View.Over:
			return 2 * harm
		case isCast && cast.Caster == p.Player && cast.Failure == "" && guards.Has(cast.Spell):
			return guardWeight
		default:
			return setbackFor(p.Enemy(), told.event)
		}
	})
	return narrate.Join(append(key, r.ending(p.Player)...), " ")
}

// explainSolution lists the player's gestures in a solution, and says how they reach the goal.
func (p Position) explainSolution(events []duel.Event) narrate.Phrase {
	var moves []narrate.Phrase
	for _, made := range newRecap(events, p.Turn).gesturesOf(p.Player) {
		moves = append(moves, describeGestures(made))
	}
	return narrate.Format("{}. {}", narrate.Join(moves, ", then ").Capitalised(), p.explainSuccess(events))
}
