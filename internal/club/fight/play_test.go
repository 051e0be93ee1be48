package fight_test

import (
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/club/fight"
	"spellcast/internal/game/rules"
)

func TestAResultSaysHowLongABotTookOverItsAnswers(t *testing.T) {
	const thinkingTime = 5 * time.Millisecond
	ponder := bot.Func(func(_ *duel.View, q duel.Question) duel.Answer {
		time.Sleep(thinkingTime)
		return q.Usual
	})
	worker := fight.Worker{RemoteBot: func(string, int64) bot.Spec {
		return bot.Spec{New: func(bot.Options) bot.Bot { return ponder }}
	}}
	result, err := worker.Play(t.Context(), fight.Job{
		RulesVersion: rules.Version,
		TurnLimit:    3,
		Bots:         [2]fight.Entrant{{Name: "Ann", Level: "apprentice"}, {Name: "Bob", Remote: 1}},
	})
	if err != nil || result.MeanAnswerTimes[1] < thinkingTime {
		t.Errorf("the mean times are %v: %v", result.MeanAnswerTimes, err)
	}
}
