// Command lookahead is a Spellcast bot that looks one move ahead. It simulates each pair of gestures against its
// foe's likeliest pair, and plays the pair that leads to the best position. docs/bots.md describes its lines of JSON.
//
//	GOOS=wasip1 GOARCH=wasm go build -o lookahead.wasm ./examples/lookahead
package main

import (
	"encoding/json"
	"math"
	"os"

	"spellcast/botkit"
	"spellcast/duel"
)

// worth holds the value of the spells that the bot aims for, in hit points.
var worth = map[duel.Spell]float64{
	duel.SummonGoblin: 3, duel.SummonOgre: 6, duel.SummonTroll: 9, duel.SummonGiant: 12,
	duel.Missile: 1, duel.CauseLightWounds: 2, duel.CauseHeavyWounds: 3, duel.LightningBolt: 5, duel.Fireball: 5,
}

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var message struct {
			Question struct {
				ID    int
				Ask   struct{ Type string }
				Usual duel.Answer
			}
			View duel.View
		}
		if in.Decode(&message) != nil {
			return
		}
		answer := message.Question.Usual
		if message.Question.Ask.Type == "gestures" {
			answer.Gestures = bestGestures(&message.View)
		}
		_ = out.Encode(map[string]any{"id": message.Question.ID, "answer": answer})
	}
}

// bestGestures tries every pair of gestures, supposing that each other wizard goes on with his best spells.
func bestGestures(view *duel.View) (best duel.Gestures) {
	moves := botkit.Moves{}
	for _, wizard := range view.Wizards() {
		next, _ := bestProspects(view, wizard.ID)
		if next.Left == duel.Palm && next.Right == duel.Palm { // He will not surrender.
			next.Right = duel.Nothing
		}
		moves[wizard.ID] = botkit.Move{Gestures: next}
	}
	bestScore := math.Inf(-1)
	for left := duel.Fingers; left <= duel.Knife; left++ {
		for right := duel.Fingers; right <= duel.Knife; right++ {
			moves[view.You] = botkit.Move{Gestures: duel.Gestures{Left: left, Right: right}}
			outcome, err := botkit.Simulate(view, 0, moves)
			// A mind spell could turn the other hand into a palm too, and two palms surrender.
			if err != nil || len(view.Being(view.You).Effects) > 0 && (left == duel.Palm || right == duel.Palm) {
				continue
			}
			if value := score(outcome.View); value > bestScore {
				best, bestScore = moves[view.You].Gestures, value
			}
		}
	}
	return best
}

// bestProspects returns the next gesture and the value of each hand's best spell. A spell is worth less from afar.
func bestProspects(view *duel.View, wizard duel.ID) (next duel.Gestures, values duel.Pair[float64]) {
	prospects, _ := botkit.Prospects(view, wizard)
	for _, p := range prospects {
		if value := worth[p.Spell] * math.Pow(0.4, float64(len(p.Needs))); value > values.Of(p.Hand) {
			next, values = next.With(p.Hand, p.Next), values.With(p.Hand, value)
		}
	}
	return next, values
}

// score returns how far the bot and its monsters are ahead of all the other living beings.
func score(view *duel.View) (total float64) {
	for _, b := range view.Beings {
		value := 3 * float64(b.Kind.MaxHP())
		if b.Kind == duel.Wizard {
			_, values := bestProspects(view, b.ID)
			value = 100 + float64(b.HP) + values.Left + values.Right
		}
		if b.ID != view.You && b.Master != view.You {
			value = -value
		}
		if b.State == duel.Alive {
			total += value
		}
	}
	return total
}
