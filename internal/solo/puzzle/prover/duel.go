package prover

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
)

// A Duel plays a position out, with the prover as the enemy and as the dice. It is not safe for concurrent use, and is
// of no more use once a method has returned the error of a context or [ErrTooLarge].
//
// The enemy commits to nothing until the player could see it. A Duel keeps every line of the current set of gestures
// that fits what the player has seen, and after each of his answers keeps those that are worst for him.
type Duel struct {
	prover *Prover
	// history ends at the beginning of the current set of gestures, and start is the game at that moment.
	history History
	start   *rules.Game
	// lines holds the lines that the player cannot tell apart. He has the same open question in each.
	lines []*line
	// verdict is that on start.
	verdict Verdict
	// eventsTaken counts the entries that TakeEvents has gone through.
	eventsTaken int
	// suggested is the move that Suggest has chosen for this set, or nil.
	suggested *suggestion
	recorder  rollRecorder
	// scores caches the scores of positions. See score.go.
	scores map[string]score
	// hurryAfter is the count of the prover's sets at which the current call has had its share of time.
	hurryAfter int
}

// A line is one way in which the current set of gestures may have gone so far.
type line struct {
	game   *rules.Game
	inputs inputs
	// charm is the gesture that the player has picked for the enemy's charmed hand.
	charm duel.Gesture
	// seen is what the player has seen since his latest answer.
	seen []duel.Event
	// parried is the damage that the wizards have warded off in this set.
	parried int
}

// NewDuel begins a duel at the end of a history, which must be the beginning of a turn. The goal is taken to be proved.
func NewDuel(history History, goal Goal) *Duel {
	game, _ := history.Game()
	d := &Duel{prover: New(game.Rules()), history: history, verdict: Proved, scores: map[string]score{}}
	d.recorder.dice = &d.prover.dice
	d.beginSet(d.prover.begin(context.Background(), game, goal))
	return d
}

// setsPerCall is how many sets of gestures a method of Duel plays before it hurries.
const setsPerCall = 150_000

// beginCall prepares a method that searches.
func (d *Duel) beginCall(ctx context.Context) {
	d.prover.ctx = ctx
	d.hurryAfter = d.prover.sets + setsPerCall
}

// isHurried reports whether the current call should stop refining the enemy's choice. Its verdicts stay exact.
func (d *Duel) isHurried() bool { return d.prover.sets > d.hurryAfter }

// beginSet makes a game, in which a set of gestures has just begun, the only line.
func (d *Duel) beginSet(game *rules.Game) {
	d.start = game
	d.lines = []*line{{game: game}}
	d.suggested = nil
}

// Verdict says whether the player could still force his goal when the current set of gestures began. Once the duel is
// finished, it says whether he has reached that goal.
func (d *Duel) Verdict() Verdict { return d.verdict }

// IsFinished reports whether the duel is over, or the last turn of the goal has been played.
func (d *Duel) IsFinished() bool {
	_, isFinal := d.prover.result(d.start)
	return isFinal
}

// TurnsLeft returns how many turns the player still has, the current one included.
func (d *Duel) TurnsLeft() int { return d.prover.turnsLeft(d.start) }

// History returns the history up to the beginning of the current set of gestures.
func (d *Duel) History() History { return d.history }

// TakeEvents returns what the player has seen since it was last called, from the start of the duel. It leaves out the
// beginning of any turn after the last.
func (d *Duel) TakeEvents() []duel.Event {
	soFar := d.history
	soFar.inputs = soFar.inputs.followedBy(d.lines[0].inputs)
	_, entries := soFar.Game()
	var seen []duel.Event
	for _, entry := range entries {
		if began, ok := entry.Event.(duel.TurnBegan); ok && began.Turn > d.prover.lastTurn {
			break
		}
		if event := entry.SeenBy(d.prover.goal.Player); event != nil {
			seen = append(seen, event)
		}
	}
	fresh := seen[d.eventsTaken:]
	d.eventsTaken = len(seen)
	return fresh
}

