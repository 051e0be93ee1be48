package duelscript

import (
	"errors"
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/rules"
)

// An Outcome is the duel just after one line of gestures.
type Outcome struct {
	Turn  int
	Phase duel.Phase
	// Beings is as [rules.Game.Beings] gives it, but a master who is out shows as Nobody.
	Beings []rules.Status
	// Winners is nil while the duel goes on, and empty for a draw.
	Winners []duel.ID
	// Entries is what happened since the line before.
	Entries []rules.Entry
}

// Play referees the script, and calls each, unless it is nil, after every line
// of gestures. Rolls that the script leaves open come from the seed. It stops
// at the first fault or unmet expectation, and returns that as an [*Error].
func (s *Script) Play(seed uint64, each func(Outcome)) (Outcome, error) {
	return (&player{script: s}).playAll(seed, each)
}

func (p *player) playAll(seed uint64, each func(Outcome)) (Outcome, error) {
	s := p.script
	setup := s.Setup()
	setup.Seed, setup.Dice = seed, p
	game, err := rules.New(setup)
	if err != nil {
		return Outcome{}, &Error{File: s.file, Err: err}
	}
	p.game = game
	now := Outcome{Beings: game.Statuses()}
	for _, l := range s.lines {
		if l.set == nil {
			err = s.check(l.expects, now)
		} else if err = p.play(l.set); err == nil {
			if now = outcomeOf(game, game.TakeEntries()); each != nil {
				each(now)
			}
		}
		if err != nil {
			return now, &Error{s.file, l.number, err}
		}
	}
	return now, nil
}

func outcomeOf(game *rules.Game, entries []rules.Entry) Outcome {
	o := Outcome{Beings: game.Statuses(), Entries: entries}
	o.Turn, o.Phase = game.Turn()
	for i, b := range o.Beings {
		if b.Master != duel.Nobody && o.Beings[b.Master-1].State != duel.Alive {
			o.Beings[i].Master = duel.Nobody
		}
	}
	if game.Over() {
		o.Winners = game.Winners()
	}
	return o
}

// A player gives the referee the answers and rolls of one line at a time.
type player struct {
	script *Script
	game   *rules.Game
	// scribe is nil unless a record is wanted.
	scribe *scribe

	set *set
	// gestured says that the line's gestures are in.
	gestured bool
	// uses counts how often each of the line's choices was asked for.
	uses map[key]int
	// fault is the first that the line's choices have shown.
	fault error
}

// unasked says when the referee does not ask about each matter.
var unasked = map[matter]string{
	ofSpell:   "the hands completed no spell that can be cast",
	ofSubject: "that hand has no spell to aim (a two-handed spell is aimed with L@, and a banked one when it is released)",
	ofRelease: "the bank is empty",
	ofBank:    "Delayed Effect has no choice to offer",
	ofExtend:  "Permanency has no choice to offer",
	ofElement: "no elemental is summoned for this wizard",
	ofRoll:    "Confusion rolls nothing for this wizard",
	ofHand:    "no Paralysis or Charm Person needs that wizard's hand named",
	ofGesture: "no charmer picks that wizard's gesture",
	ofVictim:  "the monster has no such attack for a master or a roll to direct",
}

func (p *player) play(line *set) error {
	if p.game.Over() {
		return errors.New("the duel has already ended")
	}
	p.set, p.gestured, p.uses, p.fault = line, false, map[key]int{}, nil
	p.forfeit()
	p.game.Advance()
	if err := p.checkActors(); err != nil {
		return err
	}
	for !p.game.BetweenSets() && p.fault == nil {
		p.scribe.beginStep()
		for len(p.game.OpenPrompts()) > 0 && p.fault == nil {
			p.answer(p.game.OpenPrompts()[0])
		}
		p.gestured = true
		p.forfeit()
		p.game.Advance()
	}
	for _, c := range line.choices {
		if p.unused(c) {
			p.refuse(c, errors.New("nobody was asked for this: "+unasked[c.matter]))
		}
	}
	return p.fault
}

func (p *player) answer(prompt rules.Prompt) {
	if a := p.decide(prompt.Wizard, p.game.Question(prompt)); p.fault == nil {
		p.fault = p.game.Answer(prompt, a)
		p.scribe.answer(prompt.Wizard, a)
	}
}

func (p *player) unused(c choice) bool { return p.uses[c.key] < c.parts() }

// forfeit lets those go who have done all that their cells say before that word. One who has
// nothing to do goes before the line begins, since a line that asks nothing is over in one Advance.
func (p *player) forfeit() {
	for i, c := range p.set.cells {
		id := duel.ID(i + 1)
		if c.forfeits && !p.game.Forfeited(id) && (c.idle || p.gestured) && !slices.ContainsFunc(c.before, p.unused) {
			p.game.Forfeit(id)
			p.scribe.forfeit(id, p.gestured)
		}
	}
}

// checkActors compares who gestures in the line with who gestures in the duel.
func (p *player) checkActors() error {
	turn, phase := p.game.Turn()
	for i, c := range p.set.cells {
		id := duel.ID(i + 1)
		switch gestures := p.game.MakesGestures(id); {
		case gestures && c.idle && !p.game.Forfeited(id):
			return fmt.Errorf(`%s gestures in this line (%v turn %d), so the cell cannot be "."`, p.script.name(id), phase, turn)
		case !gestures && !c.idle:
			return fmt.Errorf(`%s does not gesture in this line (%v turn %d), so the cell must be "."`, p.script.name(id), phase, turn)
		case gestures && p.game.Forfeited(id) && c.gestures != (duel.Gestures{}):
			return fmt.Errorf("%s has forfeited, and makes no more gestures", p.script.name(id))
		}
	}
	return nil
}

func (p *player) refuse(c choice, cause error) {
	if p.fault == nil {
		p.fault = fmt.Errorf("%s: %w", c.word, cause)
	}
}

// take returns the line's choice for a decision, if it has one, and counts it as asked for.
func (p *player) take(m matter, being duel.ID, hand duel.Hand) (choice, bool) {
	for _, c := range p.set.choices {
		if c.key == (key{m, being, hand}) {
			p.uses[c.key]++
			return c, true
		}
	}
	return choice{}, false
}
