package wire

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/views"
)

// hackfestClient is the client's end of the hackfest dialect. This file turns
// packets into events; client_questions.go reads questions and sends answers.
type hackfestClient struct {
	out func(Frame)
	// inbox and fault gather what the packet in hand gives rise to.
	inbox []Message
	fault error
	// seq and lastID count events and questions.
	seq, lastID int
	hackfestDuel
}

// hackfestDuel is what a client knows of one duel, and forgets when it ends.
type hackfestDuel struct {
	view duel.View
	// start and players wait here until the list of wizards is complete, and early with them.
	start   *startGame
	players []*newPlayer
	early   []*eventInfo
	// ours and theirs translate beings, since a server numbers them as it likes.
	ours   map[int32]duel.ID
	theirs map[duel.ID]int32

	// next is what has been said about the coming set of gestures.
	next duel.TurnBegan
	// inTurn says that a set is in progress, and asked that our gestures for it were asked for.
	inTurn, asked bool
	// picked is our latest answer to that.
	picked *duel.Gestures
	// bound is the hand of each wizard that was last said to be charmed or paralysed.
	bound [duel.MaxWizards + 1]duel.Hand

	open map[int]duel.Ask
}

func (c *hackfestClient) emit(event duel.Event) {
	if err := c.view.Apply(event); err != nil {
		c.refuse(err.Error())
		return
	}
	c.seq++
	c.inbox = append(c.inbox, Event{c.seq, event})
}

func (c *hackfestClient) refuse(cause string) { c.fault = cmp.Or(c.fault, malformed(cause)) }

func (c *hackfestClient) started() bool { return len(c.view.Beings) > 0 }

func (c *hackfestClient) Receive(f Frame) ([]Message, error) {
	p, err := decode(f)
	if p == nil {
		return nil, err
	}
	c.inbox, c.fault = nil, nil
	if !c.started() && c.prepare(p) {
		return c.inbox, c.fault
	}
	switch p := p.(type) {
	case *roundBegin:
		c.beginTurn(int(p.turn))
	case *gesturesSeen:
		c.gesturesSeen(p)
	case *spellCast:
		c.spellCast(p)
	case *newMonster:
		c.newMonster(p)
	case *monsterAttack:
		c.monsterAttack(p)
	case *eventInfo:
		c.eventInfo(p)
	case *creatureState:
		c.creatureState(p)
	case *endGame:
		c.emit(duel.Ended{Winners: c.beings(p.winners)})
		c.hackfestDuel = hackfestDuel{}
	default:
		c.question(p)
	}
	return c.inbox, c.fault
}

// prepare takes a packet that comes before the duel, and reports whether that
// is the end of it. The first that belongs to the duel itself starts the duel.
func (c *hackfestClient) prepare(p packet) (done bool) {
	switch p := p.(type) {
	case *nameInUse:
		c.inbox = append(c.inbox, Refused{Code: NameInUse, Reason: "that name is in use"})
	case *startGame:
		c.start = p
	case *newPlayer:
		if i := slices.IndexFunc(c.players, func(had *newPlayer) bool { return had.wizard == p.wizard }); i >= 0 {
			c.players[i] = p
		} else if c.players = append(c.players, p); len(c.players) > duel.MaxWizards {
			c.refuse("there are more than 8 wizards")
		}
	case *eventInfo:
		if c.start == nil || len(c.early) > 100 {
			c.note(p.text, p.source, p.target)
		} else {
			c.early = append(c.early, p)
		}
	case *askWelcome, *jsonText:
	default:
		if c.start != nil {
			c.begin()
			return c.fault != nil
		}
		if _, harmless := p.(*creatureState); !harmless {
			c.refuse("the duel began with no word of which wizard is ours")
		}
	}
	return true
}

func (c *hackfestClient) begin() {
	c.ours, c.theirs, c.open = map[int32]duel.ID{}, map[duel.ID]int32{}, map[int]duel.Ask{}
	started := duel.Started{TurnSeconds: float64(max(0, c.start.timeout))}
	for i, p := range c.players {
		c.meet(p.wizard, duel.ID(i+1))
		started.Seats = append(started.Seats, duel.Seat{Name: p.name})
	}
	if started.You = c.ours[c.start.wizard]; started.You == duel.Nobody {
		c.refuse("our wizard is not among those at the table")
		return
	}
	c.emit(started)
	for _, p := range c.early {
		c.eventInfo(p)
	}
}

func (c *hackfestClient) meet(theirs int32, ours duel.ID) {
	if theirs == 0 {
		c.refuse("a being has the number 0")
	}
	c.ours[theirs], c.theirs[ours] = ours, theirs
}

// beings translates a list, and leaves out those that were never introduced.
func (c *hackfestClient) beings(theirs []int32) []duel.ID {
	ids := []duel.ID{}
	for _, n := range theirs {
		if id, ok := c.ours[n]; ok {
			ids = append(ids, id)
		}
	}
	return ids
}

func (c *hackfestClient) beginTurn(turn int) {
	began := c.next
	if began.Turn = turn; turn <= 0 {
		began.Turn = c.view.Now().Turn + 1
	}
	c.next, c.inTurn, c.asked, c.picked = duel.TurnBegan{}, true, false, nil
	c.emit(began)
}

