package worstcase

// This file lists what another wizard may cast in the coming set.

import (
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
)

// A caster is another wizard, with all that he may cast in the coming set.
type caster struct {
	wizard   *duel.Being
	matcher  *hands.Matcher
	isFriend bool
	// acts is false if the coming set is an extra turn in which he takes no part.
	acts bool
	// awaitsHasteTurn is true if he is hasted, and this turn's haste turn has yet to begin.
	awaitsHasteTurn bool
	choices         []choice
	// spells holds every spell that he may cast in the coming set, or in the haste turn that he awaits.
	spells spells.Set
	// isGuessed is true if the choices rest on something that the viewer does not know.
	isGuessed bool
}

// A choice is what a caster's hands may do in the coming set.
type choice struct {
	// pair holds the spells that they cast. A two-handed spell is listed under the left hand alone.
	pair spells.Pair
	// banked is the spell that Delayed Effect takes from them, or NoSpell.
	banked duel.Spell
	// histories holds each history that they may leave.
	histories []hands.History
	// next is nil until [caster.nextOffer] has worked it out.
	next *spells.Offer
}

// castersOf returns every living wizard but the viewer, whose orders may bind their hands.
func castersOf(view *duel.View, orders *duel.Orders) []*caster {
	var casters []*caster
	for i := range view.Wizards() {
		if wizard := &view.Beings[i]; wizard.ID != view.You && wizard.State == duel.Alive {
			casters = append(casters, newCaster(view, wizard, orders))
		}
	}
	return casters
}

func newCaster(view *duel.View, wizard *duel.Being, orders *duel.Orders) *caster {
	turn, freest := view.Now().Turn, rulesets.FreestHandState(view, wizard.ID)
	state := rulesets.OrderedHandState(view, wizard.ID, freest, orders)
	c := &caster{
		wizard:          wizard,
		matcher:         state.Matcher,
		isFriend:        spells.AreAllies(spells.RosterOf(view), wizard.ID, view.You),
		acts:            views.Acts(view, wizard.ID),
		awaitsHasteTurn: wizard.Under(duel.Haste, turn) && !views.HasHadHasteTurn(view),
		spells:          spells.SetOf(wizard.Bank),
		isGuessed:       wizard.HasBank || freest.Next() != rulesets.HandState(view, wizard.ID).Next(),
	}
	if c.acts {
		c.addChoices(state, wizard.Under(duel.DelayedEffect, turn))
	} else {
		c.add(spells.Pair{}, duel.NoSpell, state.History)
	}
	for i, option := range c.choices {
		c.spells |= spells.SetOf(option.pair.Left, option.pair.Right)
		if c.awaitsHasteTurn {
			next := c.nextOffer(&c.choices[i])
			c.spells |= next.Left | next.Right | next.Both
		}
	}
	return c
}

// addChoices adds whatever hands in a state may cast, and bank, with their next gestures.
func (c *caster) addChoices(state hands.State, canBank bool) {
	for _, made := range state.PossibleGestures() {
		history := state.History.After(made)
		pairs, isGuessed := possiblePairs(c.matcher, history, false)
		c.isGuessed = c.isGuessed || isGuessed
		for _, pair := range pairs {
			if spells.TakesBothHands(pair.Left, made) {
				pair.Right = duel.NoSpell
			}
			c.add(pair, duel.NoSpell, history)
			for hand := duel.Left; hand <= duel.Right && canBank; hand++ {
				if spell := pair.Of(hand); spell != duel.NoSpell && spell != duel.Stab {
					c.add(pair.With(hand, duel.NoSpell), spell, history)
				}
			}
		}
	}
}

// add adds a history to the choice that casts and banks some spells, and adds that choice if it is new.
func (c *caster) add(pair spells.Pair, banked duel.Spell, history hands.History) {
	i := slices.IndexFunc(c.choices, func(old choice) bool { return old.pair == pair && old.banked == banked })
	if i < 0 {
		i = len(c.choices)
		c.choices = append(c.choices, choice{pair: pair, banked: banked})
	}
	if option := &c.choices[i]; !slices.Contains(option.histories, history) {
		option.histories = append(option.histories, history)
	}
}

// nextOffer returns the spells that the caster may complete with one more set of gestures, after one of his choices.
func (c *caster) nextOffer(option *choice) spells.Offer {
	if option.next == nil {
		option.next = &spells.Offer{}
		for _, history := range option.histories {
			offer := c.matcher.MayHaveCompleted(history.After(hands.UnseenGestures), c.wizard.SpentLightning)
			option.next.Left |= offer.Left
			option.next.Right |= offer.Right
			option.next.Both |= offer.Both
		}
	}
	return *option.next
}

// mostCastsOf returns how many of some spells the caster can cast in the coming set.
func (c *caster) mostCastsOf(wanted spells.Set) int {
	most := 0
	for _, option := range c.choices {
		count := 0
		for _, spell := range [...]duel.Spell{option.pair.Left, option.pair.Right, c.wizard.Bank} {
			if wanted.Has(spell) && c.acts {
				count++
			}
		}
		most = max(most, count)
	}
	return most
}
