package external_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
	"spellcast/internal/bot/tournament"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/testutil/wasmtest"
)

// playModule plays a duel between a module and the random bot. It returns why the module forfeited, and its log.
func playModule(t *testing.T, module []byte) (crash, log string) {
	t.Helper()
	m, err := match.New("", record.Header{Seed: 1, Limit: 30, Seats: []record.Seat{{Name: "Ann"}, {Name: "Bob"}}})
	if err != nil {
		t.Fatal(err)
	}
	var stderr bytes.Buffer
	spec := external.NewModuleSpec("Ann", wasmtest.File(t, module))
	player := spec.New(bot.Options{MoveTime: time.Minute, Stderr: &stderr})
	played, err := tournament.PlayMatch(t.Context(), m, [2]bot.Bot{player, bot.Random.New(bot.Options{Seed: 1})})
	if bad := player.Close(); err != nil || bad != (bot.BadAnswers{}) {
		t.Fatalf("%v and %+v, and the log has %q", err, bad, &stderr)
	}
	if played.Crashes[0] != nil {
		crash = played.Crashes[0].Error()
	}
	return crash, stderr.String()
}

func TestAModulePlaysAWholeDuel(t *testing.T) {
	if crash, log := playModule(t, wasmtest.WithLabel(wasmtest.Player(), "v2")); crash != "" || log != "" {
		t.Errorf("the module forfeited with %q, and the log has %q", crash, log)
	}
}

func TestAModuleThatTrapsForfeitsAndLeavesItsLog(t *testing.T) {
	crash, log := playModule(t, wasmtest.Trapper())
	if crash != "the module trapped" || !strings.HasPrefix(log, wasmtest.LastWords+"\n") ||
		!strings.Contains(log, "unreachable") {
		t.Errorf("the module forfeited with %q, and the log has %q", crash, log)
	}
}
