package hackfest

import (
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/views"
)

// unnumberedTurn is the turn of a set that the server has begun without saying which turn it belongs to.
const unnumberedTurn = 0

// beginSet emits TurnBegan. If turn is not positive, the set is taken to begin the next turn.
func (c *client) beginSet(turn int) {
	if turn <= unnumberedTurn {
		turn = c.view.Now().Turn + 1
	}
	began := c.nextSet
	began.Turn = turn
	c.nextSet = duel.TurnBegan{}
	c.inSet = true
	c.gesturesAsked = false
	c.ownGestures = nil
	c.emit(began)
}

// receiveGestures emits Gestured for each record, and for the client's own wizard if the run leaves that wizard out.
func (c *client) receiveGestures(p *gesturesSeen) {
	if len(c.view.Turns) == 0 {
		c.beginSet(unnumberedTurn)
	}
	for _, record := range p.records {
		gestures := duel.Gestures{Left: gestureOrUnseen(record.left), Right: gestureOrUnseen(record.right)}
		c.emit(duel.Gestured{Wizard: c.ids.local[record.wizard], Gestures: gestures})
	}
	if p.closed && c.ownGestures != nil && views.CurrentMove(&c.view, c.view.You) == nil {
		c.emit(duel.Gestured{Wizard: c.view.You, Gestures: *c.ownGestures})
	}
}

func gestureOrUnseen(number int32) duel.Gesture {
	if gesture, ok := toEnum(number, duel.Knife); ok {
		return gesture
	}
	return duel.Unseen
}

// receiveCast emits Cast, or only the packet's text if its caster or its spell is unknown.
func (c *client) receiveCast(p *spellCast) {
	caster := c.ids.local[p.source]
	spell, _ := toSpell(p.spell)
	if caster == duel.Nobody || spell == duel.NoSpell {
		c.emitNote(p.text, p.source, p.target)
		return
	}
	cast := duel.Cast{
		Caster:  caster,
		Spell:   spell,
		Hand:    guessCastingHand(&c.view, caster, spell),
		Subject: c.ids.local[p.target],
		Text:    c.fillPlaceholders(p.text, p.source, p.target, 0),
	}
	if p.worked == 0 {
		cast.Failure = duel.CauseUnknown
	}
	c.emit(cast)
}

// guessCastingHand works out from a wizard's gestures which hand has cast a spell, since the packet does not say.
// It returns NoHand if the gestures that were seen do not complete the spell.
func guessCastingHand(view *duel.View, caster duel.ID, spell duel.Spell) duel.Hand {
	move := views.CurrentMove(view, caster)
	if move == nil {
		return duel.NoHand
	}
	offer := rulesets.Classic.Matcher().Completed(hands.HistoryOf(view.Being(caster).Moves), false)
	switch {
	case offer.Both.Has(spell):
		return duel.BothHands
	case offer.Left.Has(spell) && move.Spells.Left == duel.NoSpell:
		return duel.Left
	case offer.Right.Has(spell):
		return duel.Right
	default:
		return duel.NoHand
	}
}

// receiveMonster emits Summoned, and gives the monster the next of our IDs.
func (c *client) receiveMonster(p *newMonster) {
	kind, _ := toEnum(p.kind, duel.IceElemental)
	if kind == duel.Wizard {
		c.failf("there is no monster type %d", p.kind)
		return
	}
	monsterCount := len(c.view.Beings) - len(c.view.Wizards())
	id := duel.FirstMonster + duel.ID(monsterCount)
	c.emit(duel.Summoned{Monster: id, Kind: kind, Master: c.ids.local[p.owner]})
	if c.err == nil {
		c.addBeing(p.monster, id)
	}
}

// receiveAttack emits Attacked. An attack on somebody that does no damage has failed, for a cause that is not given.
func (c *client) receiveAttack(p *monsterAttack) {
	attack := duel.Attacked{
		Monster: c.ids.local[p.monster],
		Victim:  c.ids.local[p.target],
		Damage:  int(max(0, p.damage)),
		Text:    c.fillPlaceholders(p.text, p.monster, p.target, p.damage),
	}
	if attack.Damage == 0 && attack.Victim != duel.Nobody {
		attack.Failure = duel.CauseUnknown
	}
	c.emit(attack)
}

// receiveEventInfo acts on the kinds of eventInfo that our own server sends. Another server may number its kinds
// differently, so its packets are only shown as text. So is a packet that makes no sense as its kind.
func (c *client) receiveEventInfo(p *eventInfo) {
	source := c.ids.local[p.source]
	target := c.view.Being(c.ids.local[p.target])
	if !c.isOurServer || target == nil {
		c.emitNote(p.text, p.source, p.target)
		return
	}
	targetIsWizard := target.Kind == duel.Wizard
	switch {
	case p.kind == infoHistoryBroken && targetIsWizard:
		c.emit(duel.HistoryBroken{Wizard: target.ID})
	case p.kind == infoMaster && !targetIsWizard && source < duel.FirstMonster:
		c.emit(duel.MasterChanged{Monster: target.ID, Master: source})
	case p.kind == infoTeamMate && targetIsWizard && source.IsWizard():
		c.emit(duel.Allied{Wizard: source, With: target.ID})
	case p.kind == infoRisen && target.State == duel.Dead:
		c.emit(duel.Rose{Being: target.ID})
	case p.kind == infoHasteTurn && targetIsWizard:
		c.nextSet.Phase = duel.HasteTurn
		c.nextSet.Actors = append(c.nextSet.Actors, target.ID)
	case p.kind == infoStoppedTurn:
		c.nextSet.Phase = duel.StoppedTurn
		c.nextSet.Actors = append(c.nextSet.Actors, target.ID)
	case p.kind == infoVanished && !targetIsWizard:
		c.emitNote(p.text, p.source, p.target)
		c.emit(duel.Fell{Being: target.ID, State: duel.Gone, Cause: duel.CauseUnknown})
	case (p.kind == infoLeftBound || p.kind == infoRightBound) && targetIsWizard:
		c.emitNote(p.text, p.source, p.target)
		c.boundHands[target.ID] = duel.Left + duel.Hand(p.kind-infoLeftBound)
	default:
		c.emitNote(p.text, p.source, p.target)
	}
}

// emitNote emits a packet's text as Noted, unless the text is empty.
func (c *client) emitNote(text string, source, target int32) {
	if text != "" {
		c.emit(duel.Noted{Text: c.fillPlaceholders(text, source, target, 0)})
	}
}

// fillPlaceholders replaces %S, %T and %D in a packet's text, and capitalises a name that begins the text.
// It makes one pass, so a name that looks like a placeholder stays as it is.
func (d *duelState) fillPlaceholders(text string, source, target, damage int32) string {
	// The server's sentences are in the third person, so the client's own wizard must be named and not called "you".
	spectatorView := d.view
	spectatorView.You = duel.Nobody
	narrator := narrate.Narrator{View: &spectatorView}
	sourceName := narrator.Name(d.ids.local[source])
	targetName := narrator.Name(d.ids.local[target])

	replacer := strings.NewReplacer(
		"%S", sourceName.String(),
		"%T", targetName.String(),
		"%D", strconv.Itoa(int(damage)),
	)
	if rest, ok := strings.CutPrefix(text, "%S"); ok {
		return sourceName.Capitalised().String() + replacer.Replace(rest)
	}
	if rest, ok := strings.CutPrefix(text, "%T"); ok {
		return targetName.Capitalised().String() + replacer.Replace(rest)
	}
	return replacer.Replace(text)
}
