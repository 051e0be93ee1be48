package advice_test

import (
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/bot/advice"
	"spellcast/internal/game/duelscript"
)

// lastMoveOf plays a script's lines of gestures by the Warlocks rules. It returns Blue's move in the last line, and his
// view when he chose it.
func lastMoveOf(t *testing.T, lines string) (*duel.View, advice.Move) {
	t.Helper()
	text := "wizards Blue Red\nrules warlocks parafc maladroit\n" + strings.ReplaceAll(lines, ";", "\n")
	script, err := duelscript.Read("test", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	r, err := script.Record(0)
	if err != nil {
		t.Fatal(err)
	}
	view := &duel.View{}
	for _, entry := range r.Entries {
		if event := entry.SeenBy(blue); event != nil && len(view.Turns) < len(script.GestureLineNumbers()) {
			_ = view.Apply(event)
		}
	}
	var last duel.Answer
	for _, input := range r.Inputs {
		if input.Wizard == blue {
			last = *input.Answer
		}
	}
	return view, advice.MoveFromOrders(view, last.Gestures, last.Orders)
}

func TestOrdersAreSaidInWords(t *testing.T) {
	const (
		delayedEffect = "D- | --; W- | --; S- | --; S- | --; S- | --; P- | --;"
		permanency    = "S- | --; P- | --; F- | --; P- L@nobody | --; S- | --; D- L@nobody | --; W- | --;"
		haste         = "P- | --; W- | --; P- L@nobody | --; W- | --; W- | --; CC | --;"
	)
	for _, test := range []struct{ lines, want string }{
		{
			"P- | -P; S- | -S; D- | -F; D- L@Red.R Red.R@Red | -W",
			"Aims Charm Monster at whatever Red's right hand summons.",
		},
		{"P- | -P; S- | -S; D- | -F; D- L@Red.R Red.R@Red | --", "Whatever Red's right hand summons is sent at Red."},
		{"S- | --; D- L@Red.R | --", "Wastes Missile on nobody."},
		{"SS | --; FF | --; WW Blue.L@Red Blue.R@Red | --", "Your new goblins are sent at Red."},
		{"S- | S-; F- | F-; W- Blue.L@Red.L | --", "Your new goblin is sent at whatever Red's left hand summons."},
		{"S- | --; F- | --; W- | --; -- | --", "Your goblin hits Red for 1, unless Red casts a shield."},
		{"P- | S-; S- | F-; D- | W-; D- | --", "Red's goblin is sent at you."},
		{"F- | -F; F- | -S; F- | -S; -- Red.hand=R | --", "Forces Red's right hand to make Digit."},
		{"F- | -D; F- | -F; F- | -F; -- Red.hand=R | --", "If Red goes on to Paralysis, this breaks it off."},
		{
			"P- | --; S- | --; D- | --; F- | --; -- Red.hand=R Red.gesture=P | --",
			"Forces Red's right hand to make Palm. If Red shows the other palm, that is a surrender.",
		},
		{
			"-- | F-; -- | F-; SW | F-; DS | --",
			"Paralysis may hold either hand; suppose the left. Missile hits Red for 1",
		},
		{"-- | P-; -- | S-; -- | D-; S- | F-; D- | --", "Charm Person may change a gesture. Missile hits Red"},
		{delayedEffect + "S- | --; D- bank=L | --", "Banks Missile, aimed at Red."},
		{permanency + "W- | --; P- extend=L | --", "Makes Protection permanent."},
		{haste + "S- | .; S- | --; D- | .", "Missile hits Red for 1."},
	} {
		view, move := lastMoveOf(t, test.lines)
		if got := advice.Explain(view, move, advice.Move{}).Phrase().String(); !strings.Contains(got, test.want) {
			t.Errorf("%s:\n got %q\nwant %q in it", test.lines, got, test.want)
		}
	}
}

func TestMaladroitnessBreaksOnlyWhatTwoHandsCannotMake(t *testing.T) {
	view, move := lastMoveOf(t, "D- | F-; S- | S-; F- | --")
	if got := advice.Explain(view, move, advice.Move{}).Phrase().String(); strings.Contains(got, "Fireball") {
		t.Errorf("Red can go on to Fireball with both hands, but the reason is %q", got)
	}
}

func TestAMoveIsJudgedByTheHandThatItNames(t *testing.T) {
	// Red's right hand is one gesture from a giant, and only Blue's Paralysis can stop it.
	const opening = "-- | -W; -- | -F; F- | -P; F- | -S; F- | -F; "
	costs := map[string]float64{}
	for _, hand := range []string{"L", "R"} {
		view, move := lastMoveOf(t, opening+"FS Red.hand="+hand+" | --")
		_, mistake, err := advice.JudgeMove(t.Context(), view, 5000, move)
		if err != nil {
			t.Fatal(err)
		}
		if mistake != nil {
			costs[hand] = mistake.Cost
		}
	}
	if costs["L"] <= costs["R"] {
		t.Errorf("the costs of naming each hand are %v", costs)
	}
}
