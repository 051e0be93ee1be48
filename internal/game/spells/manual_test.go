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
	for s := range spells.Classic.All {
		hostile := ""
		if spells.Classic.IsReflectable(s) {
			hostile = "yes "
		}
		sequences := strings.Join(spells.Classic.Sequences(s), " or ")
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
	plain := spells.Warlocks(spells.WarlocksOptions{})
	tables := map[string]*spells.Table{
		"":          plain,
		"maladroit": spells.Warlocks(spells.WarlocksOptions{Maladroit: true}),
		"parafdf":   spells.Warlocks(spells.WarlocksOptions{ParaFDF: true}),
	}
	var want []string
	for option, table := range tables {
		for s := range duel.Spell(spells.Count) {
			before := plain.Sequences(s)
			if option == "" {
				before = spells.Classic.Sequences(s)
			}
			if !slices.Equal(table.Sequences(s), before) {
				gestures := cmp.Or(strings.Join(table.Sequences(s), " or "), "none")
				row := fmt.Sprintf("| %s | %s | %s |", s, gestures, option)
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