// Question returns the player's open question. The duel must not be finished.
func (d *Duel) Question() duel.Question { return d.lines[0].game.Question(d.prompt(d.lines)) }

// prompt returns the question that is open to the player in some lines.
func (d *Duel) prompt(lines []*line) rules.Prompt {
	prompt, _ := promptFor(lines[0].game, d.prover.goal.Player)
	return prompt
}

// Answer answers the player's open question, and plays on until he has another or the duel is finished. An illegal
// answer is refused, and changes nothing.
func (d *Duel) Answer(ctx context.Context, answer duel.Answer) error {
	if d.IsFinished() {
		return errors.New("the duel is finished")
	}
	if err := d.Question().Ask.Check(answer); err != nil {
		return err
	}
	d.beginCall(ctx)
	groups := groupBySight(d.expand(d.lines, answer))
	for {
		d.lines = groups[0]
		if len(groups) > 1 {
			_, d.lines = d.worstGroup(groups, minScore, maxScore)
		}
		if d.prover.err != nil || !d.lines[0].game.BetweenSets() {
			return d.prover.err
		}
		d.history.inputs = d.history.inputs.followedBy(d.lines[0].inputs)
		d.beginSet(d.nextSet(d.lines[0].game))
		d.verdict = d.prover.position(d.start)
		if _, isAsked := promptFor(d.start, d.prover.goal.Player); isAsked || d.IsFinished() {
			return d.prover.err
		}
		groups = groupBySight(d.playOn(nil, d.lines[0], d.start.AwaitsGestures())) // The player takes no part.
	}
}

// nextSet returns a copy of a game that has finished a set of gestures, at the beginning of the next if there is one.
func (d *Duel) nextSet(finished *rules.Game) *rules.Game {
	next := &rules.Game{}
	next.CopyFrom(finished)
	next.SetDice(&d.prover.dice)
	for next.BetweenSets() && !next.Over() {
		next.Advance()
	}
	return next
}

// expand returns every way in which some lines can go on after the player's answer, until he has another question or
// the set of gestures ends.
func (d *Duel) expand(lines []*line, answer duel.Answer) []*line {
	prompt := d.prompt(lines)
	var expanded []*line
	for _, before := range lines {
		from := *before
		from.seen = nil
		if prompt.Charmed() == d.prover.goal.Enemy() {
			from.charm = answer.Gesture
		}
		d.branch(&from, func(next *line) { next.answer(prompt, answer) }, func(next *line) {
			expanded = d.playOn(expanded, next, prompt.IsForGestures())
		})
	}
	return expanded
}

// playOn appends every way in which the enemy and the dice can continue a line. With beforeGestures, the gestures of
// the set have yet to be made.
func (d *Duel) playOn(lines []*line, from *line, beforeGestures bool) []*line {
	if _, isAsked := promptFor(from.game, d.prover.goal.Player); isAsked || from.game.BetweenSets() {
		return append(lines, from)
	}
	visit := func(next *line) { lines = d.playOn(lines, next, false) }
	switch open := from.game.OpenPrompts(); {
	case beforeGestures:
		d.branchOnGestures(from, visit)
	case len(open) == 0:
		d.branch(from, func(next *line) { next.game.Advance() }, visit)
	default:
		for _, answer := range d.prover.legalAnswers(from.game, open[0]) {
			d.branch(from, func(next *line) { next.answer(open[0], answer) }, visit)
		}
	}
	return lines
}

