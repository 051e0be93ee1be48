package search

import (
	"cmp"
	"math"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/spells"
)

// An aim says what sort of subject a spell is meant for.
type aim uint8

const (
	atSelf aim = iota
	atFoe
	atBrute // a monster of the other side
	atPet   // one of his own
	atElemental
	atFallen
	atNobody
	aimCount
)

type aimSet uint8

// aimsOf lists the aims that can make sense for each spell, the usual one first.
var aimsOf = func() (all [spellCount][]aim) {
	for s := duel.NoSpell; s <= duel.Stab; s++ {
		all[s] = sensibleAims(s)
	}
	return all
}()

func sensibleAims(s duel.Spell) []aim {
	switch s {
	case duel.NoSpell, duel.FireStorm, duel.IceStorm:
		return []aim{atNobody}
	case duel.Shield:
		return []aim{atSelf, atPet}
	case duel.CounterSpell: // at the foe, it cancels what he summons or casts on himself
		return []aim{atSelf, atFoe, atPet}
	case duel.RemoveEnchantment:
		return []aim{atFoe, atBrute, atElemental, atSelf}
	case duel.RaiseDead:
		return []aim{atSelf, atFallen}
	case duel.Amnesia, duel.Confusion, duel.Paralysis: // at himself, it cancels another mind spell
		return []aim{atFoe, atBrute, atSelf}
	case duel.Fear, duel.CharmPerson:
		return []aim{atFoe, atSelf}
	case duel.CharmMonster:
		return []aim{atBrute, atFoe, atSelf}
	case duel.ResistHeat, duel.ResistCold:
		return []aim{atSelf, atElemental}
	case duel.Blindness:
		return []aim{atFoe, atBrute}
	case duel.Invisibility:
		return []aim{atSelf, atBrute}
	default:
	}
	switch {
	case spells.Damage(s) > 0:
		return []aim{atFoe, atBrute, atElemental}
	case spells.Offensive(s):
		return []aim{atFoe}
	default:
		return []aim{atSelf}
	}
}

// A use is a spell and its aim.
type use struct {
	spell duel.Spell
	aim   aim
}

// A move is all that a wizard decides before a set of gestures is revealed.
type move struct {
	gestures duel.Gestures
	// A two-handed spell is the left hand's.
	left, right, release use
	// trap has a charmed hand show a palm, in the hope that the other does too.
	trap bool
}

// A trait is one side of a move that the judge has weights for.
type trait uint16

const (
	reaching   trait = 0                            // by stage
	using            = reaching + hands.PrefixCount // by spell and aim
	releasing        = using + trait(spellCount)*trait(aimCount)
	trapping         = releasing + 1
	risking          = trapping + 1
	traitCount       = risking + 1
)

func (u use) trait() trait { return using + trait(u.spell)*trait(aimCount) + trait(u.aim) }

// A candidate is a move, with how much the judge likes the look of it.
type candidate struct {
	move
	stages hands.Prefixes
	// risky says that a charmer could make it a surrender.
	risky  bool
	appeal float32
}

func (c *candidate) traits(to []trait) []trait {
	to = append(to, reaching+trait(c.stages.Left), reaching+trait(c.stages.Right), c.left.trait(), c.right.trait())
	if c.release.spell != duel.NoSpell {
		to = append(to, releasing, c.release.trait())
	}
	if c.trap {
		to = append(to, trapping)
	}
	if c.risky {
		to = append(to, risking)
	}
	return to
}

// A lister lists moves. It keeps its memory from one list to the next.
type lister struct {
	all   []candidate
	memos [1 + duel.Unseen]struct {
		spells spells.Set
		aims   aimSet
		uses   []use
	}
}

// list returns every move that makes sense, each once. It is good until the next call.
func (l *lister) list(s *stance) []candidate {
	l.all = l.all[:0]
	alike := s.alike()
	for left := duel.Nothing; s.acts && left <= duel.Knife; left++ {
		for right := duel.Nothing; right <= duel.Knife && (!alike || right <= left); right++ {
			pair := duel.Gestures{Left: left, Right: right}
			if sensible, risky := s.considers(pair); sensible {
				l.addPair(s, pair, risky)
			}
		}
	}
	return l.finish(s)
}

// alike reports whether each move is as good as its mirror image.
func (s *stance) alike() bool {
	return s.Hands.Left == s.Hands.Right && s.binding.Spell == duel.NoSpell
}

func (m move) mirrored() move {
	if m.gestures.Left, m.gestures.Right = m.gestures.Right, m.gestures.Left; !spells.TwoHanded(m.left.spell) {
		m.left, m.right = m.right, m.left
	}
	return m
}

// listWith is list for gestures that have been made already.
func (l *lister) listWith(s *stance, made duel.Gestures) []candidate {
	l.all = l.all[:0]
	l.addPair(s, made, false)
	return l.finish(s)
}

