package advice

import (
	"slices"
	"strconv"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
)

// Phrase words the reason in whole sentences. It calls the viewer "you".
func (r Reason) Phrase() narrate.Phrase {
	w := wording{narrate.Narrator{View: r.Claims[0].Line.View}}
	var sentences []narrate.Phrase
	if r.MindSpell != duel.NoSpell {
		sentences = append(sentences, r.caveat())
	}
	for rest := r.Claims; len(rest) > 0; {
		count := 1
		for count < len(rest) && sharesSentence(rest[0], rest[count]) {
			count++
		}
		sentences = append(sentences, w.sentence(rest[:count]).Capitalised())
		rest = rest[count:]
	}
	return narrate.Join(sentences, " ")
}

// caveat words the doubt in one sentence.
func (d Doubt) caveat() narrate.Phrase {
	spell := narrate.Spell(d.MindSpell)
	if d.SupposedHand == duel.NoHand {
		return narrate.Format("{} may change a gesture.", spell)
	}
	return narrate.Format("{} may hold either hand; suppose the "+d.SupposedHand.String()+".", spell)
}

// sharesSentence reports whether a claim can be worded together with an earlier one.
func sharesSentence(first, next Claim) bool {
	if first.Kind != next.Kind {
		return false
	}
	switch first.Kind {
	case Casts, Kills, HeadsFor:
		return true
	case Sends:
		return first.Subject == next.Subject && first.SubjectHand == next.SubjectHand
	case Hits:
		return first.Subject == next.Subject && first.Amount > 0 && next.Amount > 0 &&
			slices.Equal(exceptionSpells(first), exceptionSpells(next))
	default:
		return false
	}
}

// A wording turns claims into sentences.
type wording struct {
	narrate.Narrator
}

// sentence words one claim, or several that share a sentence.
func (w wording) sentence(claims []Claim) narrate.Phrase {
	c := claims[0]
	spell := narrate.Spell(c.Spell)
	switch c.Kind {
	case Surrenders:
		return narrate.Text("Surrenders.")
	case Casts:
		return w.casts(claims)
	case Banks, AimsAtHand, Extends, Sends:
		return w.orders(claims)
	case Wastes:
		return narrate.Format("Wastes {} on {}.", spell, w.Name(c.Subject))
	case Hits:
		return w.hits(claims)
	case Attacks:
		return w.attacks(c)
	case Kills:
		subjects := listOf(claims, func(c Claim) narrate.Phrase { return w.Name(c.Subject) })
		if c.Line.InMidSet {
			return narrate.Format("This kills {}.", subjects)
		}
		return narrate.Format("This can kill {}.", subjects)
	case Saves, SavesLife, Stops, Returns, Breaks, Prepares:
		return narrate.Format("If {}, {}.", w.danger(c), defence(c))
	case Guards:
		return narrate.Format("If {} "+agree("attack", len(c.Monsters))+" {}, it survives.",
			w.monsters(c.Monsters), w.Name(c.Subject))
	case Binds:
		return w.binds(c)
	case BindsTooLate:
		return narrate.Format("Names {}, though it may be too late to matter.", w.hand(c))
	case Traps:
		return narrate.Format("If {} shows the other palm, that is a surrender.", w.Name(c.Wizard))
	case Cures:
		return narrate.Format("That cures your {}.", spell)
	case PreparesCure:
		return narrate.Format("Heads for {}, in time to cure your {}.", narrate.Spell(c.Answer), spell)
	case Succumbs:
		return narrate.Format("Leaves you no sure cure for your {}.", spell)
	case HoldsBack:
		return narrate.Format("Holds back {}, since {} may meet it with {}.",
			spell, w.Name(c.Wizard), narrate.Spell(c.Answer))
	case HeadsFor:
		goals := listOf(claims, func(c Claim) narrate.Phrase { return narrate.Spell(c.Spell) })
		return narrate.Format("Heads for {}.", goals)
	default:
		return narrate.Text("Casts nothing.")
	}
}

