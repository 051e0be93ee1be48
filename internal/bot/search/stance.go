package search

import (
	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rules"
)

// A feature is one fact about a wizard that the judge has a weight for.
type feature uint16

const (
	spellCount = int(duel.Stab) + 1
	// mindCount is the six mind spells, and spans the ways for an enchantment to last: 0 to 5 more turns, or for ever.
	mindCount = int(duel.Fear-duel.Amnesia) + 1
	spans     = 7
)

// Where each family of features begins. Changing these needs a judge that is trained afresh.
const (
	noFeature       feature = 0
	spentLightning          = noFeature + 1
	extraTurn               = spentLightning + 1 // by phase
	hitPoints               = extraTurn + 3
	handAt                  = hitPoints + 16                                     // by stage
	boundHandAt             = handAt + hands.PrefixCount                         // by mind spell and stage
	monster                 = boundHandAt + feature(mindCount*hands.PrefixCount) // by kind, hit points and whether it is bound
	enchantment             = monster + 7*5*2                                    // by spell and span
	lastingMind             = enchantment + feature(duel.Permanency-duel.Protection+1)*spans
	banked                  = lastingMind + feature(mindCount)
	held                    = banked + feature(spellCount)
	featureCount            = held + feature(spellCount)
	mostFeatures            = 28
	featuresOfHands         = 4
)

// A stance is all that the judge and the choice of moves know of one wizard.
type stance struct {
	rules.Secrets
	binding hands.Binding
	// acts says that he gestures in this set, and charms that he picks another's gesture.
	acts, charms bool
	// aims are those that have a subject.
	aims aimSet
	// facts are his features, but for those of his hands.
	facts [mostFeatures - featuresOfHands]feature
	count int
}

// note drops what there is no room for, which only a great crowd of monsters brings about.
func (s *stance) note(f feature) {
	if s.count < len(s.facts) {
		s.facts[s.count] = f
		s.count++
	}
}

func (s *stance) read(g *rules.Game, wizard duel.ID) {
	me := g.Being(wizard)
	*s = stance{Secrets: me.Secrets(), acts: me.Acts(), aims: 1<<atSelf | 1<<atFoe | 1<<atNobody}
	s.binding, _ = me.Binding()
	s.note(hitPoints + feature(me.HP()))
	if s.SpentLightning {
		s.note(spentLightning)
	}
	if _, phase := g.Turn(); s.acts && phase != duel.NormalTurn {
		s.note(extraTurn + feature(phase))
	}
	for spell, turns := range me.Enchantments {
		s.note(enchantment + feature(spell-duel.Protection)*spans + feature(max(0, min(turns, spans-1))))
	}
	if spell := me.PermanentMindSpell(); spell != duel.NoSpell {
		s.note(lastingMind + feature(spell-duel.Amnesia))
	}
	if s.Bank != duel.NoSpell {
		s.note(banked + feature(s.Bank))
	}
	for spell := range me.HeldSpells {
		s.note(held + feature(spell))
	}
	for id := duel.ID(1); int(id) <= g.Wizards(); id++ {
		other := g.Being(id)
		if _, charmer := other.Binding(); charmer == wizard && other.Acts() {
			s.charms = true
		}
		if other.State() == duel.Dead && g.Allies(wizard, id) {
			s.aims |= 1 << atFallen
		}
	}
	for m := range g.Monsters {
		s.meet(g, wizard, m)
	}
}

func (s *stance) meet(g *rules.Game, wizard duel.ID, m rules.BeingRef) {
	switch {
	case m.State() == duel.Dead:
		s.aims |= 1 << atFallen
	case m.State() != duel.Alive:
	case m.Kind().IsElemental():
		s.aims |= 1 << atElemental
		s.note(monsterFeature(m))
	case m.Master() == wizard:
		s.aims |= 1 << atPet
		s.note(monsterFeature(m))
	case !g.Allies(wizard, m.Master()):
		s.aims |= 1 << atBrute
	}
}

func monsterFeature(m rules.BeingRef) feature {
	f := monster + (feature(m.Kind())*5+feature(m.HP()))*2
	if binding, _ := m.Binding(); binding.Spell == duel.Paralysis {
		f++
	}
	return f
}

// features appends all of the wizard's.
func (s *stance) features(to []feature) []feature {
	to = append(to, s.facts[:s.count]...)
	for i, stage := range [...]hands.Prefix{s.Hands.Left, s.Hands.Right} {
		to = append(to, handAt+feature(stage))
		if b := s.binding; b.Spell != duel.NoSpell && b.Hand != (duel.Left+duel.Hand(i)).Other() {
			to = append(to, boundHandAt+feature(b.Spell-duel.Amnesia)*hands.PrefixCount+feature(stage))
		}
	}
	return to
}
