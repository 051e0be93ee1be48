package plan

import (
	"maps"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

// A Snapshot holds what the player has chosen, but not yet committed, in a form that can be saved as JSON.
type Snapshot struct {
	// QuestionID is the ID of the first question that was open.
	QuestionID int

	Picked                duel.Gestures
	PickedHands, NextHand duel.Hand
	Spells                spells.Pair
	Release               bool
	BankedHand            *duel.Hand
	ExtendedHand          duel.Hand
	Subjects              []chosenSubject
	Victims               []chosenVictim
	CharmedGestures       map[duel.ID]duel.Gesture
	NamedHands            map[duel.ID]duel.Hand
	Elements              map[int]duel.Kind
}

// A chosenSubject is where the player has aimed one hand's spell.
type chosenSubject struct {
	Hand    duel.Hand
	Spell   duel.Spell
	Subject duel.Target
}

// A chosenVictim is whom the player has chosen for one attack of a monster.
type chosenVictim struct {
	Monster, Victim duel.Target
	IsSecond        bool
}

// Snapshot returns the player's choices. It shares maps with the plan, so it must be used before the plan changes.
func (p *Plan) Snapshot() Snapshot {
	s := Snapshot{
		QuestionID:      p.QuestionID(),
		Picked:          p.picked,
		PickedHands:     p.pickedHands,
		NextHand:        p.nextHand,
		Spells:          p.wantedSpells,
		Release:         p.release,
		BankedHand:      p.bankedHand,
		ExtendedHand:    p.extendedHand,
		CharmedGestures: p.charmedGestures,
		NamedHands:      p.namedHands,
		Elements:        p.elements,
	}
	for key, subject := range p.subjects {
		s.Subjects = append(s.Subjects, chosenSubject{Hand: key.hand, Spell: key.spell, Subject: subject})
	}
	for key, victim := range p.victims {
		s.Victims = append(s.Victims, chosenVictim{Monster: key.monster, IsSecond: key.isSecond, Victim: victim})
	}
	return s
}

// RestoreSnapshot makes the choices of a snapshot again. It does nothing unless the same question is open.
func (p *Plan) RestoreSnapshot(s Snapshot) {
	if s.QuestionID == 0 || s.QuestionID != p.QuestionID() {
		return
	}
	p.picked = s.Picked
	p.pickedHands = s.PickedHands
	p.nextHand = s.NextHand
	p.wantedSpells = s.Spells
	p.release = s.Release
	p.bankedHand = s.BankedHand
	p.extendedHand = s.ExtendedHand
	maps.Copy(p.charmedGestures, s.CharmedGestures)
	maps.Copy(p.namedHands, s.NamedHands)
	maps.Copy(p.elements, s.Elements)
	for _, chosen := range s.Subjects {
		p.subjects[aimKey{hand: chosen.Hand, spell: chosen.Spell}] = chosen.Subject
	}
	for _, chosen := range s.Victims {
		p.victims[orderKey{monster: chosen.Monster, isSecond: chosen.IsSecond}] = chosen.Victim
	}
}
