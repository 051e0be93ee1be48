package pages

import (
	"errors"
	"fmt"
	"strings"

	"spellcast/internal/club/store"
)

// A report tells a bot's author, and nobody else, how the bot has behaved in a fight.
type report struct {
	// Faults holds a sentence for each thing that went wrong.
	Faults []string
	Stderr string
	// IsRemote is true for a bot behind the broker, whose Stderr holds only the club's remarks.
	IsRemote bool
}

// readReport returns the report on one of the bots of a fight that has ended.
func (s *Site) readReport(f store.Fight, b store.Bot) (report, error) {
	if f.State == store.SetAside {
		return report{Faults: []string{"No worker could play the fight. The club's log tells the organiser why."}}, nil
	}
	log, err := s.options.Store.FightLog(f.ID, b.ID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return report{}, err
	}
	var faults []string
	if log.Crash != "" {
		faults = append(faults, sentence("it forfeited: "+log.Crash))
	}
	if log.Illegal > 0 {
		faults = append(faults, "It gave "+countOf(log.Illegal, "answer")+" that the question did not allow.")
	}
	if log.Garbled > 0 {
		faults = append(faults, fmt.Sprintf("Its standard output had %s that did not answer the question, in the "+
			"protocol's form and with that question's id. Its log says what was wrong.", countOf(log.Garbled, "line")))
	}
	if log.Late > 0 {
		fault := fmt.Sprintf("It left %s without an answer for the whole %d ms.",
			countOf(log.Late, "question"), limits.MoveMilliseconds)
		if f.Kind == store.Trial {
			fault += fmt.Sprintf(" A trial allows %d.", limits.LateInTrial)
		}
		faults = append(faults, fault)
	}
	return report{Faults: faults, Stderr: strings.TrimRight(log.Stderr, "\n"), IsRemote: b.IsRemote()}, nil
}
