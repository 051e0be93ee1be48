package prover

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
	"spellcast/internal/game/spells"
)

// handTables holds what follows from a hand's prefix within a few sets of gestures, under one rule set.
type handTables struct {
	matcher *hands.Matcher
	// class is indexed by a number of sets and a prefix. Two prefixes have the same class if any gestures complete the
	// same spells from both within that many sets.
	class [MaxTurns + 1][hands.PrefixCount]byte
	// reach is indexed like class, and holds the spells that the hand can complete within that many sets.
	reach [MaxTurns + 1][hands.PrefixCount]spells.Set
	// damage caches maxDamage.
	damage map[damageKey]int
}

// A handFuture holds what each gesture does to a hand: first if the other hand makes another gesture, and then if it
// makes the same.
type handFuture [duel.Unseen][2]struct {
	oneHanded, twoHanded spells.Set
	nextClass            byte
}

func newHandTables(matcher *hands.Matcher) *handTables {
	t := &handTables{matcher: matcher, damage: map[damageKey]int{}}
	for sets := 1; sets <= MaxTurns; sets++ {
		classOf := map[handFuture]byte{}
		for prefix := range hands.Prefix(hands.PrefixCount) {
			future, reach := t.futureOf(prefix, sets)
			if _, isKnown := classOf[future]; !isKnown {
				classOf[future] = byte(len(classOf))
			}
			t.class[sets][prefix] = classOf[future]
			t.reach[sets][prefix] = reach
		}
	}
	return t
}

// futureOf returns the future and the reach of a prefix over some sets. The tables for fewer sets must be complete.
func (t *handTables) futureOf(prefix hands.Prefix, sets int) (future handFuture, reach spells.Set) {
	for gesture := range duel.Unseen {
		for i, other := range [...]duel.Gesture{duel.Nothing, gesture} {
			made := duel.Gestures{Left: gesture, Right: other}
			next, offer := t.matcher.After(hands.Prefixes{Left: prefix}, made, false)
			future[gesture][i].oneHanded = offer.Left
			future[gesture][i].twoHanded = offer.Both
			future[gesture][i].nextClass = t.class[sets-1][next.Left]
			reach |= offer.Left | offer.Both | t.reach[sets-1][next.Left]
		}
	}
	return future, reach
}

// classes returns the class of each hand's prefix over some sets. With isExact, each prefix is a class of its own.
func (t *handTables) classes(prefixes hands.Prefixes, sets int, isExact bool) (left, right byte) {
	if isExact {
		return byte(prefixes.Left), byte(prefixes.Right)
	}
	return t.class[sets][prefixes.Left], t.class[sets][prefixes.Right]
}

// reachOf returns the spells that either hand can complete within some sets.
func (t *handTables) reachOf(prefixes hands.Prefixes, sets int) spells.Set {
	return t.reach[sets][prefixes.Left] | t.reach[sets][prefixes.Right]
}

// promise guesses the worth of gestures that complete an offer and leave some prefixes, with some sets to follow.
func (t *handTables) promise(offer spells.Offer, next hands.Prefixes, sets int) int {
	promise := 0
	for hand := duel.Left; hand <= duel.Right; hand++ {
		if spell := offer.Of(hand).Longest(); spell != duel.NoSpell {
			promise += 1 + len(t.matcher.Sequences(spell)[0])
		}
		if sets > 0 {
			promise += next.Of(hand).Len()
		}
	}
	return promise
}

// deadly is more damage than any wizard can take.
const deadly = 1000

// A damageKey says whose damage maxDamage is to bound.
type damageKey struct {
	prefixes       hands.Prefixes
	spentLightning bool
	turns          int8
	// isShielded says that the victim has a Shield in every turn.
	isShielded bool
}

// damageKeyOf returns the key for a wizard who has some turns to attack a victim with no Shield.
func damageKeyOf(attacker rules.BeingRef, turns int) damageKey {
	secrets := attacker.Secrets()
	return damageKey{prefixes: secrets.Prefixes, spentLightning: secrets.SpentLightning, turns: int8(turns)}
}

// maxDamage returns the most damage that a wizard's new spells, stabs and monsters can do to one victim.
func (t *handTables) maxDamage(key damageKey) int {
	if key.turns == 0 {
		return 0
	}
	most, isKnown := t.damage[key]
	if !isKnown {
		for made := range allGestures {
			most = max(most, t.maxDamageAfter(key, made))
		}
		t.damage[key] = most
	}
	return most
}

// maxDamageAfter is maxDamage for a wizard who begins with the given gestures.
func (t *handTables) maxDamageAfter(key damageKey, made duel.Gestures) int {
	next, offer := t.matcher.After(key.prefixes, made, key.spentLightning)
	now := max(key.mostFrom(offer.Both), key.mostFrom(offer.Left)+key.mostFrom(offer.Right))
	key.prefixes = next
	key.turns--
	return now + t.maxDamage(key)
}

// mostFrom returns the most damage that one of some spells can cause in the turns that are left. Disease and Poison
// cause none, since they take longer than MaxTurns.
func (key damageKey) mostFrom(offered spells.Set) int {
	most := 0
	for spell := range offered.All {
		isBlockable := spell == duel.Missile || spell == duel.Stab || spell == duel.RaiseDead || spells.IsSummons(spell)
		switch {
		case isBlockable && key.isShielded:
		case spell == duel.FingerOfDeath || spell == duel.RaiseDead:
			most = deadly
		case spells.IsSummons(spell):
			most = max(most, spells.SummonedStrength(spell)*int(key.turns))
		default:
			most = max(most, spells.Damage(spell))
		}
	}
	return most
}