func (c *hackfestClient) gesturesSeen(p *gesturesSeen) {
	if len(c.view.Turns) == 0 {
		c.beginTurn(0)
	}
	seen := func(n int32) duel.Gesture {
		if g, ok := numbered(n, duel.Knife); ok {
			return g
		}
		return duel.Unseen
	}
	for _, r := range p.records {
		c.emit(duel.Gestured{Wizard: c.ours[r[0]], Gestures: duel.Gestures{Left: seen(r[1]), Right: seen(r[2])}})
	}
	// A server need not tell a wizard his own gestures.
	if p.closed && c.picked != nil && views.CurrentMove(&c.view, c.view.You) == nil {
		c.emit(duel.Gestured{Wizard: c.view.You, Gestures: *c.picked})
	}
}

func (c *hackfestClient) spellCast(p *spellCast) {
	spell, _ := numbered(p.spell, duel.Stab)
	cast := duel.Cast{Caster: c.ours[p.source], Spell: spell, Subject: c.ours[p.target], Text: c.expand(p.text, p.source, p.target, 0)}
	if cast.Caster == duel.Nobody || spell == duel.NoSpell {
		c.note(p.text, p.source, p.target)
		return
	}
	if p.worked == 0 {
		cast.Failure = duel.CauseUnknown
	}
	// The message names no hand, but the gestures often do.
	if move := views.CurrentMove(&c.view, cast.Caster); move != nil {
		switch offer := hands.HistoryOf(c.view.Being(cast.Caster).Moves).Completed(false); {
		case offer.Both.Has(spell):
			cast.Hand = duel.BothHands
		case offer.Left.Has(spell) && move.Spells.Left == duel.NoSpell:
			cast.Hand = duel.Left
		case offer.Right.Has(spell):
			cast.Hand = duel.Right
		}
	}
	c.emit(cast)
}

func (c *hackfestClient) newMonster(p *newMonster) {
	kind, _ := numbered(p.kind, duel.IceElemental)
	if kind == duel.Wizard {
		c.refuse(fmt.Sprintf("there is no monster type %d", p.kind))
		return
	}
	id := duel.FirstMonster + duel.ID(len(c.view.Beings)-len(c.view.Wizards()))
	if c.emit(duel.Summoned{Monster: id, Kind: kind, Master: c.ours[p.owner]}); c.fault == nil {
		c.meet(p.monster, id)
	}
}

func (c *hackfestClient) monsterAttack(p *monsterAttack) {
	blow := duel.Attacked{Monster: c.ours[p.monster], Victim: c.ours[p.target], Damage: int(max(0, p.damage))}
	if blow.Damage == 0 && blow.Victim != duel.Nobody {
		blow.Failure = duel.CauseUnknown
	}
	blow.Text = c.expand(p.text, p.monster, p.target, p.damage)
	c.emit(blow)
}

// eventInfo acts on the types that our own server sends, and shows the text of any other.
func (c *hackfestClient) eventInfo(p *eventInfo) {
	source, target := c.ours[p.source], c.view.Being(c.ours[p.target])
	wizard := target != nil && target.Kind == duel.Wizard
	switch {
	case target == nil:
		c.note(p.text, p.source, p.target)
	case p.kind == infoHistoryBroken && wizard:
		c.emit(duel.HistoryBroken{Wizard: target.ID})
	case p.kind == infoMaster && !wizard && source < duel.FirstMonster:
		c.emit(duel.MasterChanged{Monster: target.ID, Master: source})
	case p.kind == infoTeamMate && wizard && source.IsWizard():
		c.emit(duel.Allied{Wizard: source, With: target.ID})
	case p.kind == infoRisen && target.State == duel.Dead:
		c.emit(duel.Rose{Being: target.ID})
	case p.kind == infoHasteTurn && wizard:
		c.next.Phase, c.next.Actors = duel.HasteTurn, append(c.next.Actors, target.ID)
	case p.kind == infoStoppedTurn:
		c.next.Phase, c.next.Actors = duel.StoppedTurn, append(c.next.Actors, target.ID)
	default:
		c.note(p.text, p.source, p.target)
		if p.kind == infoVanished && !wizard {
			c.emit(duel.Fell{Being: target.ID, State: duel.Gone, Cause: duel.CauseUnknown})
		} else if wizard && (p.kind == infoLeftBound || p.kind == infoRightBound) {
			c.bound[target.ID] = duel.Left + duel.Hand(p.kind-infoLeftBound)
		}
	}
}

func (c *hackfestClient) note(text string, source, target int32) {
	if text != "" {
		c.emit(duel.Noted{Text: c.expand(text, source, target, 0)})
	}
}

// expand fills a text's placeholders in one pass, so that a name that looks like one stays as it is.
func (c *hackfestClient) expand(text string, source, target, damage int32) string {
	onlooker := c.view
	onlooker.You = duel.Nobody
	name := func(n int32) narrate.Phrase { return narrate.Narrator{View: &onlooker}.Name(c.ours[n]) }
	first := ""
	for placeholder, n := range map[string]int32{"%S": source, "%T": target} {
		if rest, ok := strings.CutPrefix(text, placeholder); ok && first == "" {
			first, text = name(n).Capitalised().String(), rest
		}
	}
	return first + strings.NewReplacer("%S", name(source).String(), "%T", name(target).String(), "%D", strconv.Itoa(int(damage))).Replace(text)
}
