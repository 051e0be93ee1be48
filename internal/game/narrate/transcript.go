package narrate

import (
	"fmt"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/rulesets"
)

// indent sets a turn's sentences off from its heading.
const indent = "  "

// A Transcript is a duel as lines of text for a terminal. Each set of gestures has a heading that shows the gestures,
// and beneath it a sentence for each thing that happened. The zero Transcript is ready for the duel's first event.
type Transcript struct {
	view  duel.View
	lines []string
	// headingIndex is the index in lines of the latest heading.
	headingIndex int
	// headingHasGestures is true once that heading shows some wizard's gestures.
	headingHasGestures bool
}

// Lines returns the transcript so far.
func (t *Transcript) Lines() []string { return t.lines }

// Add appends the duel's next event. It returns an error, and appends nothing, if the event makes no sense after
// those before it.
func (t *Transcript) Add(event duel.Event) error {
	sentence := Narrator{View: &t.view, Label: t.longName}.Describe(event)
	if err := t.view.Apply(event); err != nil {
		return err
	}
	switch e := event.(type) {
	case duel.Started:
		t.addRules()
	case duel.TurnBegan:
		t.addHeading(e)
	case duel.Gestured:
		t.addGesturesToHeading(e)
	}
	if sentence != nil {
		t.lines = append(t.lines, indent+sentence.String())
	}
	if _, ok := event.(duel.TurnEnded); ok && t.hasReckoning() {
		t.lines = append(t.lines, indent+t.hitPointsLine())
	}
	return nil
}

// hasReckoning reports whether hit points can change in the current set of gestures.
func (t *Transcript) hasReckoning() bool {
	return !rulesets.Of(&t.view).HoldsSpellsIn(t.view.Now().Phase)
}

// addRules says what the rules are, unless they are the plain classic rules.
func (t *Transcript) addRules() {
	if t.view.Rules == "" {
		return
	}
	options := rulesets.Of(&t.view).Options()
	t.lines = append(t.lines, "Rules: "+RulesSummary(options))
	if bans := UnnamedBans(options); bans != nil {
		t.lines = append(t.lines, indent+bans.String())
	}
}

func (t *Transcript) addHeading(e duel.TurnBegan) {
	t.headingIndex = len(t.lines)
	t.headingHasGestures = false
	t.lines = append(t.lines, TurnName(e))
}

// addGesturesToHeading extends the latest heading, which grows into "Turn 1: Ann S-, Bob --".
func (t *Transcript) addGesturesToHeading(e duel.Gestured) {
	separator := ":"
	if t.headingHasGestures {
		separator = ","
	}
	gestures := e.Gestures.Left.String() + e.Gestures.Right.String()
	t.lines[t.headingIndex] += fmt.Sprintf("%s %s %s", separator, t.shortName(e.Wizard), gestures)
	t.headingHasGestures = true
}

// shortName returns a wizard's name, or a monster's ID such as "m1".
func (t *Transcript) shortName(id duel.ID) string {
	if id.IsWizard() {
		return t.view.Being(id).Name
	}
	return id.String()
}

// longName returns a wizard's name, or a monster's kind and ID such as "Goblin m1".
func (t *Transcript) longName(id duel.ID) string {
	if id.IsWizard() {
		return t.shortName(id)
	}
	kind := Text(KindName(t.view.Being(id).Kind)).Capitalised()
	return fmt.Sprintf("%v %v", kind, id)
}

// hitPointsLine lists the hit points of every living being.
func (t *Transcript) hitPointsLine() string {
	var living []string
	for _, being := range t.view.Beings {
		if being.State == duel.Alive {
			living = append(living, fmt.Sprintf("%s %d", t.shortName(being.ID), being.HP))
		}
	}
	if len(living) == 0 {
		return "Hit points: nobody is left"
	}
	return "Hit points: " + strings.Join(living, ", ")
}
