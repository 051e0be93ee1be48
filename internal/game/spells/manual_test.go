package spells_test

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

func TestTheManualsSpellTableAgreesWithTheCode(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	for s := duel.Shield; s <= spells.Last; s++ {
		hostile := ""
		if spells.IsReflectable(s) {
			hostile = "yes "
		}
		sequences := strings.Join(spells.Sequences(s), " or ")
		row := fmt.Sprintf(`\n\| %d \| %v \| %s \| [^|]+ \| %s\|`, uint8(s), s, sequences, hostile)
		if !regexp.MustCompile(row).Match(manual) {
			t.Errorf("no row matches %s", row)
		}
	}
}

func TestTheManualListsEverySpellThatWarlocksSpellsDifferently(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/warlocks.md")
	if err != nil {
		t.Fatal(err)
	}
	plain := spells.WarlocksSequences(spells.WarlocksOptions{})
	tables := map[string]map[duel.Spell][]string{
		"":          plain,
		"maladroit": spells.WarlocksSequences(spells.WarlocksOptions{Maladroit: true}),
		"parafdf":   spells.WarlocksSequences(spells.WarlocksOptions{ParaFDF: true}),
	}
	var want []string
	for option, table := range tables {
		for s := range duel.Spell(spells.Count) {
			before := plain[s]
			if option == "" {
				before = spells.Sequences(s)
			}
			if !slices.Equal(table[s], before) {
				gestures := cmp.Or(strings.Join(table[s], " or "), "none")
				row := fmt.Sprintf("| %s | %s | %s |", spells.ID(s), gestures, option)
				want = append(want, strings.ReplaceAll(row, "  ", " "))
			}
		}
	}
	got := regexp.MustCompile(`(?m)^\| [a-z-]+ \| [A-Za-z ]+ \|[a-z ]+\|$`).FindAllString(string(manual), -1)
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("the manual has\n%s\nbut should have\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}