// branchOnGestures visits the line after each move of the enemy, and each roll or charm that can move the player's
// hand.
func (d *Duel) branchOnGestures(from *line, visit func(*line)) {
	p := d.prover
	player, enemy := p.goal.Player, p.goal.Enemy()
	binding, controller := d.start.Being(player).Binding()
	forcings := forcingsOf(d.start, binding, anyCharm)
	if controller == player {
		forcings = forcings[:1] // The player has picked that gesture himself.
	}
	charm := anyCharm
	if p.charmsEnemy(d.start) {
		charm = from.charm
	}
	for _, reply := range p.listMoves(d.start, enemy, charm, p.mayRepeatGestures(d.start, enemy)) {
		for _, forced := range forcings {
			d.branch(from, func(next *line) {
				p.dice.forced[player] = forced
				p.dice.forced[enemy] = reply.outcomes[0].forced
				for len(next.game.OpenPrompts()) > 0 {
					prompt := next.game.OpenPrompts()[0]
					next.answer(prompt, gestureAnswer(prompt, reply.outcomes[0].picked, p.dice.forced))
				}
				next.game.Advance()
			}, visit)
		}
	}
}

// gestureAnswer answers a question of step 1, given the wizard's pick and what is forced on each wizard's hand.
func gestureAnswer(prompt rules.Prompt, picked duel.Gestures, forced [3]forcing) duel.Answer {
	if charmed := prompt.Charmed(); charmed != duel.Nobody {
		return duel.Answer{Gesture: forced[charmed].gesture}
	}
	return duel.Answer{Gestures: picked}
}

// branch calls play on a copy of a line, once for each combination of the rolls for monsters that play causes. It then
// visits each copy.
func (d *Duel) branch(from *line, play, visit func(*line)) {
	var branches []*line
	for more := true; more; more = d.prover.dice.nextVictims() {
		next := new(*from)
		next.game = &rules.Game{}
		next.game.CopyFrom(from.game)
		next.game.LogEvents()
		next.game.SetDice(&d.recorder)
		d.recorder.line = next
		play(next)
		next.see(d.prover.goal.Player)
		branches = append(branches, next)
	}
	for _, next := range branches {
		visit(next)
	}
}

// answer gives a legal answer, and does not play on.
func (l *line) answer(prompt rules.Prompt, answer duel.Answer) {
	l.inputs = l.inputs.withAnswer(prompt.Wizard, answer)
	l.game.AnswerUnchecked(prompt, answer)
}

// see adds the game's new events to what the player has seen.
func (l *line) see(player duel.ID) {
	l.seen = slices.Clip(l.seen)
	for _, entry := range l.game.TakeEntries() {
		if event := entry.SeenBy(player); event != nil {
			l.seen = append(l.seen, event)
			l.parried += parriedDamage(event, player)
		}
	}
}

// groupBySight groups the lines that the player cannot tell apart. A line whose set of gestures has ended is a group of
// its own.
func groupBySight(lines []*line) [][]*line {
	var groups [][]*line
	indexOf := map[string]int{}
	for _, l := range lines {
		if l.game.BetweenSets() {
			groups = append(groups, []*line{l})
			continue
		}
		sight := fmt.Sprintf("%#v", l.seen)
		i, isKnown := indexOf[sight]
		if !isKnown {
			i = len(groups)
			indexOf[sight] = i
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], l)
	}
	return groups
}

// A rollRecorder implements [rules.Dice]. It adds each roll of the prover's dice to a line.
type rollRecorder struct {
	dice *dice
	line *line
}

func (r *rollRecorder) add(roll record.Roll) {
	roll.Turn, roll.Phase = r.line.game.Turn()
	r.line.inputs = r.line.inputs.followedBy(inputs{rolls: []record.Roll{roll}})
}

// Gesture implements [rules.Dice].
func (r *rollRecorder) Gesture(wizard duel.ID, hand duel.Hand, gesture duel.Gesture) (duel.Hand, duel.Gesture) {
	hand, gesture = r.dice.Gesture(wizard, hand, gesture)
	r.add(record.Roll{Being: wizard, Hand: hand, Gesture: gesture})
	return hand, gesture
}

// Victim implements [rules.Dice].
func (r *rollRecorder) Victim(monster duel.ID, legal []duel.ID, victim duel.ID) duel.ID {
	victim = r.dice.Victim(monster, legal, victim)
	r.add(record.Roll{Being: monster, Victim: victim})
	return victim
}
