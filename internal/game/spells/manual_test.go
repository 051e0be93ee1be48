package spells_test

import (
	"fmt"
	"os"
	"regexp"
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
