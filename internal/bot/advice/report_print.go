package advice

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/spells"
	"spellcast/internal/game/views"
	"spellcast/internal/sys/safetext"
)

// reportJSON is the JSON form of a Report.
type reportJSON struct {
	Threats  []threatJSON `json:"threats"`
	Forecast forecastJSON `json:"forecast"`
	Moves    []moveJSON   `json:"moves"`
}

type threatJSON struct {
	Wizard string     `json:"wizard"`
	Hand   duel.Hand  `json:"hand"`
	Spell  duel.Spell `json:"spell"`
	// Turns is how many more gestures the spell needs.
	Turns int `json:"turns"`
}

type forecastJSON struct {
	Worst  int  `json:"worst"`
	Lethal bool `json:"lethal"`
}

type moveJSON struct {
	Gestures string  `json:"gestures"`
	Share    float64 `json:"share"`
	Reason   string  `json:"reason"`
	// Orders is left out under rules that ask their questions one by one.
	Orders *duel.Orders `json:"orders,omitempty"`
}

// WriteJSON writes the report as one JSON object, on one line.
func (r Report) WriteJSON(w io.Writer) error {
	const sharePrecision = 1e6
	object := reportJSON{
		Threats:  []threatJSON{},
		Forecast: forecastJSON{Worst: r.Forecast.Worst, Lethal: r.Forecast.Lethal},
		Moves:    []moveJSON{},
	}
	for _, t := range r.Threats {
		name := r.View.Being(t.Wizard).Name
		threat := threatJSON{Wizard: name, Hand: t.Hand, Spell: t.Spell, Turns: len(t.Needs())}
		object.Threats = append(object.Threats, threat)
	}
	for _, s := range r.Suggestions {
		object.Moves = append(object.Moves, moveJSON{
			Gestures: letters(s.Gestures),
			Share:    math.Round(s.Share*sharePrecision) / sharePrecision,
			Reason:   s.Reason.Phrase().String(),
			Orders:   s.Orders,
		})
	}
	return json.NewEncoder(w).Encode(object)
}

// WriteText writes the report for a terminal.
func (r Report) WriteText(w io.Writer) error {
	viewer := r.View.Being(r.View.You)
	heading := fmt.Sprintf("%s. You are %s, with %s.",
		narrate.TurnName(r.View.Now()), viewer.Name, narrate.Count(viewer.HP, "hit point"))
	var text strings.Builder
	text.WriteString(safetext.Line(heading) + "\n")
	if r.View.Rules != "" {
		text.WriteString("Rules: " + narrate.RulesSummary(rulesets.Of(r.View).Options()) + ".\n")
	}
	for _, section := range [][]string{r.threatLines(), r.forecastLines(), r.moveLines()} {
		text.WriteString("\n" + safetext.Line(section[0]) + "\n")
		for _, line := range section[1:] {
			text.WriteString("  " + safetext.Line(line) + "\n")
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// threatLines returns a heading, and then a line for the viewer's sickness, for each enemy monster and bank, and for
// each enemy hand that has begun a spell.
func (r Report) threatLines() []string {
	lines := []string{"Threats"}
	narrator := narrate.Narrator{View: r.View}
	if notice := narrator.SicknessNotice(); notice != nil {
		lines = append(lines, notice.String())
	}
	for _, id := range spells.Enemies(spells.RosterOf(r.View), r.View.You) {
		if !id.IsWizard() {
			name := narrator.Name(id).Capitalised()
			lines = append(lines, fmt.Sprintf("%v hits for %d.", name, r.View.Being(id).Kind.MaxHP()))
			continue
		}
		if wizard := r.View.Being(id); wizard.HasBank {
			contents := narrate.BankContents(r.View, wizard)
			lines = append(lines, fmt.Sprintf("%v has banked %s.", narrator.Name(id), contents))
		}
		for hand := duel.Left; hand <= duel.Right; hand++ {
			if list := r.listThreats(id, hand); list != "" {
				lines = append(lines, fmt.Sprintf("%v %v hand: %s.", narrator.Possessive(id), hand, list))
			}
		}
	}
	if len(lines) == 1 {
		return append(lines, "No enemy has begun a spell.")
	}
	return lines
}

// listThreats lists the threats of one hand, as in "Fireball in 1, maybe Missile in 2".
func (r Report) listThreats(wizard duel.ID, hand duel.Hand) string {
	var items []string
	for _, t := range r.Threats {
		if t.Wizard != wizard || t.Hand != hand {
			continue
		}
		item := fmt.Sprintf("%s in %d", spells.Name(t.Spell), len(t.Needs()))
		if t.Uncertain {
			item = "maybe " + item
		}
		items = append(items, item)
	}
	return strings.Join(items, ", ")
}

// forecastLines returns a heading, and then the forecast.
func (r Report) forecastLines() []string {
	heading := "Forecast"
	if views.AwaitsGestures(r.View, r.View.You) {
		heading += " for " + letters(r.Plan.Gestures)
	}
	if holdsSpellsNow(r.View) {
		return []string{heading, "Nothing lands in a haste turn."}
	}
	lines := []string{heading, narrate.Forecast(r.Forecast, r.Plan.Plan, r.View.Being(r.View.You).HP).String()}
	for _, warning := range r.warnings() {
		lines = append(lines, warning.String())
	}
	return lines
}

// warnings returns those that the window gives about the plan's surrender, its lack of a cure, and its attacks.
func (r Report) warnings() []narrate.Phrase {
	you := r.View.You
	if !views.AwaitsGestures(r.View, you) {
		return nil
	}
	var subjects []duel.PlannedSubject
	for _, spell := range []duel.Spell{r.Plan.Plan.Spells.Left, r.Plan.Plan.Spells.Right} {
		planned := duel.PlannedSubject{Spell: spell, Subject: spells.UsualSubject(spells.RosterOf(r.View), you, spell)}
		if spell != duel.NoSpell && !slices.Contains(subjects, planned) {
			subjects = append(subjects, planned)
		}
	}
	narrator := narrate.Narrator{View: r.View}
	warnings := append([]narrate.Phrase{
		narrate.SurrenderWarning(rulesets.HandState(r.View, you).Next(), r.Plan.Gestures),
		narrator.CureWarning(r.Plan.Gestures, r.Plan.Orders),
	}, narrator.DefenceWarnings(subjects, r.Plan.Orders)...)
	return slices.DeleteFunc(warnings, func(warning narrate.Phrase) bool { return warning == nil })
}

// moveLines returns a heading, and then a line for each suggestion.
func (r Report) moveLines() []string {
	if len(r.Suggestions) == 0 {
		return []string{"Moves", "You make no gestures in this set."}
	}
	lines := []string{"Moves, with how often to play each so that nobody can predict you"}
	for _, s := range r.Suggestions {
		lines = append(lines, fmt.Sprintf("%s %3.0f%%  %v", letters(s.Gestures), 100*s.Share, s.Reason.Phrase()))
	}
	return lines
}

// letters returns the letters of the left hand's gesture and the right's, as a script writes them.
func letters(gestures duel.Gestures) string { return gestures.Left.String() + gestures.Right.String() }
