package sandbox_test

import (
	"fmt"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/wasmtest"
)

func TestMain(m *testing.M) { process.Main(m) }

// A moduleBot is a module in the sandbox, as a table would run it.
type moduleBot struct {
	bot.Bot
	stderr process.Log
	asked  int
}

// start returns the bot for the module in a file, with its arguments. The first question starts it.
func start(tb testing.TB, path, args string) *moduleBot {
	tb.Helper()
	spec, err := external.NewSpec("Ann", fmt.Sprintf("'%s' %s", path, args), "")
	if err != nil {
		tb.Fatal(err)
	}
	b := &moduleBot{}
	b.Bot = spec.New(bot.Options{MoveTime: time.Minute, Stderr: &b.stderr})
	tb.Cleanup(func() { b.Close() })
	return b
}

// startAssembled is like start, for a module that answers one question and then follows the instructions.
func startAssembled(tb testing.TB, instructions string) *moduleBot {
	tb.Helper()
	return start(tb, wasmtest.File(tb, wasmtest.Assemble(wasmtest.AnswerOnce()+instructions)), "")
}

// ask puts the next question to the module, and returns the error for which the module forfeits.
func (b *moduleBot) ask(tb testing.TB, limit time.Duration) error {
	var view duel.View
	_ = view.Apply(duel.Started{You: 1, Seats: []duel.Seat{{Name: "Ann"}, {Name: "Bob"}}})
	b.asked++
	q := duel.Question{ID: b.asked, Ask: duel.AskGestures{}, Seconds: limit.Seconds()}
	_, err := b.Answer(tb.Context(), &view, q)
	return err
}

// expectAnswer stops the test if the module forfeits at the next question.
func (b *moduleBot) expectAnswer(tb testing.TB) {
	tb.Helper()
	if err := b.ask(tb, time.Minute); err != nil {
		tb.Fatalf("%v, and the log has %q", err, &b.stderr)
	}
}

// expectGoodConduct closes the module, and fails the test if any of its answers was bad.
func (b *moduleBot) expectGoodConduct(tb testing.TB) {
	tb.Helper()
	if bad := b.Close(); bad != (bot.BadAnswers{}) {
		tb.Errorf("%+v, and the log has %q", bad, &b.stderr)
	}
}
