package app

import (
	"fmt"

	"spellcast/duel"
	"spellcast/internal/solo/achievement"
	"spellcast/internal/solo/profile"
	"spellcast/internal/solo/progress"
	"spellcast/internal/solo/replay"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// A scorekeeper enters the player's duels in his profile, and tells him what they have earned.
type scorekeeper struct {
	*services
	campaign *campaignFlow
	// checkedLessons and checkedPuzzles are the numbers of passed lessons, and of solved puzzles plus daily dates, at
	// which the achievements were last checked.
	checkedLessons, checkedPuzzles int
}

// onSeated stores the attempt of a session that has begun with one, and otherwise looks for the attempt of a duel that
// is being continued.
func (k *scorekeeper) onSeated(s *session) {
	if s.attempt == (profile.Attempt{}) {
		s.attempt = k.profile.Attempts[s.conn.Info().TicketID]
	} else {
		k.saveAttempt(s)
	}
	k.campaign.attach(s)
}

// saveAttempt stores a session's attempt, so that it still holds if the duel is left and continued.
func (k *scorekeeper) saveAttempt(s *session) {
	ticketID, attempt := s.conn.Info().TicketID, s.attempt
	if ticketID != "" {
		k.profile.update(func(p *profile.Profile) { p.SetAttempt(ticketID, attempt) })
	}
}

// allowHint calls proceed once the duel is marked as played with hints. In the campaign, where the first hint costs
// stars, it asks the player first, and calls decline if he goes without.
func (k *scorekeeper) allowHint(s *session, proceed, decline func()) {
	markAndProceed := func() {
		s.attempt.UsedHints = true
		k.saveAttempt(s)
		proceed()
	}
	switch {
	case s.attempt.UsedHints:
		proceed()
	case s.campaign == nil:
		if s.board.IsSolo && len(s.board.View().Wizards()) == 2 && s.board.Overlay == nil {
			k.nav.showToast("A win with hints is marked, and is not rated.")
		}
		markAndProceed()
	default:
		k.confirmHint(s.attempt, markAndProceed, decline)
	}
}

func (k *scorekeeper) confirmHint(attempt profile.Attempt, proceed, decline func()) {
	text := "A win with hints still takes you up the tower, and earns the first star. " +
		"It is marked, is not rated, and earns no other star."
	if attempt.IsChallenge {
		text = "The challenge can still be won, but the win is marked."
	}
	closeThen := func(then func()) func() {
		return func() {
			k.nav.closeTop()
			then()
		}
	}
	k.nav.open(&screens.Notice{
		Title:  "Use hints in this duel?",
		Text:   text,
		Main:   widget.Button{Label: "Show the hint", Click: closeThen(proceed)},
		Other:  widget.Button{Label: "Go without", Click: closeThen(decline)},
		Escape: closeThen(decline),
	})
}

// countDuel enters a session's duel, which has just ended, in the profile. Among several windows on one desktop, only
// the first is taken to be the profile's owner.
func (k *scorekeeper) countDuel(s *session, recordText []byte) {
	you, attempt, info := s.board.View().You, s.attempt, s.conn.Info()
	s.attempt = profile.Attempt{} // A rematch is a new attempt.
	if you == duel.Nobody || info.Placement.WindowIndex > 0 {
		k.saveAttempt(s)
		return
	}
	k.count(recordText, you, attempt, info.TicketID, func(report *progress.Report) { k.announce(s, report) })
}

// countMissedDuel enters in the profile a club's duel that has ended while the player was not at its table.
func (k *scorekeeper) countMissedDuel(recordText []byte, you duel.ID, ticketID string) {
	announce := func(report *progress.Report) { k.toastAchievements(report.NewAchievements) }
	k.count(recordText, you, k.profile.Attempts[ticketID], ticketID, announce)
}

// count enters a finished duel in the profile, and calls announce unless the duel has been counted before.
func (k *scorekeeper) count(
	recordText []byte, you duel.ID, attempt profile.Attempt, ticketID string, announce func(*progress.Report),
) {
	date, prefs := profile.DateOf(k.nav.gui.Now), *k.prefs.Settings
	k.tasks.startRequired(func() callback {
		d, err := replay.Parse(recordText, you)
		if err != nil {
			return func() {} // The Review button reports this error.
		}
		result := progress.NewResult(d.Record, you, attempt, date, prefs)
		return func() {
			report := result.Apply(k.profile.Profile)
			k.profile.save(func(p *profile.Profile) {
				p.SetAttempt(ticketID, profile.Attempt{})
				result.Apply(p)
			})
			if report != nil {
				announce(report)
			}
		}
	})
}

// announce shows on a session's end screen what its duel has changed. If there is no end screen, as in a lesson, any
// achievements get a toast.
func (k *scorekeeper) announce(s *session, report *progress.Report) {
	if s.state == closed || s.board.Overlay != nil || !s.board.View().Over {
		k.toastAchievements(report.NewAchievements)
		return
	}
	if s.campaign != nil {
		showReport(s.campaign, report)
	}
	s.board.SetAwards(awardsOf(report))
}

// awardsOf returns the news of the rating, of a challenge and of any achievements.
func awardsOf(report *progress.Report) []board.Award {
	var awards []board.Award
	switch {
	case report.IsRated:
		awards = append(awards, board.Award{
			Title:  fmt.Sprintf("Your rating: %d (%+d)", report.RatingAfter, report.RatingAfter-report.RatingBefore),
			Detail: fmt.Sprintf("The %s is rated %d.", report.Opponent.Name, report.Opponent.Rating),
		})
	case report.Stats.Won && report.Attempt.IsChallenge:
		awards = append(awards, challengeAward(report))
	case report.Stats.Won && report.Attempt.UsedHints:
		awards = append(awards, board.Award{Title: "Won with hints", Detail: "The win is marked, and is not rated."})
	}
	for _, earned := range report.NewAchievements {
		awards = append(awards, achievementAward(earned))
	}
	return awards
}

func achievementAward(a *achievement.Achievement) board.Award {
	return board.Award{Title: "Achievement: " + a.Title, Detail: a.Description, Icon: a.Icon}
}

// checkAchievements awards any achievement that a lesson or a puzzle has earned since it was last called.
func (k *scorekeeper) checkAchievements() {
	puzzles := len(k.profile.Puzzles.Solved) + len(k.profile.Puzzles.Daily)
	if len(k.prefs.Lessons) == k.checkedLessons && puzzles == k.checkedPuzzles {
		return
	}
	k.checkedLessons = len(k.prefs.Lessons)
	k.checkedPuzzles = puzzles

	due := achievement.Due(achievement.Player{Profile: k.profile.Profile, Settings: k.prefs.Settings}, nil)
	if len(due) == 0 {
		return
	}
	date := profile.DateOf(k.nav.gui.Now)
	k.profile.update(func(p *profile.Profile) {
		for _, earned := range due {
			p.Award(earned.ID, date)
		}
	})
	k.toastAchievements(due)
}

func (k *scorekeeper) toastAchievements(earned []*achievement.Achievement) {
	for _, a := range earned {
		k.nav.showToast(fmt.Sprintf("Achievement: %s. %s", a.Title, a.Description))
	}
}
