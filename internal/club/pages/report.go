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
		faults = append(faults, fmt.Sprintf("It wrote %s to its standard output that the club could not read as JSON "+
			"in the protocol's form. Anything else belongs on standard error.", countOf(log.Garbled, "line")))
	}
	if log.Late > 0 {
		faults = append(faults, fmt.Sprintf("It was late with %s. The limit is %d ms, and a trial allows %d late ones.",
			countOf(log.Late, "answer"), limits.MoveMilliseconds, limits.LateInTrial))
	}
	return report{Faults: faults, Stderr: strings.TrimRight(log.Stderr, "\n")}, nil
}
