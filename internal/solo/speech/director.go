package speech

import (
	"math/rand/v2"
	"slices"

	"spellcast/duel"
	"spellcast/internal/game/spells"
)

const (
	// usualGap is the fewest turns from one line to the next, and urgentGap the fewest before an urgent line.
	usualGap, urgentGap = 3, 2
	// stalemateTurns is how many turns must pass with no wizard hurt to make a stalemate.
	stalemateTurns = 6
)

// A Line is something that a wizard says. The zero Line is silence.
type Line struct {
	Speaker duel.ID
	Text    string
}

// A Director chooses the lines of one duel, as one viewer hears them. The lines that answer events depend only on those
// events, so a director that is given a duel again from its start knows which lines have been used.
type Director struct {
	// botOf returns the id of the bot that plays a wizard, or "" for a person.
	botOf   func(duel.ID) string
	scripts map[string]script
	used    map[string]bool
	// gesturesHash is a hash of all the gestures so far. It seeds each choice, so that different duels sound different.
	gesturesHash uint64

	set setLog
	// lastLineTurn is the turn of the latest line, and lastHarmTurn the latest turn in which a wizard was hurt.
	lastLineTurn, lastHarmTurn int
}

// NewDirector returns a director for one duel. The function botOf returns the id of the bot that plays a wizard, or ""
// for a person.
func NewDirector(botOf func(wizard duel.ID) string) *Director {
	return &Director{botOf: botOf, scripts: map[string]script{}, used: map[string]bool{}}
}

// Greet returns the line that opens the duel. Consecutive values of variant give different lines.
func (d *Director) Greet(view *duel.View, variant int) Line {
	var choices []Line
	for _, wizard := range view.Wizards() {
		occasion := greeting
		if isViewersAlly(view, wizard.ID) {
			occasion = allyGreeting
		}
		choices = append(choices, d.unusedLines(cue{speaker: wizard.ID, moment: occasion})...)
	}
	if len(choices) == 0 {
		return Line{}
	}
	return choices[variant%len(choices)]
}

// Add takes the viewer's next event, with the view as it was before that event. At the end of a set of gestures it may
// return a line about that set.
func (d *Director) Add(event duel.Event, view *duel.View) Line {
	switch e := event.(type) {
	case duel.TurnBegan:
		d.set = newSetLog(view)
	case duel.Gestured:
		const multiplier = 1_000_003
		d.gesturesHash = d.gesturesHash*multiplier + uint64(e.Gestures.Left)<<8 + uint64(e.Gestures.Right)
	case duel.TurnEnded:
		return d.remarkOnSet(view)
	default:
		d.set.add(event, view)
	}
	return Line{}
}

// remarkOnSet returns a line for the weightiest cue of the set that has just been played, unless a line would come too
// soon after the previous one.
func (d *Director) remarkOnSet(view *duel.View) Line {
	turn := view.Now().Turn
	if d.set.hasHurtAWizard(view) {
		d.lastHarmTurn = turn
	}
	isStalemate := turn-d.lastHarmTurn >= stalemateTurns
	dice := d.dice()
	for _, c := range d.set.cues(view, isStalemate) {
		choices := d.unusedLines(c)
		if len(choices) == 0 || turn-d.lastLineTurn < c.minGap() || dice.Float64() >= c.chance() {
			continue
		}
		line := choices[dice.IntN(len(choices))]
		d.used[line.Text] = true
		d.lastLineTurn = turn
		if c.moment == stalemate {
			d.lastHarmTurn = turn
		}
		return line
	}
	return Line{}
}

// Parting returns what a wizard says of the result. It is empty while the duel goes on, for a wizard who has no lines,
// for the viewer's team-mate, and for a wizard who lost to somebody other than the viewer.
func (d *Director) Parting(view *duel.View, wizard duel.ID) string {
	c := cue{speaker: wizard}
	switch {
	case !view.Over || isViewersAlly(view, wizard):
		return ""
	case len(view.Winners) == 0:
		c.moment = draw
	case slices.Contains(view.Winners, wizard):
		c.moment = victory
	case view.You == duel.Nobody || slices.Contains(view.Winners, view.You):
		c.moment = defeat
	}
	choices := d.unusedLines(c)
	if len(choices) == 0 {
		return ""
	}
	return choices[d.dice().IntN(len(choices))].Text
}

// dice returns a source of random numbers that depends only on the gestures so far.
func (d *Director) dice() *rand.Rand { return rand.New(rand.NewPCG(d.gesturesHash, 0)) }

// unusedLines returns the lines for a cue that nobody has spoken in this duel.
func (d *Director) unusedLines(c cue) []Line {
	botID := d.botOf(c.speaker)
	if botID == "" {
		return nil
	}
	if _, isLoaded := d.scripts[botID]; !isLoaded {
		d.scripts[botID] = loadScript(botID)
	}
	texts := d.scripts[botID].moments[c.moment]
	if c.spell != duel.NoSpell {
		texts = d.scripts[botID].spells[c.spell]
	}
	var lines []Line
	for _, text := range texts {
		if !d.used[text] {
			lines = append(lines, Line{Speaker: c.speaker, Text: text})
		}
	}
	return lines
}

// isViewersAlly reports whether a wizard is the viewer's own, or is on the viewer's team.
func isViewersAlly(view *duel.View, wizard duel.ID) bool {
	return spells.AreAllies(spells.RosterOf(view), view.You, wizard)
}
