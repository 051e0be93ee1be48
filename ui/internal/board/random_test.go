package board_test

import (
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/settings"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
	"spellcast/themes"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/fonts"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

func TestEveryLatestGestureOfRandomDuelsIsExplained(t *testing.T) {
	library, err := fonts.New("")
	if err != nil {
		t.Fatal(err)
	}
	gui := &widget.GUI{Measurer: library, Bounds: scene.Rect{W: 1280, H: 800}, Now: time.Unix(1, 0)}
	gui.SetTheme(themes.Default())
	for seed := range uint64(4 * len(dueltest.RuleNames)) {
		b := board.New(board.Actions{}, &settings.Settings{Animation: settings.Off})
		for _, event := range referee.RandomEvents(t, seed, 15)[duel.Nobody] {
			b.ShowEvents([]duel.Event{event}, false, gui.Now)
			if _, beginsSet := event.(duel.TurnBegan); !beginsSet && !b.View().Over {
				continue
			}
			gui.Handle(input.Event{Kind: input.Move})
			gui.Invalidate()
			gui.Build(b)
			moves, marks := b.View().Being(b.Layout().Lanes[0].Wizard).Moves, len(gui.Marks)
			hasJustMoved := len(moves) > 0 && moves[len(moves)-1].Set == len(b.View().Turns)-2
			if lane := b.Layout().Lanes[0]; hasJustMoved && !lane.Collapsed && !b.View().Over {
				gui.Handle(input.Event{Kind: input.Move, At: lane.Tile(duel.Left, 1).Centre()})
				gui.Build(b)
				if len(gui.Marks) <= marks {
					t.Fatalf("seed %d: nothing explains the gesture before %+v", seed, event)
				}
			}
		}
	}
}
