package duelscript_test

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"spellcast/internal/game/duelscript"
)

// manyGoblins returns a duel in which eight wizards shield themselves, and each summons a goblin every third turn.
// Twice the turns make four times the attacks.
func manyGoblins(tb testing.TB, turns int) *duelscript.Script {
	tb.Helper()
	var text strings.Builder
	fmt.Fprintln(&text, "wizards A B C D E F G H\nlimit", turns)
	for turn := range turns {
		cell := []string{"PS", "PF", "PW"}[turn%3]
		fmt.Fprintln(&text, strings.Repeat(cell+" | ", 7)+cell)
	}
	script, err := duelscript.Read("goblins.duel", strings.NewReader(text.String()))
	if err != nil {
		tb.Fatal(err)
	}
	return script
}

// Listing every attack's legal victims would make twice the turns allocate over six times as much.
func TestAllocationGrowsOnlyWithTheAttacks(t *testing.T) {
	allocated := func(turns int) float64 {
		script := manyGoblins(t, turns)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if _, err := script.Play(0, nil); err != nil {
			t.Fatal(err)
		}
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc - before.TotalAlloc)
	}
	if growth := allocated(200) / allocated(100); growth > 5 {
		t.Errorf("four times the attacks allocate %.1f times as much", growth)
	}
}

func BenchmarkManyGoblins(b *testing.B) {
	for _, turns := range []int{100, 200, 400} {
		b.Run(fmt.Sprint(turns), func(b *testing.B) {
			script := manyGoblins(b, turns)
			for b.Loop() {
				if err := duelscript.Narrate(io.Discard, script, 0); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
