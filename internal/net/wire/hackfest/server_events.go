package hackfest

import (
	"fmt"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
)

// sendEvent sends the packets that report an event, and applies the event to the view.
func (s *server) sendEvent(event duel.Event) error {
	switch event.(type) {
	case duel.Gestured, duel.Noted, duel.Forfeited:
		// These can happen while wizards are still choosing their gestures.
	default:
		s.closeGestureRun()
	}
	switch e := event.(type) {
	case duel.Started:
		return s.sendStart(e)
	case duel.TurnBegan:
		s.sendTurnBegan(e)
	case duel.Gestured:
		record := gestureRecord{wizard: int32(e.Wizard), left: int32(e.Gestures.Left), right: int32(e.Gestures.Right)}
		s.sendPacket(&gesturesSeen{records: []gestureRecord{record}})
	case duel.Cast:
		s.sendCast(e)
	case duel.Summoned:
		kindName := narrate.Text(narrate.KindName(e.Kind)).Capitalised()
		name := fmt.Sprintf("%v %d", kindName, e.Monster-duel.FirstMonster+1)
		s.sendPacket(&newMonster{monster: int32(e.Monster), kind: int32(e.Kind), owner: int32(e.Master), name: name})
	case duel.Attacked:
		s.sendPacket(&monsterAttack{
			monster: int32(e.Monster),
			target:  int32(e.Victim),
			damage:  int32(e.Damage),
			text:    s.describe(e, e.Monster, e.Victim),
		})
	case duel.TurnEnded:
		s.sendStates()
	case duel.Ended:
		s.sendPacket(&endGame{winners: toInts(e.Winners)})
	default:
		s.sendEventInfo(event)
	}
	return s.view.Apply(event)
}

// sendStart applies the start of the duel to the view, and introduces the wizards and their teams.
func (s *server) sendStart(e duel.Started) error {
	if err := s.view.Apply(e); err != nil {
		return err
	}
	timeout := int32(e.TurnSeconds)
	if e.TurnSeconds > 0 {
		timeout = max(timeout, 1) // 0 would mean that there is no clock
	}
	s.sendPacket(&startGame{wizard: int32(e.You), timeout: timeout})
	for i, seat := range e.Seats {
		s.sendPacket(&newPlayer{wizard: int32(i + 1), name: seat.Name})
	}
	s.sendStates()
	for i, seat := range e.Seats {
		firstOfTeam := slices.IndexFunc(e.Seats, func(other duel.Seat) bool { return other.Team == seat.Team })
		if seat.Team != 0 && firstOfTeam < i {
			s.sendEventInfo(duel.Allied{Wizard: duel.ID(i + 1), With: duel.ID(firstOfTeam + 1)})
		}
	}
	return nil
}

// sendTurnBegan begins a set of gestures. If the set is an extra turn, it names the wizards who take it before
// sending roundBegin, so that the client knows what kind of set is beginning.
func (s *server) sendTurnBegan(e duel.TurnBegan) {
	info := eventInfo{kind: infoStoppedTurn, text: "Time stands still for %T to act."}
	if e.Phase == duel.HasteTurn {
		info = eventInfo{kind: infoHasteTurn, text: "Haste gives %T an extra set of gestures."}
	}
	for _, actor := range e.Actors {
		info.target = int32(actor)
		s.sendPacket(&info)
	}
	s.sendPacket(&roundBegin{turn: int32(e.Turn)})
	s.gestureRunOpen = true
}

// closeGestureRun tells the client that it has seen all the gestures of this set, unless it has been told already.
func (s *server) closeGestureRun() {
	if s.gestureRunOpen {
		s.sendPacket(&gesturesSeen{closed: true})
		s.gestureRunOpen = false
	}
}

// sendCast reports a spell. A spell that a mirror returns counts as one that did not work.
func (s *server) sendCast(e duel.Cast) {
	p := &spellCast{
		source: int32(e.Caster),
		target: int32(e.Subject),
		spell:  spellNumber(e.Spell),
		text:   s.describe(e, e.Caster, e.Subject),
	}
	if e.Failure == "" && !e.Returned {
		p.worked = 1
	}
	s.sendPacket(p)
}

// sendEventInfo reports an event that has no packet of its own. It sends nothing for an event with no sentence.
func (s *server) sendEventInfo(event duel.Event) {
	var source, target duel.ID
	kind := int32(infoText)
	switch e := event.(type) {
	case duel.MasterChanged:
		kind = infoMaster
		source, target = e.Master, e.Monster
	case duel.Allied:
		kind = infoTeamMate
		source, target = e.Wizard, e.With
	case duel.HistoryBroken:
		kind = infoHistoryBroken
		target = e.Wizard
	case duel.Rose:
		kind = infoRisen
		target = e.Being
	case duel.Enchanted:
		target = e.Subject
		if e.Effect.Hand != duel.NoHand {
			kind = infoLeftBound + int32(e.Effect.Hand-duel.Left)
		}
	case duel.Fell:
		target = e.Being
		if e.State == duel.Gone {
			kind = infoVanished
			s.vanished = append(s.vanished, e.Being)
		}
	case duel.Disenchanted:
		target = e.Subject
	case duel.StormHit:
		target = e.Victim
	case duel.Banked:
		source = e.Wizard
	case duel.BankEmptied:
		source = e.Wizard
	case duel.Forfeited:
		source = e.Wizard
	}
	if text := s.describe(event, source, target); text != "" {
		s.sendPacket(&eventInfo{kind: kind, source: int32(source), target: int32(target), text: text})
	}
}

// describe returns the sentence for an event, with %S for the source and %T for the target.
// The sentence holds no names, because a name could itself look like a placeholder.
func (s *server) describe(event duel.Event, source, target duel.ID) string {
	placeholder := func(id duel.ID) string {
		if id == source && id != target {
			return "%S"
		}
		return "%T"
	}
	return narrate.Narrator{View: &s.view, Label: placeholder}.Describe(event).String()
}

// sendStates sends a whole run of creatureState. A monster that has vanished is in one run, and in no later run.
func (s *server) sendStates() {
	for _, being := range s.view.Beings {
		if being.State == duel.Gone && !slices.Contains(s.vanished, being.ID) {
			continue
		}
		record := stateRecord{being: int32(being.ID), hp: int32(being.HP), bits: stateBits(being.State, being.Effects)}
		s.sendPacket(&creatureState{records: []stateRecord{record}})
	}
	s.sendPacket(&creatureState{closed: true})
	s.vanished = nil
}

// stateBits returns the bits of a stateRecord. Effects that have no bit are left out.
func stateBits(state duel.State, effects []duel.Effect) int32 {
	var bits int32
	switch state {
	case duel.Dead, duel.Gone:
		bits = deadBit
	case duel.Surrendered:
		bits = surrenderedBit
	default:
	}
	for _, effect := range effects {
		if i := slices.Index(stateEffects[:], effect.Spell); i >= 0 {
			bits |= firstEffectBit << i
		}
	}
	return bits
}
