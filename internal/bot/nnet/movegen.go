package nnet

import (
	"cmp"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
)

const (
	// maxCachedLists is the most lists that a MoveGenerator keeps for one rule set. Each takes about 2 KB.
	maxCachedLists = 16_000
	// maxCachedRulesets is the most rule sets that it keeps lists for. Training mixes that many.
	maxCachedRulesets = 9
)

// A MoveGenerator lists a wizard's candidate moves. A search meets the same hands again and again, so the generator
// caches its lists. The zero MoveGenerator is ready to use.
type MoveGenerator struct {
	// caches holds the lists of each rule set. The one that was used last is also in cache.
	caches map[*rulesets.Ruleset]listCache
	rules  *rulesets.Ruleset
	cache  listCache
	// candidates holds the list that is being made.
	candidates []Candidate
}

type listCache map[listKey]*MoveList

// A listKey is all of a wizard's features that settle which moves he has under one rule set.
type listKey struct {
	prefixes, boundPrefixes                          hands.Prefixes
	aims                                             aimSet
	binding                                          hands.Binding
	bank                                             duel.Spell
	spentLightning, acts, charms, namesHand, mayBank bool
}

func listKeyOf(wizard *Features) listKey {
	key := listKey{
		prefixes:       wizard.Prefixes,
		boundPrefixes:  wizard.boundPrefixes,
		binding:        wizard.Binding,
		aims:           wizard.aims,
		bank:           wizard.Bank,
		spentLightning: wizard.SpentLightning,
		acts:           wizard.Acts,
		charms:         wizard.Charms,
		namesHand:      wizard.NamesHand,
		mayBank:        wizard.mayBank,
	}
	if spell := key.binding.Spell; spell != duel.Amnesia && spell != duel.Paralysis {
		key.binding.Last = duel.Gestures{} // No other spell repeats them.
	}
	return key
}

// Moves lists every move that makes sense for a wizard. If his hands are symmetric, it leaves out the pairs of
// gestures that mirror another pair. The list is never empty: a wizard who does not act has the zero Move.
func (g *MoveGenerator) Moves(wizard *Features) *MoveList {
	g.useCacheOf(wizard.Rules)
	key := listKeyOf(wizard)
	if list, ok := g.cache[key]; ok {
		return list
	}
	if len(g.cache) == maxCachedLists {
		clear(g.cache)
	}
	g.candidates = g.candidates[:0]
	if wizard.Acts {
		g.addSensiblePairs(wizard)
	}
	g.addVariants(wizard)
	list := newMoveList(wizard, g.candidates)
	g.cache[key] = list
	return list
}

// useCacheOf makes g.cache the cache of a rule set.
func (g *MoveGenerator) useCacheOf(ruleset *rulesets.Ruleset) {
	if ruleset == g.rules {
		return
	}
	if g.caches[ruleset] == nil {
		if g.caches == nil || len(g.caches) == maxCachedRulesets {
			g.caches = map[*rulesets.Ruleset]listCache{}
		}
		g.caches[ruleset] = listCache{}
	}
	g.rules, g.cache = ruleset, g.caches[ruleset]
}

// MovesWithGestures lists the moves that are left to a wizard who has already made his gestures.
func (g *MoveGenerator) MovesWithGestures(wizard *Features, made duel.Gestures) *MoveList {
	g.candidates = g.candidates[:0]
	g.addPair(wizard, made, false)
	g.addVariants(wizard)
	return newMoveList(wizard, g.candidates)
}

// addSensiblePairs adds the candidates of every pair of gestures that makes sense.
func (g *MoveGenerator) addSensiblePairs(wizard *Features) {
	symmetric := wizard.IsSymmetric()
	for left := duel.Nothing; left <= duel.Knife; left++ {
		lastRight := duel.Knife
		if symmetric {
			lastRight = left
		}
		for right := duel.Nothing; right <= lastRight; right++ {
			pair := duel.Gestures{Left: left, Right: right}
			if sensible, risksSurrender := classifyPair(wizard.Binding, pair); sensible {
				g.addPair(wizard, pair, risksSurrender)
			}
		}
	}
}

