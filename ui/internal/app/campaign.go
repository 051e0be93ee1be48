package app

import (
	"context"
	"fmt"

	"spellcast/duel"
	"spellcast/internal/solo/campaign"
	"spellcast/internal/solo/lesson"
	"spellcast/internal/solo/profile"
	"spellcast/internal/solo/progress"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/overlay"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// campaignFlow shows the campaign's map, and starts its examples, duels and challenges.
type campaignFlow struct {
	*services
	activity  *activity
	connector *connector
}

func (c *campaignFlow) progress() campaign.Progress {
	return campaign.Progress{Campaign: &c.profile.Campaign}
}

// openMap shows the map with the stop selected at which the player has most to do.
func (c *campaignFlow) openMap() {
	stop := c.progress().NextStop()
	if stop == nil {
		stop = c.progress().FirstUnfinished()
	}
	if stop == nil {
		stop = campaign.Stops()[len(campaign.Stops())-1]
	}
	c.openMapAt(stop)
}

func (c *campaignFlow) openMapAt(stop *campaign.Stop) {
	c.activity.leave()
	c.nav.showPage(&screens.Campaign{
		Progress:   c.progress(),
		Prefs:      c.prefs.Settings,
		Selected:   stop,
		Duel:       c.startDuel,
		Challenge:  c.startChallenge,
		Unfinished: c.continueButton,
		SkipTo:     c.confirmSkipping,
		Learn:      func(stop *campaign.Stop, spells []campaign.NewSpell) { c.startExample(stop, spells, 0, false) },
		Back:       func() { c.nav.showPage(nil) },
	})
}

// continueButton returns the button that continues the latest unfinished duel or challenge at a stop. It is disabled if
// there is none.
func (c *campaignFlow) continueButton(stop *campaign.Stop) widget.Button {
	for _, d := range c.activity.unfinished.latest {
		attempt := c.profile.Attempts[d.TicketID()]
		if attempt.Stop != stop.ID() {
			continue
		}
		button := widget.Button{Label: "Continue", Click: func() { c.connector.resume(d) }}
		if attempt.IsChallenge {
			button.Label = "Continue challenge"
		} else if d.Turn() > 0 {
			button.Label = fmt.Sprint("Continue, turn ", d.Turn())
		}
		return button
	}
	return widget.Button{}
}

func (c *campaignFlow) confirmSkipping(stop *campaign.Stop) {
	skip := func() {
		c.nav.closeTop()
		c.profile.update(func(p *profile.Profile) { campaign.Progress{Campaign: &p.Campaign}.SkipTo(stop) })
	}
	c.nav.open(&screens.Notice{
		Title: "Skip ahead to the " + stop.Opponent.Name + "?",
		Text: "That opens this stop and every stop below it, with all their spells. " +
			"Their stars, examples and challenges will wait for you.",
		Main:   widget.Button{Label: "Skip ahead", Click: skip},
		Other:  widget.Button{Label: "Not yet", Click: c.nav.closeTop},
		Escape: c.nav.closeTop,
	})
}

// startExample plays the example of the spell at an index, and leads on to the rest and then to the stop's duel.
// With showAnswers, the coach points at every move, as it does once the player has failed.
func (c *campaignFlow) startExample(stop *campaign.Stop, spells []campaign.NewSpell, index int, showAnswers bool) {
	spell := spells[index].Spell
	var screen *overlay.Lesson
	actions := overlay.LessonActions{
		Retry:     func() { c.startExample(stop, spells, index, showAnswers || screen.HasFailed()) },
		Back:      func() { c.openMapAt(stop) },
		BackLabel: "The map",
		Figure:    c.profile.Figure,
		OnPassed:  func() { c.profile.update(func(p *profile.Profile) { p.Campaign.MarkExamplePassed(spell) }) },
	}
	if len(spells) > 1 {
		actions.Position = fmt.Sprintf("New spell %d of %d", index+1, len(spells))
		actions.NextLabel = "To the duel"
		actions.Next = func() { c.startDuel(stop) }
	}
	if index+1 < len(spells) {
		actions.NextLabel = "Next spell"
		actions.Next = func() { c.startExample(stop, spells, index+1, false) }
	}

	c.activity.leave()
	screen = overlay.NewLesson(lesson.Example(spell), actions, c.activity.commonBoardActions(), c.prefs.Settings)
	screen.ShowAnswers = showAnswers
	c.activity.overlay = screen
	c.activity.bookmark = exampleBookmark(stop, spells, index)
	screen.Tick(c.nav.gui.Now)
}

func (c *campaignFlow) startDuel(stop *campaign.Stop) {
	name := c.prefs.Name
	c.start(stop, profile.Attempt{Stop: stop.ID()}, func(context.Context) (backend.TableConn, error) {
		return c.backend.Play(name, stop.Terms())
	})
}

func (c *campaignFlow) startChallenge(stop *campaign.Stop) {
	name := c.prefs.Name
	attempt := profile.Attempt{Stop: stop.ID(), IsChallenge: true}
	c.start(stop, attempt, func(context.Context) (backend.TableConn, error) {
		opening, err := stop.ChallengeOpening()
		switch {
		case err != nil:
			return nil, err
		case opening == nil:
			return c.backend.Play(name, stop.ChallengeTerms())
		default:
			return c.backend.PlayOpening(name, stop.ChallengeTerms(), opening)
		}
	})
}

func (c *campaignFlow) start(stop *campaign.Stop, attempt profile.Attempt, connect connectFunc) {
	s := c.activity.startSession("", connect, func(err error) {
		c.openMapAt(stop)
		c.nav.notifyError(failedStartTitle, err)
	})
	s.attempt = attempt
	if c.profile.Figure == "" && stop.Opponent.Figure == c.nav.gui.Theme.Art().Figures[0].Name {
		c.nav.showToast("The " + stop.Opponent.Name + " has your usual figure, so you borrow another. " +
			"You can pick one of your own in your profile.")
	}
}

// attach tells a session's board what its duel is fought for, if that duel belongs to the campaign. A rematch then
// starts the same duel afresh, so that a challenge has its opening again.
func (c *campaignFlow) attach(s *session) {
	stop := campaign.Find(s.attempt.Stop)
	if stop == nil {
		return
	}
	s.stage = stop.Opponent.Stage
	s.campaign = &board.CampaignDuel{Tip: stop.Tip, OpenMap: func() { c.openMapAt(stop) }}
	if s.attempt.IsChallenge {
		s.restart = func() { c.startChallenge(stop) }
		s.campaign.Title = stop.Challenge.Title
		s.campaign.Description = stop.Challenge.Description
	} else {
		s.restart = func() { c.startDuel(stop) }
		s.campaign.Title = fmt.Sprintf("The %s, %d of %d", stop.Opponent.Name, stop.Index+1, len(campaign.Stops()))
		s.campaign.Description = "A star needs a win. The spellbook lists the spells that either of you can cast here."
		s.goalTracker = &goalTracker{stop: stop, shown: s.campaign}
		for _, goal := range stop.Goals {
			hasStar := c.progress().At(stop).HasStar(goal.ID())
			s.campaign.Goals = append(s.campaign.Goals, board.Goal{Text: goal.Text(), HasStar: hasStar})
		}
	}
	s.campaign.Onward = widget.Button{Label: "To the map", Click: s.campaign.OpenMap}
	if next := stop.Next(); next != nil && !s.attempt.IsChallenge {
		s.campaign.Onward = widget.Button{Label: "Next opponent", Click: func() { c.openMapAt(next) }}
	}
	s.board.SetCampaign(s.campaign)
}

// showReport adds to a campaign's duel what its result has changed.
func showReport(shown *board.CampaignDuel, report *progress.Report) {
	for i, goal := range report.Goals {
		shown.Goals[i].HasStar = goal.HadStar || goal.EarnsStar
		shown.Goals[i].IsMet = goal.EarnsStar
		shown.Goals[i].Detail = describeGoal(goal, report)
	}
	if !report.IsFirstWin || report.Attempt.IsChallenge {
		return
	}
	next := report.Stop.Next()
	if next == nil {
		shown.IsTowerWon = true
		return
	}
	if report.HasOpenedNextStop {
		for _, added := range next.NewSpells {
			shown.Unlocked = append(shown.Unlocked, board.UnlockedSpell{Spell: added.Spell, Summary: added.Summary})
		}
	}
}

// describeGoal says how a goal fared in a duel, and why it has a star or lacks one if that is not plain.
func describeGoal(goal progress.GoalReport, report *progress.Report) string {
	switch {
	case goal.EarnsStar && report.Attempt.UsedHints:
		return goal.Detail + ", with hints"
	case goal.EarnsStar:
		return goal.Detail
	case goal.HadStar:
		return "Earned in an earlier duel"
	case goal.IsMet && report.Stats.Won:
		return goal.Detail + ", but you had hints"
	case goal.IsMet:
		return goal.Detail + ", but a star needs a win"
	default:
		return goal.Detail
	}
}

// challengeAward returns the news of a challenge that has been won.
func challengeAward(report *progress.Report) board.Award {
	award := board.Award{Title: "Challenge won", Detail: report.Stop.Challenge.Title, Icon: duel.Stab}
	if report.Attempt.UsedHints {
		award.Title += ", with hints"
	}
	return award
}
