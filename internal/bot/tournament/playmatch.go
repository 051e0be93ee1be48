package tournament

import (
	"context"
	"slices"
	"time"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
)

// A PlayedMatch holds what [PlayMatch] has done.
type PlayedMatch struct {
	// Inputs holds every answer and forfeit that the match took, in order.
	Inputs []record.Input
	// Crashes holds, for each seat, the error for which its bot forfeited, if it did.
	Crashes [2]error
	// AnswerTimes holds, for each seat, how long its bot took over each question.
	AnswerTimes [2][]time.Duration
}

// PlayMatch plays a match between two bots to its end. A bot that fails, or whose answer is refused, forfeits.
// The only error is that the context has ended. The caller must close the bots.
func PlayMatch(ctx context.Context, m *match.Match, bots [2]bot.Bot) (PlayedMatch, error) {
	var played PlayedMatch
	var views [2]duel.View
	applied := 0
	for !m.Over() {
		for _, entry := range m.Entries()[applied:] {
			for seat := range views {
				if event := entry.SeenBy(duel.ID(seat + 1)); event != nil {
					_ = views[seat].Apply(event) // The referee's own events are always valid.
				}
			}
		}
		applied = len(m.Entries())

		q := m.OpenQuestions()[0]
		seat := q.Wizard - 1
		askedAt := time.Now()
		answer, err := bots[seat].Answer(ctx, &views[seat], q.Question)
		played.AnswerTimes[seat] = append(played.AnswerTimes[seat], time.Since(askedAt))
		if ctx.Err() != nil {
			return PlayedMatch{}, context.Cause(ctx)
		}
		input := record.Input{Kind: record.Answer, Wizard: q.Wizard, Question: q.ID, Answer: &answer}
		if err == nil {
			err = m.Play(input)
		}
		if err != nil {
			played.Crashes[seat] = err
			input = record.Input{Kind: record.Forfeit, Wizard: q.Wizard}
			_ = m.Play(input) // A wizard who has an open question can always forfeit.
		}
		played.Inputs = append(played.Inputs, input)
	}
	return played, nil
}

// A TailBuffer is a writer that keeps the last Size bytes written to it.
type TailBuffer struct {
	Size int
	tail []byte
}

func (b *TailBuffer) Write(data []byte) (int, error) {
	b.tail = append(b.tail, data[max(0, len(data)-b.Size):]...)
	b.tail = slices.Delete(b.tail, 0, max(0, len(b.tail)-b.Size))
	return len(data), nil
}

func (b *TailBuffer) String() string { return string(b.tail) }
