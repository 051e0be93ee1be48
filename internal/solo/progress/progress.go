// Package progress decides what a finished duel changes in the player's profile: his record, his rating, his stars and
// his achievements. docs/campaign.md says which duels count for what.
package progress

import (
	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/settings"
	"spellcast/internal/solo/achievement"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/solo/duelstats"
	"spellcast/internal/solo/profile"
)

// A Result is a duel that the player has finished. It is immutable.
type Result struct {
	Header  record.Header
	Attempt profile.Attempt
	Stats   *duelstats.Stats
	// Stop is nil outside the campaign.
	Stop *campaign.Stop
	// Opponent is the built-in bot that the player faced alone. Its Level is empty in any other duel.
	Opponent bot.Spec

	date profile.Date
	// prefs is a copy of the settings, which has the lessons that the player has passed.
	prefs settings.Settings
}

// NewResult returns the result of a finished duel for the player, who had that wizard.
func NewResult(
	r *record.Record, wizard duel.ID, attempt profile.Attempt, date profile.Date, prefs settings.Settings,
) *Result {
	// A person, a program or a crowd gives the zero Spec.
	opponent, _ := bot.ParseLevel(r.Header.LoneOpponent(wizard).Bot)
	return &Result{
		Header:   r.Header,
		Attempt:  attempt,
		Stats:    duelstats.Of(r, wizard),
		Stop:     campaign.Find(attempt.Stop),
		Opponent: opponent,
		date:     date,
		prefs:    prefs,
	}
}

// A Report says what a duel has changed.
type Report struct {
	*Result
	// IsRated is true if the duel has moved the rating from RatingBefore to RatingAfter.
	IsRated                   bool
	RatingBefore, RatingAfter int
	// Goals has the verdict on each goal of a campaign's duel. It is nil for a challenge, and outside the campaign.
	Goals []GoalReport
	// IsFirstWin is true if the duel is the player's first win at its stop, or the first in the stop's challenge.
	IsFirstWin bool
	// HasOpenedNextStop is true if the following stop was closed until this duel.
	HasOpenedNextStop bool
	NewAchievements   []*achievement.Achievement
}

// A GoalReport says how a goal fared in one duel.
type GoalReport struct {
	campaign.Goal
	campaign.Verdict
	// EarnsStar is true if this duel earns the goal's star, and HadStar if an earlier duel did.
	EarnsStar, HadStar bool
}

// Apply counts the duel in a profile, and reports what that has changed. It returns nil, and changes nothing, if the
// profile has counted the duel before. A duel that the player took up part of the way through counts for nothing.
func (r *Result) Apply(p *profile.Profile) *Report {
	if !p.MarkCounted(r.Header) {
		return nil
	}
	report := &Report{Result: r, RatingBefore: p.Rating.Value()}
	if r.Stats.Won && r.Attempt.UsedHints {
		p.MarkWonWithHints(r.Header)
	}
	if isTakenUp := r.Header.Inherited > 0 && !r.Attempt.IsChallenge; isTakenUp {
		return report
	}
	r.addSpells(p)
	if r.isAgainstLoneBot() {
		r.addToRecord(p)
		report.IsRated = r.rate(p)
	}
	report.RatingAfter = p.Rating.Value()
	if r.Stop != nil {
		r.addToCampaign(p, report)
	}
	player := achievement.Player{Profile: p, Settings: &r.prefs}
	report.NewAchievements = achievement.Due(player, r.statsForAchievements())
	for _, earned := range report.NewAchievements {
		p.Award(earned.ID, r.date)
	}
	return report
}

func (r *Result) isAgainstLoneBot() bool { return r.Opponent.Level != "" && !r.Attempt.IsChallenge }

// statsForAchievements returns the duel's figures, or nil if the duel can earn no achievement by itself.
func (r *Result) statsForAchievements() *duelstats.Stats {
	if r.Attempt.UsedHints || r.Stats.StartingHP != rulesets.Classic.StartingHP(duel.Wizard) {
		return nil
	}
	return r.Stats
}

// addSpells counts the spells that the player cast, apart from any in a challenge's opening.
func (r *Result) addSpells(p *profile.Profile) {
	for _, cast := range r.Stats.Find(duelstats.Cast) {
		if cast.Turn > r.Header.Inherited {
			p.AddCast(cast.Spell)
		}
	}
}

func (r *Result) addToRecord(p *profile.Profile) {
	tally := p.Opponents[r.Opponent.Level]
	switch {
	case r.Stats.Drawn:
		tally.Draws++
	case !r.Stats.Won:
		tally.Losses++
	case r.Attempt.UsedHints:
		tally.Wins++
		tally.HintedWins++
	default:
		tally.Wins++
	}
	p.SetRecord(r.Opponent.Level, tally)
}

// rate moves the rating if the duel is rated, and reports whether it is. A duel with hints is rated only if it is lost,
// because otherwise a hint would be a way out of any loss.
func (r *Result) rate(p *profile.Profile) bool {
	score := r.Stats.Score()
	if !r.isRatable() || r.Attempt.UsedHints && score > 0 {
		return false
	}
	rating := p.Rating.After(score, r.Opponent.Rating)
	p.Rating.Add(profile.RatedDuel{Date: r.date, Opponent: r.Opponent.Level, Score: score, Rating: rating})
	return true
}

// isRatable reports whether a whole duel against one bot can be rated. The bot must have a rating, and the duel must
// have no house rules but those of a campaign's stop.
func (r *Result) isRatable() bool {
	options := rulesets.NamedOrClassic(r.Header.Ruleset).Options()
	hasHouseRules := options != options.WithoutHouseRules()
	return r.Opponent.Rating > 0 && (r.Stop != nil || !hasHouseRules)
}

// addToCampaign records the duel at its stop. Only a win earns stars, and a win with hints earns only the first.
func (r *Result) addToCampaign(p *profile.Profile, report *Report) {
	win := profile.NotWon
	switch {
	case r.Stats.Won && r.Attempt.UsedHints:
		win = profile.WonWithHints
	case r.Stats.Won:
		win = profile.Won
	}

	stop := p.Campaign.Stops[r.Stop.ID()]
	best := &stop.Duel
	if r.Attempt.IsChallenge {
		best = &stop.Challenge
	} else {
		for _, goal := range r.Stop.Goals {
			outcome := GoalReport{Goal: goal, Verdict: goal.Judge(r.Stats), HadStar: stop.HasStar(goal.ID())}
			outcome.EarnsStar = outcome.IsMet && (win == profile.Won || goal.IsWin())
			if outcome.EarnsStar {
				stop.AddStar(goal.ID())
			}
			report.Goals = append(report.Goals, outcome)
		}
	}
	report.IsFirstWin = r.Stats.Won && *best == profile.NotWon
	*best = best.Best(win)

	progress, next := campaign.Progress{Campaign: &p.Campaign}, r.Stop.Next()
	wasNextClosed := next != nil && !progress.IsOpen(next)
	p.Campaign.SetStop(r.Stop.ID(), stop)
	report.HasOpenedNextStop = wasNextClosed && progress.IsOpen(next)
	p.Campaign.Current = r.Stop.ID()
}