// classifyPair reports whether it makes sense to pick a pair of gestures under a binding. It does not if the pair is
// a surrender or two stabs, or if the mind spell would change it into another pair. A pair that is a surrender only
// if a charmer picks a palm does make sense, and is reported as a risk.
func classifyPair(binding hands.Binding, pair duel.Gestures) (sensible, risksSurrender bool) {
	switch {
	case binding.Spell == duel.NoSpell:
		wasted := pair.Left == pair.Right && (pair.Left == duel.Palm || pair.Left == duel.Knife)
		return !wasted, false
	case binding.Spell == duel.CharmPerson && binding.Hand == duel.NoHand:
		return !hands.IsSurrender(pair), binding.MightSurrender(pair)
	case binding.Spell == duel.CharmPerson && binding.Gesture == duel.Unseen:
		return pair.Of(binding.Hand) == duel.Nothing, binding.MightSurrender(pair)
	case binding.Spell != duel.Amnesia && binding.MightSurrender(pair):
		return false, false
	case binding.Spell == duel.Confusion && binding.Gesture == duel.Unseen:
		binding = hands.Binding{} // The dice have yet to fall, so pick as a free wizard would.
	}
	made, _ := binding.Apply(pair)
	return made == pair, false
}

// addPair adds a candidate for each way to cast and aim the spells that a pair of gestures completes.
func (g *MoveGenerator) addPair(wizard *Features, pair duel.Gestures, risksSurrender bool) {
	prefixes, offer := wizard.After(pair)
	add := func(left, right Casting) {
		g.candidates = append(g.candidates, Candidate{
			Move:           Move{Gestures: pair, Left: left, Right: right},
			Prefixes:       prefixes,
			RisksSurrender: risksSurrender,
		})
	}
	var leftBuf, rightBuf [2 * aimCount]Casting
	if offer.Both != 0 {
		for _, twoHanded := range appendCastings(leftBuf[:0], offer.Both, wizard) {
			add(twoHanded, Casting{})
		}
		if offer.Left|offer.Right == 0 {
			return
		}
	}
	noSpell := spells.SetOf(duel.NoSpell)
	rights := appendCastings(rightBuf[:0], cmp.Or(offer.Right, noSpell), wizard)
	for _, left := range appendCastings(leftBuf[:0], cmp.Or(offer.Left, noSpell), wizard) {
		for _, right := range rights {
			add(left, right)
		}
	}
}

// addVariants adds copies of the candidates that also release the bank, and that force a charmed hand to show a palm.
// If there are no candidates, it first adds the zero Move.
func (g *MoveGenerator) addVariants(wizard *Features) {
	if len(g.candidates) == 0 {
		g.candidates = append(g.candidates, Candidate{})
	}
	if wizard.Acts && wizard.Bank != duel.NoSpell {
		withoutRelease := g.candidates
		var buf [aimCount]Casting
		releases := appendCastings(buf[:0], spells.SetOf(wizard.Bank), wizard)
		if wizard.Rules.TakesOrders() { // The spell was aimed when it was banked.
			releases = append(releases[:0], Casting{Spell: wizard.Bank, Aim: DefaultAim(wizard.Bank)})
		}
		for _, release := range releases {
			for _, c := range withoutRelease {
				c.Release = release
				g.candidates = append(g.candidates, c)
			}
		}
	}
	if wizard.Charms {
		for _, c := range g.candidates {
			c.ForcePalm = true
			g.candidates = append(g.candidates, c)
		}
	}
	if wizard.Acts && wizard.Rules.TakesOrders() {
		g.addOrderVariants(wizard)
	}
}

// addOrderVariants adds copies of the candidates that bank a spell, that send monsters at monsters, and that bind the
// right hand of a paralysed or charmed wizard in place of the left.
func (g *MoveGenerator) addOrderVariants(wizard *Features) {
	for _, c := range g.candidates {
		if wizard.mayBank && c.casts(isWorthBanking) {
			c.Banks = true
			g.candidates = append(g.candidates, c)
		}
	}
	hasPrey := wizard.aims.has(AtEnemyMonster) || wizard.aims.has(AtElemental)
	for _, c := range g.candidates {
		if hasPrey && (wizard.aims.has(AtOwnMonster) || c.casts(spells.IsSummons)) {
			c.HuntsMonsters = true
			g.candidates = append(g.candidates, c)
		}
	}
	if !wizard.NamesHand {
		return
	}
	for i, c := range g.candidates {
		g.candidates[i].BoundHand = duel.Left
		c.BoundHand = duel.Right
		g.candidates = append(g.candidates, c)
	}
}

func isWorthBanking(s duel.Spell) bool {
	return s != duel.NoSpell && s != duel.Shield && s != duel.Stab
}

// appendCastings appends each spell of a set with each of its sensible aims that a wizard has a subject for.
func appendCastings(dst []Casting, set spells.Set, wizard *Features) []Casting {
	for spell := range set.All {
		for _, aim := range aimsBySpell[spell] {
			if wizard.aims.has(aim) && !isWasted(wizard.Rules.Spells(), spell, aim) {
				dst = append(dst, Casting{Spell: spell, Aim: aim})
			}
		}
	}
	return dst
}
