package spellbook

import (
	"iter"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
	"spellcast/themes"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

func TestEverySpellHasExactlyOneCategory(t *testing.T) {
	counts := map[duel.Spell]int{}
	for _, c := range categories {
		for _, spell := range c.spells {
			counts[spell]++
		}
	}
	for spell := range spells.Every.All {
		if counts[spell] != 1 {
			t.Errorf("%v is in %d categories", spell, counts[spell])
		}
	}
}

// everySpellOf yields each of some rule sets with each spell that the book lists for it.
func everySpellOf(t *testing.T, names ...duel.Rules) iter.Seq2[*rulesets.Ruleset, duel.Spell] {
	t.Helper()
	return func(yield func(*rulesets.Ruleset, duel.Spell) bool) {
		for _, name := range names {
			rules := referee.Rules(t, name)
			for spell := range rules.Options().Spells().All {
				if !yield(rules, spell) {
					return
				}
			}
		}
	}
}

// Loading a demo also checks the expectations of its script.
func TestInEveryDemoTheCasterMakesTheGesturesAndTheSpellWorks(t *testing.T) {
	for rules, spell := range everySpellOf(t, dueltest.RuleNames...) {
		d, err := loadDemo(newCatalogue(rules).base, spell)
		if err != nil {
			t.Errorf("%v: %v", rules, err)
			continue
		}
		var view duel.View
		for _, event := range slices.Concat(d.setUp, slices.Concat(d.sets[:d.castSet+1]...)) {
			if err := view.Apply(event); err != nil {
				t.Fatalf("%v: %v", spell, err)
			}
		}
		moves, made := view.Being(demoCaster).Moves, ""
		for _, move := range moves[len(moves)-d.castSet-1:] {
			made += move.Gestures.Left.String()
		}
		if !strings.EqualFold(made, rules.Options().Spells().Sequences(spell)[0]) {
			t.Errorf("%v is shown with the gestures %s", spell, made)
		}
		works := func(cast duel.Cast) bool {
			return cast.Caster == demoCaster && cast.Spell == spell && cast.Failure == ""
		}
		if !slices.ContainsFunc(view.Casts, works) || !strings.HasSuffix(d.note, ".") {
			t.Errorf("%v has the casts %+v and the note %q", spell, view.Casts, d.note)
		}
	}
}

// evenMeasurer gives every letter the same width.
type evenMeasurer struct{}

func (evenMeasurer) Width(text string, font scene.Font) float64 {
	return float64(len([]rune(text))) * font.Size / 2
}

// openAt returns a GUI that has built the spellbook with a spell selected. Its idle motion is off.
func openAt(spell duel.Spell, motion widget.Motion) (*widget.GUI, *Book) {
	return openBookAt(NewOutsideDuel("", func() {}), spell, motion)
}

// openInDuelAt is like openAt, for the first wizard of a duel.
func openInDuelAt(rules *rulesets.Ruleset, spell duel.Spell, motion widget.Motion) (*widget.GUI, *Book) {
	view := &duel.View{You: 1, Rules: rules.Name(), Beings: []duel.Being{{ID: 1}, {ID: 2}}}
	return openBookAt(New(view, &spells.Pair{}, func() {}), spell, motion)
}

func openBookAt(book *Book, spell duel.Spell, motion widget.Motion) (*widget.GUI, *Book) {
	gui := &widget.GUI{Measurer: evenMeasurer{}, Bounds: scene.Rect{W: 900, H: 480}, Motion: motion}
	gui.Now = time.Unix(1, 0)
	gui.SetTheme(themes.Default())
	gui.Invalidate()
	book.selected = slices.Index(book.listedSpells(), spell)
	book.firstVisible = book.selected
	gui.Build(book)
	return gui, book
}

// playOut builds a frame whenever the GUI asks for one, by a clock of its own. It returns how long that went on, up
// to a minute.
func playOut(gui *widget.GUI, book *Book) time.Duration {
	const frameTime = 50 * time.Millisecond
	var played time.Duration
	for ; played < time.Minute; played += frameTime {
		gui.Now = gui.Now.Add(frameTime)
		if !gui.IsRebuildDue() {
			break
		}
		gui.Build(book)
	}
	return played
}

func TestEveryDemoPlaysOnceToItsEnd(t *testing.T) {
	for rules, spell := range everySpellOf(t, "", "warlocks,maladroit,ban=haste") {
		gui, book := openInDuelAt(rules, spell, widget.Motion{Speed: 1})
		played := playOut(gui, book)
		player := book.page.player
		if played < time.Second || played > 15*time.Second || player.begunSets != len(player.demo.sets) {
			t.Errorf("%v played %d of %d sets, in %v", spell, player.begunSets, len(player.demo.sets), played)
		}
	}
}

func TestEnterPlaysTheDemoAgain(t *testing.T) {
	gui, book := openAt(duel.Missile, widget.Motion{Speed: 1})
	first := playOut(gui, book)
	gui.Handle(input.Event{Kind: input.Enter})
	gui.Invalidate()
	gui.Build(book)
	if second := playOut(gui, book); second != first {
		t.Errorf("it played for %v, and then for %v", first, second)
	}
}

func TestWithAnimationOffADemoIsAStillOfItsAction(t *testing.T) {
	for rules, spell := range everySpellOf(t, "", "warlocks,maladroit,ban=haste") {
		gui, book := openInDuelAt(rules, spell, widget.Motion{})
		if played := playOut(gui, book); played > 100*time.Millisecond {
			t.Errorf("%v asked for frames for %v", spell, played)
		}
		if !book.page.player.timeline.IsPlaying() {
			t.Errorf("%v shows only the end state", spell)
		}
	}
	gui, _ := openAt(duel.Shield, widget.Motion{})
	if !slices.ContainsFunc(gui.Marks, func(m scene.Mark) bool { return m.Text == "Blocked" }) {
		t.Error("the still of Shield shows no block")
	}
}

func TestATabListsOnlyItsCategoryAndTypingSearchesThemAll(t *testing.T) {
	gui, book := openAt(duel.Shield, widget.Motion{})
	gui.Find(widget.ID{Name: "category", N: categoryOf(duel.RaiseDead) + 1}).Click()
	want := []duel.Spell{duel.CureHeavyWounds, duel.CureLightWounds, duel.RaiseDead}
	if listed := book.listedSpells(); !slices.Equal(listed, want) {
		t.Errorf("the tab lists %v", listed)
	}
	for _, letter := range "fireb" {
		gui.Handle(input.Event{Kind: input.Char, Char: letter})
	}
	if listed := book.listedSpells(); !slices.Equal(listed, []duel.Spell{duel.Fireball}) {
		t.Errorf("the search lists %v", listed)
	}
}
