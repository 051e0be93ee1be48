package duelscript

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"spellcast/duel"
	"spellcast/internal/sys/safetext"
)

// reservedName matches the names that a wizard cannot have in a script: the notation's own words, the names of
// monsters, and anything that contains the notation's punctuation.
var reservedName = regexp.MustCompile(`(?i)` +
	`^(wizards|teams|limit|expect|winner|nobody|none|draw|release|bank|extend|element|forfeit|roll|l|r|m[0-9]+)$` +
	`|[.=@|+,]`)

// The values of "winner=" that name no wizard.
const (
	winnerNone = "none"
	winnerDraw = "draw"
)

// A nameTable holds a script's wizards in seat order, and converts between beings' IDs and their names in the script.
type nameTable []duel.Seat

// hasWizard reports whether a wizard has that name, ignoring letter case.
func (t nameTable) hasWizard(name string) bool {
	_, err := t.parseWizard(name)
	return err == nil
}

// parseWizard returns the ID of the wizard with that name, ignoring letter case.
func (t nameTable) parseWizard(name string) (duel.ID, error) {
	i := slices.IndexFunc(t, func(seat duel.Seat) bool { return safetext.SameName(seat.Name, name) })
	if i < 0 {
		return duel.Nobody, fmt.Errorf("there is no wizard named %.40q", name)
	}
	return duel.ID(i + 1), nil
}

// parseTeam parses wizards' names joined by "+", and returns their IDs in seat order.
func (t nameTable) parseTeam(text string) ([]duel.ID, error) {
	var ids []duel.ID
	for name := range strings.SplitSeq(text, "+") {
		id, err := t.parseWizard(name)
		if err != nil {
			return nil, err
		}
		ids = append(ids, id)
	}
	slices.Sort(ids)
	return ids, nil
}

// parseBeing parses a wizard's name, a monster's name such as "m1", or "nobody".
func (t nameTable) parseBeing(name string) (duel.ID, error) {
	var id duel.ID
	if err := id.UnmarshalText([]byte(name)); err == nil && !id.IsWizard() {
		return id, nil
	}
	return t.parseWizard(name)
}

// name is the inverse of parseBeing.
func (t nameTable) name(id duel.ID) string {
	if id.IsWizard() {
		return t[id-1].Name
	}
	return id.String()
}

// formatTarget returns a being's name, or a hand as in "Bob.R".
func (t nameTable) formatTarget(target duel.Target) string {
	if target.Hand == duel.NoHand {
		return t.name(target.Being)
	}
	return t.name(target.Being) + "." + formatHand(target.Hand)
}

// names returns the name of each being. The result is never nil.
func (t nameTable) names(ids []duel.ID) []string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = t.name(id)
	}
	return names
}

// formatTeam is the inverse of parseTeam.
func (t nameTable) formatTeam(ids []duel.ID) string { return strings.Join(t.names(ids), "+") }

// formatAlternatives lists beings as in "Ann or Bob or nobody".
func (t nameTable) formatAlternatives(ids []duel.ID) string {
	return strings.Join(t.names(ids), " or ")
}

// formatWinners returns [Outcome.Winners] as it is written after "winner=".
func (t nameTable) formatWinners(winners []duel.ID) string {
	switch {
	case winners == nil:
		return winnerNone
	case len(winners) == 0:
		return winnerDraw
	default:
		return t.formatTeam(winners)
	}
}