// listOf lists a part of each claim, as in "Shield and Missile".
func listOf(claims []Claim, part func(Claim) narrate.Phrase) narrate.Phrase {
	var parts []narrate.Phrase
	for _, c := range claims {
		parts = append(parts, part(c))
	}
	return narrate.List(parts, "and")
}

// casts words claims of Casts. A spell with a named subject comes first, since in "Casts Shield and Haste on Red" both
// spells would seem to be cast on Red.
func (w wording) casts(claims []Claim) narrate.Phrase {
	var aimed, rest []Claim
	for _, c := range claims {
		if w.namesSubject(c) {
			aimed = append(aimed, c)
		} else {
			rest = append(rest, c)
		}
	}
	if len(aimed) > 0 && len(rest) > 0 {
		return narrate.Format("Casts {}, and also {}.", listOf(aimed, w.castSpell), listOf(rest, w.castSpell))
	}
	return narrate.Format("Casts {}.", listOf(claims, w.castSpell))
}

// namesSubject reports whether the subject of a claim of Casts has to be named.
func (w wording) namesSubject(c Claim) bool {
	return c.Subject != duel.Nobody && (c.Subject != w.View.You || spells.IsOffensive(c.Spell))
}

// castSpell names the spell of a claim of Casts, with its subject unless that goes without saying.
func (w wording) castSpell(c Claim) narrate.Phrase {
	phrase := narrate.Spell(c.Spell)
	switch {
	case !w.namesSubject(c):
	case c.Subject == w.View.You:
		phrase = narrate.Format("{} at yourself", phrase)
	default:
		phrase = narrate.Format("{} on {}", phrase, w.Name(c.Subject))
	}
	if c.Amount > 0 {
		return narrate.Format("{} (you take {})", phrase, narrate.HarmFigure(c.Amount))
	}
	return phrase
}

// hits words claims of Hits that have the same subject and the same exceptions.
func (w wording) hits(claims []Claim) narrate.Phrase {
	first := claims[0]
	names := listOf(claims, func(c Claim) narrate.Phrase { return narrate.Spell(c.Spell) })
	if first.Amount == 0 {
		return narrate.Format("{} lands on {}{}.", names, w.Name(first.Subject), w.unless(first))
	}
	sum := 0
	for _, c := range claims {
		sum += c.Amount
	}
	return narrate.Format("{} "+agree("hit", len(claims))+" {} for {}{}.",
		names, w.Name(first.Subject), narrate.HarmFigure(sum), w.unless(first))
}

// attacks words a claim of Attacks.
func (w wording) attacks(c Claim) narrate.Phrase {
	count := len(c.Monsters)
	monsters, victim := w.monsters(c.Monsters), w.Name(c.Subject)
	switch {
	case c.Subject == duel.Nobody:
		return narrate.Format("{} "+agree("attack", count)+" nobody.", monsters)
	case c.Amount == 0:
		return narrate.Format("{} "+agree("attack", count)+" {}, in vain.", monsters, victim)
	default:
		return narrate.Format("{} "+agree("hit", count)+" {} for {}{}.",
			monsters, victim, narrate.HarmFigure(c.Amount), w.unless(c))
	}
}

// monsters names one or two monsters, and counts any more.
func (w wording) monsters(ids []duel.ID) narrate.Phrase {
	const maxNamed = 2
	if len(ids) <= maxNamed {
		return w.NameList(ids)
	}
	count := strconv.Itoa(len(ids))
	isAnothers := func(id duel.ID) bool { return w.View.Being(id).Master != w.View.You }
	if slices.ContainsFunc(ids, isAnothers) {
		return narrate.Text(count + " monsters")
	}
	return narrate.Text(count + " of your monsters")
}

// agree returns the form of a regular verb that follows that many subjects.
func agree(verb string, subjects int) string {
	if subjects == 1 {
		return verb + "s"
	}
	return verb
}

