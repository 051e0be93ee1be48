package replay

import (
	"fmt"
	"strings"

	"spellcast/duel"
	"spellcast/internal/sys/safetext"
)

// WizardNamed returns the wizard with a name, in any letter case. Its error lists the duel's wizards.
func (d *Duel) WizardNamed(name string) (duel.ID, error) {
	found := duel.Nobody
	var names []string
	for i, seat := range d.Header.Seats {
		if seat.Name == name || found == duel.Nobody && safetext.SameName(seat.Name, name) {
			found = duel.ID(i + 1)
		}
		names = append(names, seat.Name)
	}
	if found == duel.Nobody {
		return found, fmt.Errorf("there is no wizard called %q; the duel has %s", name, strings.Join(names, ", "))
	}
	return found, nil
}

// LastView returns what a wizard knew at the end of the duel or, if it is unfinished, at the beginning of the set of
// gestures that is to be played next. It fails if the duel is another wizard's witnessed copy.
func (d *Duel) LastView(wizard duel.ID) (*duel.View, error) {
	if d.Header.Witnessed && wizard != d.Owner {
		return nil, fmt.Errorf("this copy of the duel does not hold what %s saw", d.Header.Seats[wizard-1].Name)
	}
	return d.viewAtEnd(wizard), nil
}

// viewAtEnd returns a viewer's view after the last of his frames.
func (d *Duel) viewAtEnd(viewer duel.ID) *duel.View {
	view := &duel.View{}
	for _, frame := range d.Frames(viewer) {
		applyFrame(view, frame)
	}
	return view
}
