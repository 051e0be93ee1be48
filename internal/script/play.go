package script

import (
	"errors"
	"fmt"

	"spellcast/duel"
	"spellcast/internal/rules"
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
	p := &player{script: s}
	game, err := rules.New(rules.Setup{Seats: s.seats, Limit: s.limit, Seed: seed, Dice: p})
	if err != nil {
		return Outcome{}, &Error{File: s.file, Err: err}
	}
	p.game = game
	now := Outcome{Beings: game.Beings()}
	for _, l := range s.lines {
		if l.set == nil {
			err = s.check(l.expects, now)
		} else if err = p.play(l.set); err == nil {
			if now = outcomeOf(game); each != nil {
				each(now)
			}
		}
		if err != nil {
			return now, &Error{s.file, l.number, err}
		}
	}
	return now, nil
}

func outcomeOf(game *rules.Game) Outcome {
	o := Outcome{Beings: game.Beings(), Entries: game.TakeEntries()}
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

	set *set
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
	p.set, p.uses, p.fault = line, map[key]int{}, nil

	// A wizard who gestures and forfeits does so in that order. One who does not
	// must forfeit first, since a line that asks nothing is over in one Advance.
	p.forfeit(true)
	p.game.Advance()
	if err := p.checkActors(); err != nil {
		return err
	}
	for first := true; !p.game.Between() && p.fault == nil; first = false {
		for len(p.game.Open()) > 0 && p.fault == nil {
			p.answer(p.game.Open()[0])
		}
		if first {
			p.forfeit(false)
		}
		p.game.Advance()
	}
	for _, c := range line.choices {
		if p.uses[c.key] < max(1, len(c.value.Targets)) {
			p.refuse(c, errors.New("nobody was asked for this: "+unasked[c.matter]))
		}
	}
	return p.fault
}

func (p *player) forfeit(idle bool) {
	for i, c := range p.set.cells {
		if c.forfeits && c.idle == idle {
			p.game.Forfeit(duel.ID(i + 1))
		}
	}
}

// checkActors compares who gestures in the line with who gestures in the duel.
func (p *player) checkActors() error {
	turn, phase := p.game.Turn()
	for i, c := range p.set.cells {
		id := duel.ID(i + 1)
		switch gestures := p.game.Gestures(id); {
		case gestures && c.idle && !p.game.Forfeited(id):
			return fmt.Errorf(`%s gestures in this line (%v turn %d), so the cell cannot be "."`, p.script.Name(id), phase, turn)
		case !gestures && !c.idle:
			return fmt.Errorf(`%s does not gesture in this line (%v turn %d), so the cell must be "."`, p.script.Name(id), phase, turn)
		case gestures && p.game.Forfeited(id) && c.gestures != (duel.Gestures{}):
			return fmt.Errorf("%s has forfeited, and makes no more gestures", p.script.Name(id))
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