// unless words a claim's exceptions as the end of a sentence. It returns nil if there are none.
func (w wording) unless(c Claim) narrate.Phrase {
	var names []narrate.Phrase
	for _, spell := range exceptionSpells(c) {
		name := exceptionName(c, spell)
		if !slices.ContainsFunc(names, func(listed narrate.Phrase) bool { return slices.Equal(listed, name) }) {
			names = append(names, name)
		}
	}
	if c.MayHaveHiddenException {
		names = append(names, narrate.Text("a hidden answer"))
	}
	if len(names) == 0 {
		return nil
	}
	who := narrate.Text("an enemy")
	enemies := enemyWizards(w.View)
	if !c.MayHaveHiddenException {
		enemies = slices.DeleteFunc(enemies, func(id duel.ID) bool {
			return !slices.ContainsFunc(c.Exceptions, func(e Exception) bool { return e.Wizard == id })
		})
	}
	if len(enemies) == 1 {
		who = w.Name(enemies[0])
	}
	return narrate.Format(", unless {} casts {}", who, narrate.List(names, "or"))
}

// exceptionName returns what to call one of a claim's exceptions. Several mind spells share one name.
func exceptionName(c Claim, spell duel.Spell) narrate.Phrase {
	isOtherMindSpell := func(e Exception) bool { return e.Spell != spell && spells.IsMind(e.Spell) }
	switch {
	case spell == duel.Shield:
		return narrate.Text("a shield")
	case spells.IsMind(spell) && slices.ContainsFunc(c.Exceptions, isOtherMindSpell):
		return narrate.Text("a mind spell")
	default:
		return narrate.Spell(spell)
	}
}

// exceptionSpells returns the spells of a claim's exceptions, without repeats. If Shield is among them, it stands
// for Protection too.
func exceptionSpells(c Claim) []duel.Spell {
	var set spells.Set
	for _, e := range c.Exceptions {
		set |= spells.SetOf(e.Spell)
	}
	if set.Has(duel.Shield) {
		set &^= spells.SetOf(duel.Protection)
	}
	return set.List()
}

// danger words what the enemy does in the line of a claim of defence.
func (w wording) danger(c Claim) narrate.Phrase {
	attack := narrate.Format("{} "+agree("attack", len(c.Monsters))+" you", w.monsters(c.Monsters))
	var danger narrate.Phrase
	switch {
	case c.Spell == duel.NoSpell:
		return attack
	case c.Spell == duel.Stab:
		danger = narrate.Format("{} stabs you", w.Name(c.Wizard))
	case isAboutThisTurn(c):
		danger = narrate.Format("{} finishes {}", w.Name(c.Wizard), narrate.Spell(c.Spell))
	default:
		danger = narrate.Format("{} goes on to {}", w.Name(c.Wizard), narrate.Spell(c.Spell))
	}
	if len(c.Monsters) > 0 {
		return narrate.Format("{} and {}", danger, attack)
	}
	return danger
}

// defence words what the viewer gains in the line of a claim of defence.
func defence(c Claim) narrate.Phrase {
	switch c.Kind {
	case Saves:
		return narrate.Format("you take {} less", narrate.HarmFigure(c.Amount))
	case SavesLife:
		return narrate.Text("that no longer kills you")
	case Stops:
		return narrate.Text("this stops it")
	case Returns:
		return narrate.Text("this turns it back")
	case Breaks:
		return narrate.Text("this breaks it off")
	default:
		return narrate.Format("your {} can be ready in time", narrate.Spell(c.Answer))
	}
}

// binds words a claim of Binds.
func (w wording) binds(c Claim) narrate.Phrase {
	hand := w.hand(c)
	switch c.Gesture {
	case duel.Unseen:
		return narrate.Format("Binds {}.", hand)
	case duel.Nothing:
		return narrate.Format("Keeps {} idle.", hand)
	default:
		return narrate.Format("Forces {} to make "+narrate.GestureName(c.Gesture)+".", hand)
	}
}

// hand names the hand that a claim is about, as in "Red's left hand".
func (w wording) hand(c Claim) narrate.Phrase {
	return narrate.Format("{} "+c.Hand.String()+" hand", w.Possessive(c.Wizard))
}
