package board

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/ui/internal/plan"
)

// A gestureNote says what would come of picking a gesture. The gesture selector shows one beside each gesture.
type gestureNote struct {
	kind gestureNoteKind
	text string
}

// A gestureNoteKind is the sort of thing that a gesture would do.
type gestureNoteKind uint8

const (
	// noteAdvances means that the gesture finishes no spell, though it may bring some nearer.
	noteAdvances gestureNoteKind = iota
	// noteAdvancesPin means that the gesture brings the hand's pinned spell nearer.
	noteAdvancesPin
	// noteCasts means that the gesture finishes a spell or stabs.
	noteCasts
	// noteSurrenders means that the gesture makes the second of two palms.
	noteSurrenders
	// noteRuledOut means that the hand would not make the gesture.
	noteRuledOut
)

// noteOnGesture says what would come of adding a hand's gesture to the plan as it stands.
func noteOnGesture(m *model, hand duel.Hand, gesture duel.Gesture) gestureNote {
	binding := m.plan.Binding()
	picked := m.plan.WithPick(hand, gesture)
	made, _ := binding.Apply(picked)
	if made.Of(hand) != picked.Of(hand) {
		return gestureNote{kind: noteRuledOut, text: whyRuledOut(binding, hand, picked.Of(hand), made.Of(hand))}
	}
	risk := m.plan.SurrenderRisk(picked)
	if risk == plan.Certain {
		return gestureNote{kind: noteSurrenders, text: "Both palms: surrender"}
	}

	after := rulesets.HandState(&m.view, m.view.You).WithoutSurrender().After(made)
	finished, prospects := after.Completed().Of(hand), after.Prospects(hand)
	if m.plan.MovesHandsTogether() {
		finished |= after.Completed().Of(hand.Other())
		prospects = mergeProspects(prospects, after.Prospects(hand.Other()))
	}
	table := rulesets.Of(&m.view).Spells()
	switch mayShowBothPalms := risk == plan.Possible && gesture == duel.Palm; {
	case mayShowBothPalms && finished != 0:
		return gestureNote{kind: noteSurrenders, text: "Risks surrender. " + describeFinished(table, finished.List())}
	case mayShowBothPalms:
		return gestureNote{kind: noteSurrenders, text: "Risks surrender"}
	case finished != 0:
		return gestureNote{kind: noteCasts, text: describeFinished(table, finished.List())}
	case made.Left == duel.Knife && made.Right == duel.Knife:
		return gestureNote{kind: noteAdvances, text: "Only the right hand stabs"}
	}
	for _, prospect := range prospects {
		if prospect.Spell == m.options.Pins.Of(hand) {
			return gestureNote{kind: noteAdvancesPin, text: "Pinned: " + describeProspects(prospect)}
		}
	}
	if gesture == duel.Clap && !m.plan.MovesHandsTogether() {
		return gestureNote{kind: noteAdvances, text: "Sets both hands. " + describeMostUrgent(prospects, false)}
	}
	return gestureNote{kind: noteAdvances, text: describeMostUrgent(prospects, true)}
}

// mergeProspects returns the prospects of two hands, with each spell once, by the hand that is nearer to finishing it.
func mergeProspects(first, second []hands.Prospect) []hands.Prospect {
	all := slices.Concat(first, second)
	slices.SortStableFunc(all, func(a, b hands.Prospect) int { return cmp.Compare(len(a.Needs()), len(b.Needs())) })
	var merged []hands.Prospect
	var listed spells.Set
	for _, prospect := range all {
		if !listed.Has(prospect.Spell) {
			merged = append(merged, prospect)
			listed |= spells.SetOf(prospect.Spell)
		}
	}
	return merged
}

// whyRuledOut says why a hand would make another gesture than the one that is picked for it.
func whyRuledOut(binding hands.Binding, hand duel.Hand, picked, made duel.Gesture) string {
	instead := strings.ToLower(narrate.GestureName(made))
	switch {
	case binding.Spell == duel.Fear && hands.IsBlockedByFear(picked):
		return "Fear forbids it"
	case binding.Spell == duel.Amnesia:
		return "Amnesia: this hand repeats " + instead
	case binding.Hand != hand:
		return "The other hand has the one knife"
	case made == duel.Unseen:
		return spells.Name(binding.Spell) + ": it is not yours to pick"
	default:
		return spells.Name(binding.Spell) + ": this hand makes " + instead
	}
}

// describeFinished names the two longest of the spells that a gesture finishes, and sorts them in doing so.
// Every palm finishes a Shield, so Shield is named only if there is nothing else.
func describeFinished(table *spells.Table, finished []duel.Spell) string {
	longestFirst := func(a, b duel.Spell) int { return cmp.Compare(table.Length(b), table.Length(a)) }
	slices.SortStableFunc(finished, longestFirst)
	if last := len(finished) - 1; last > 0 && finished[last] == duel.Shield {
		finished = finished[:last]
	}
	switch {
	case finished[0] == duel.Stab:
		return "Stab for 1"
	case len(finished) == 1:
		return spells.Name(finished[0])
	default:
		return spells.Name(finished[0]) + " or " + spells.Name(finished[1])
	}
}

// describeMostUrgent names the most urgent of the prospects, or returns the empty string if there are none.
// If mayNameTwo is true and the two most urgent need the same number of gestures, it names both.
func describeMostUrgent(prospects []hands.Prospect, mayNameTwo bool) string {
	urgent := hands.MostUrgent(prospects, 2)
	if len(urgent) == 0 {
		return ""
	}
	if mayNameTwo && len(urgent) == 2 && len(urgent[0].Needs()) == len(urgent[1].Needs()) {
		return describeProspects(urgent...)
	}
	return describeProspects(hands.MostUrgent(urgent, 1)...)
}

// describeProspects names prospects that all need the same number of gestures, as in "Amnesia or Fear in 2 more".
func describeProspects(prospects ...hands.Prospect) string {
	names := make([]string, len(prospects))
	for i, prospect := range prospects {
		names[i] = spells.Name(prospect.Spell)
	}
	return fmt.Sprintf("%s in %d more", strings.Join(names, " or "), len(prospects[0].Needs()))
}