// considers passes over surrender, and over picks that a mind spell would make into others.
func (s *stance) considers(pair duel.Gestures) (sensible, risky bool) {
	b := s.binding
	switch {
	case b.Spell == duel.NoSpell:
		return pair.Left != pair.Right || pair.Left != duel.Palm && pair.Left != duel.Knife, false
	case b.Spell == duel.CharmPerson && b.Gesture == duel.Unseen:
		return pair.Of(b.Hand) == duel.Nothing, b.MightSurrender(pair)
	}
	if b.MightSurrender(pair) && b.Spell != duel.Amnesia {
		return false, false
	}
	if b.Spell == duel.Confusion && b.Gesture == duel.Unseen {
		b = hands.Binding{}
	}
	made, _ := b.Apply(pair)
	return made == pair, false
}

func (l *lister) addPair(s *stance, pair duel.Gestures, risky bool) {
	stages, offer := s.Hands.After(pair, s.SpentLightning)
	add := func(left, right use) {
		l.all = append(l.all, candidate{})
		c := &l.all[len(l.all)-1] // filling it in place is much quicker than copying it in
		c.gestures, c.left, c.right, c.stages, c.risky = pair, left, right, stages, risky
	}
	for _, both := range l.uses(s, 0, offer.Both) {
		add(both, use{})
	}
	if offer.Both != 0 && offer.Left|offer.Right == 0 {
		return
	}
	nothing := spells.SetOf(duel.NoSpell)
	rights := l.uses(s, 1+int(pair.Right), cmp.Or(offer.Right, nothing))
	for _, left := range l.uses(s, 0, cmp.Or(offer.Left, nothing)) {
		for _, right := range rights {
			add(left, right)
		}
	}
}

// uses remembers, in one of its slots, what the spells can be used for. Most pairs share that with others.
func (l *lister) uses(s *stance, slot int, spells spells.Set) []use {
	if spells == 0 {
		return nil
	}
	memo := &l.memos[slot]
	if memo.spells != spells || memo.aims != s.aims {
		memo.spells, memo.aims, memo.uses = spells, s.aims, s.uses(memo.uses[:0], spells)
	}
	return memo.uses
}

func (s *stance) uses(to []use, spells spells.Set) []use {
	for spell := range spells.All {
		for _, a := range aimsOf[spell] {
			if s.aims&(1<<a) != 0 {
				to = append(to, use{spell, a})
			}
		}
	}
	return to
}

// finish adds the moves that also release the bank, or set a trap.
func (l *lister) finish(s *stance) []candidate {
	if len(l.all) == 0 {
		l.all = append(l.all, candidate{})
	}
	if plain := l.all; s.acts && s.Bank != duel.NoSpell {
		var room [4]use
		for _, release := range s.uses(room[:0], spells.SetOf(s.Bank)) {
			for _, c := range plain {
				c.release = release
				l.all = append(l.all, c)
			}
		}
	}
	if s.charms {
		for _, c := range l.all {
			c.trap = true
			l.all = append(l.all, c)
		}
	}
	return l.all
}

// rate gives each candidate its appeal, as a logit, to a wizard who faces that foe.
func (j *judge) rate(own, foe *stance, candidates []candidate) {
	var h row
	j.impress(&h, own, foe)
	j.rateWith(&h, candidates)
}

func (j *judge) rateWith(h *row, candidates []candidate) {
	var known [traitCount]bool
	var appeals [traitCount]float32
	var room [8]trait
	for i := range candidates {
		c := &candidates[i]
		c.appeal = *j.pair(c.stages)
		for _, t := range c.traits(room[:0]) {
			if !known[t] {
				known[t], appeals[t] = true, h.dot(&j.traits[t])
			}
			c.appeal += appeals[t]
		}
	}
}

func (j *judge) pair(s hands.Prefixes) *float32 {
	return &j.pairs[min(s.Left, s.Right)][max(s.Left, s.Right)]
}

// foremost moves the n most appealing candidates to the front, in order, and returns them.
func foremost(candidates []candidate, n int) []candidate {
	n = min(n, len(candidates))
	for i := 1; i < len(candidates); i++ {
		at, c := min(i, n-1), candidates[i]
		if i >= n && c.appeal <= candidates[at].appeal {
			continue
		}
		for ; at > 0 && candidates[at-1].appeal < c.appeal; at-- {
			candidates[at] = candidates[at-1]
		}
		candidates[at] = c
	}
	return candidates[:n]
}

// chances appends the candidates' appeals as shares of 1.
func chances(to []float32, candidates []candidate) []float32 {
	top := candidates[0].appeal
	for i := range candidates {
		top = max(top, candidates[i].appeal)
	}
	for i := range candidates {
		to = append(to, float32(math.Exp(float64(candidates[i].appeal-top))))
	}
	normalise(to)
	return to
}

// normalise scales shares so that they sum to 1. Some must be over 0.
func normalise(shares []float32) {
	var sum float32
	for _, share := range shares {
		sum += share
	}
	for i := range shares {
		shares[i] /= sum
	}
}

// draw returns the index of the share in which a number from 0 to 1 falls.
func draw(shares []float32, luck float32) int {
	last := 0
	for i, share := range shares {
		if share > 0 {
			last = i
		}
		if luck -= share; luck < 0 {
			break
		}
	}
	return last
}
