package spellbook

import (
	"slices"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/widget"
)

func TestEverySpellIsFoundByItsNameAndByEachOfItsSequences(t *testing.T) {
	for rules, spell := range everySpellOf(t, dueltest.RuleNames...) {
		for _, query := range append(rules.Options().Spells().Sequences(spell), spells.Name(spell)) {
			if !slices.Contains(newCatalogue(rules).find(query, byFinalGestures), spell) {
				t.Errorf("%v: %q does not find %v", rules, query, spell)
			}
		}
	}
}

func TestTagsSayHowASpellDiffersFromTheClassicOne(t *testing.T) {
	for rules, spell := range everySpellOf(t, "", "hp=30") {
		if tag, ok := newCatalogue(rules).tagOf(spell); ok {
			t.Errorf("%v: %v has the tag %+v", rules, spell, tag)
		}
	}
	c := newCatalogue(referee.Rules(t, "warlocks,maladroit,ban=haste"))
	for spell, want := range map[duel.Spell]tag{
		duel.AntiSpell:     {"differs", "Classic: The gestures are SPF."},
		duel.Protection:    {"differs", "Classic: A shield in this turn and the next three."},
		duel.Maladroitness: {"new", "The classic rules have no such spell."},
		duel.Haste:         {"banned", "A house rule bans this spell. Its gestures do not cast it."},
	} {
		if got, _ := c.tagOf(spell); got != want {
			t.Errorf("%v has the tag %+v", spell, got)
		}
	}
}

func TestABannedSpellIsListedLastAndCannotBePinned(t *testing.T) {
	gui, book := openInDuelAt(referee.Rules(t, "ban=amnesia"), duel.Amnesia, widget.Motion{})
	gui.Handle(input.Event{Kind: input.Left})
	if last := len(book.listedSpells()) - 1; book.selected != last || *book.pins != (spells.Pair{}) {
		t.Errorf("it is spell %d of %d, and the pins are %v", book.selected, last, *book.pins)
	}
}

func TestOutsideADuelTheReaderPicksTheRules(t *testing.T) {
	gui, book := openAt(duel.Paralysis, widget.Motion{})
	for _, step := range []struct {
		button widget.ID
		want   duel.Rules
	}{
		{widget.ID{Name: "rules", N: 1}, "warlocks,parafc,maladroit"},
		{widget.ID{Name: "ParaFDF"}, "warlocks,parafc,maladroit,parafdf"},
		{widget.ID{Name: "Maladroit"}, "warlocks,parafc,parafdf"},
		{widget.ID{Name: "rules"}, ""},
	} {
		gui.Find(step.button).Click()
		gui.Invalidate()
		gui.Build(book)
		wantSequences := referee.Rules(t, step.want).Matcher().Sequences(duel.Paralysis)
		if book.catalogue.rules.Name() != step.want || !slices.Equal(book.page.sequences[0], wantSequences[0]) {
			t.Errorf("after %v the book shows %v under %v", step.button, book.page.sequences, book.catalogue.rules)
		}
	}
}
