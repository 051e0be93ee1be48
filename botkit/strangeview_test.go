package botkit_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"spellcast/botkit"
	"spellcast/duel"
	"spellcast/internal/game/views"
)

// strangeNumbers holds values that are out of range for most fields, beside the IDs of some monsters.
var strangeNumbers = []int{-1, 8, 9, 44, 45, 100, 101, 102, 103, 255, math.MaxInt32, math.MaxInt, math.MinInt}

// damage changes one random value somewhere within a value.
func damage(rng *rand.Rand, value reflect.Value) {
	number := rng.IntN(4)
	if rng.IntN(2) == 0 {
		number = rng.IntN(45)
	} else if rng.IntN(3) == 0 {
		number = strangeNumbers[rng.IntN(len(strangeNumbers))]
	}
	switch value.Kind() {
	case reflect.Struct:
		damage(rng, value.Field(rng.IntN(value.NumField())))
	case reflect.Slice:
		damageSlice(rng, value)
	case reflect.Int:
		value.SetInt(int64(number))
	case reflect.Uint8:
		value.SetUint(uint64(uint8(number)))
	case reflect.Bool:
		value.SetBool(!value.Bool())
	case reflect.String:
		value.SetString([]string{"", "warlocks", "only=stab", "chess"}[rng.IntN(4)])
	default:
	}
}

// damageSlice shortens or lengthens a slice, or damages one of its elements, of which the last is the likeliest.
func damageSlice(rng *rand.Rand, slice reflect.Value) {
	n := slice.Len()
	switch roll := rng.IntN(10); {
	case n == 0 || roll == 0:
		slice.Set(reflect.Append(slice, reflect.Zero(slice.Type().Elem())))
		damage(rng, slice.Index(n))
	case roll == 1:
		slice.SetLen(n - 1)
	case roll < 5:
		damage(rng, slice.Index(n-1))
	default:
		damage(rng, slice.Index(rng.IntN(n)))
	}
}

// damagedCopy returns a copy of a view with a few random changes, most of them to its beings.
func damagedCopy(rng *rand.Rand, view *duel.View) *duel.View {
	view = views.Clone(view)
	for i := range view.Turns {
		view.Turns[i].Actors = append([]duel.ID(nil), view.Turns[i].Actors...)
	}
	for range 1 + rng.IntN(4) {
		switch roll := rng.IntN(4); {
		case roll == 0 || len(view.Beings) == 0:
			damage(rng, reflect.ValueOf(view).Elem())
		case roll == 1:
			b := &view.Beings[rng.IntN(len(view.Beings))]
			effect := duel.Effect{Spell: duel.Spell(rng.IntN(45)), From: view.Now().Turn - rng.IntN(2)}
			damage(rng, reflect.ValueOf(&effect).Elem())
			b.Effects = append(b.Effects, effect)
		default:
			damage(rng, reflect.ValueOf(&view.Beings).Elem())
		}
	}
	return view
}

func TestAStrangeViewGivesAnErrorOrAViewThatIsAccepted(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	accepted, refused := 0, 0
	for set := range realSets(t, 40) {
		plain := botkit.Moves{}
		for wizard, move := range set.moves {
			plain[wizard] = botkit.Move{Gestures: move.Gestures}
		}
		for i := range 10 {
			view := set.before
			if set.choosing != nil && i%4 == 0 {
				view = set.choosing
			}
			view = damagedCopy(rng, view)
			_, _ = botkit.Prospects(view, duel.ID(rng.IntN(3)))
			outcome, err := botkit.Simulate(view, 0, set.moves, plain, plain)
			if err != nil {
				refused++
				continue
			}
			accepted++
			if _, err := botkit.Prospects(outcome.View, 1); err != nil {
				t.Fatalf("seed %d: %v, after %s", set.seed, err, toJSON(t, view))
			}
		}
	}
	if accepted < 1000 || refused < 1000 {
		t.Errorf("%d views were accepted, and %d refused", accepted, refused)
	}
}
