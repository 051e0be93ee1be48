package online

// This file holds the dialog in which the player chooses the terms of a challenge or of quick pairing.

import (
	"cmp"
	"slices"

	"spellcast/internal/game/rulesets"
	"spellcast/internal/net/clubwire"
	"spellcast/internal/settings"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

const (
	defaultTurnSeconds = 60
	defaultDaysPerTurn = 3
)

// clockSeconds are the clocks that a live duel is offered with, and clockLabels their labels.
var (
	clockSeconds = []int{15, 30, defaultTurnSeconds, 120, clubwire.MaxTurnSeconds}
	clockLabels  = []string{"15 s", "30 s", "1 min", "2 min", "5 min"}
)

// A termsForm asks for the terms of a duel.
type termsForm struct {
	*form
	// intro says what is done with the terms.
	intro string
	// hasGuest is true if either player is known to be a guest.
	hasGuest bool

	rules *screens.RulesChoice
	// wantsRated is what the player has chosen, which holds only if nothing rules it out.
	wantsRated, isSlow       bool
	turnSeconds, daysPerTurn int
}

// openChallenge asks for the terms of a challenge to a person, or to anybody if he has no name.
func (h *Hall) openChallenge(to clubwire.Person) {
	title, intro := "New challenge", "Anybody at the club can accept it."
	if to.Name != "" {
		title, intro = "Direct challenge", "Only "+to.Name+" can accept it."
	}
	t := h.newTermsForm(title, intro, "Offer", func(terms clubwire.Terms) clubwire.Message {
		return clubwire.Offer{Terms: terms, To: to.Name}
	})
	t.hasGuest = t.hasGuest || to.Guest
	h.club.Open(t.form)
}

func (h *Hall) openPairing() {
	const intro = "You are paired with somebody who asks for the same terms."
	t := h.newTermsForm("Quick pairing", intro, "Start looking", func(terms clubwire.Terms) clubwire.Message {
		return clubwire.Seek{Terms: terms}
	})
	h.club.Open(t.form)
}

// newTermsForm returns a form that begins with the player's latest terms, and sends the request that newRequest makes.
func (h *Hall) newTermsForm(
	title, intro, mainLabel string, newRequest func(clubwire.Terms) clubwire.Message,
) *termsForm {
	c := h.club
	t := &termsForm{
		form:        c.newForm(title, "Cancel"),
		intro:       intro,
		hasGuest:    c.Account.You.Guest,
		wantsRated:  h.terms.Rated,
		isSlow:      h.terms.IsSlow(),
		turnSeconds: cmp.Or(h.terms.TurnSeconds, defaultTurnSeconds),
		daysPerTurn: cmp.Or(h.terms.DaysPerTurn, defaultDaysPerTurn),
	}
	var rulesDialog widget.Screen
	openRules := func(dialog widget.Screen) {
		rulesDialog = dialog
		c.Open(dialog)
	}
	closeRules := func() { c.Close(rulesDialog) }
	// These settings are not the player's, so that the rules of his own tables stay as they are.
	t.rules = screens.NewRulesChoice(&settings.Settings{Rules: h.terms.Rules}, openRules, closeRules)
	t.body = t.buildBody
	t.main = widget.Button{Label: mainLabel, Click: func() {
		h.terms = t.terms()
		h.terms.Rated = t.wantsRated
		submit(t.form, newRequest(t.terms()), func(clubwire.Done) {
			t.close()
			h.showTab(challengesTab)
		})
	}}
	return t
}

func (t *termsForm) terms() clubwire.Terms {
	terms := clubwire.Terms{Rules: t.rules.Name(), Rated: t.wantsRated && t.obstacleToRating() == ""}
	if t.isSlow {
		terms.DaysPerTurn = t.daysPerTurn
	} else {
		terms.TurnSeconds = t.turnSeconds
	}
	return terms
}

// obstacleToRating says why the duel cannot be rated, or returns "" if it can.
func (t *termsForm) obstacleToRating() string {
	switch options := rulesets.NamedOrClassic(t.rules.Name()).Options(); {
	case t.hasGuest:
		return "A duel with a guest cannot be rated."
	case options != options.WithoutHouseRules():
		return "A duel with house rules cannot be rated."
	default:
		return ""
	}
}

func (t *termsForm) buildBody(gui *widget.GUI, body *scene.Rect) {
	drawText(gui, body, t.intro)
	t.rules.BuildRows(gui, body)
	t.buildStakes(gui, body)
	body.CutTop(2 * gap)
	screens.DrawSwitch(gui, cutControl(gui, body), "pace", "Live", "Slow", t.isSlow, func(on bool) { t.isSlow = on })
	if t.isSlow {
		setDays := func(days int) { t.daysPerTurn = days }
		r := cutControl(gui, body)
		screens.DrawNumberChoices(gui, r, "days", 1, clubwire.MaxDaysPerTurn, t.daysPerTurn, setDays)
		screens.DrawNote(gui, body, "Days for each turn. You need not be here together.")
	} else {
		setClock := func(i int) { t.turnSeconds = clockSeconds[i] }
		chosen := slices.Index(clockSeconds, t.turnSeconds)
		widget.DrawChoices(gui, cutControl(gui, body), "clock", clockLabels, chosen, setClock)
		screens.DrawNote(gui, body, "Time for each turn. You play in one sitting.")
	}
}

// buildStakes builds the choice between an unrated and a rated duel, and a note on what that means.
func (t *termsForm) buildStakes(gui *widget.GUI, body *scene.Rect) {
	obstacle, isRated, r := t.obstacleToRating(), t.terms().Rated, cutControl(gui, body)
	unrated := widget.Button{Label: "Unrated", Chosen: !isRated, Click: func() { t.wantsRated = false }}
	rated := widget.Button{Label: "Rated", Chosen: isRated}
	rated.Click = actionIf(obstacle == "", func() { t.wantsRated = true })
	widget.DrawButton(gui, r.Column(0, 2, gap), unrated)
	widget.DrawButton(gui, r.Column(1, 2, gap), rated)
	note := "Nobody's rating changes."
	if isRated {
		note = "No hints, no house rules and no guests."
	}
	screens.DrawNote(gui, body, cmp.Or(obstacle, note))
}
