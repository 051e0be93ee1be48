package app

import (
	"cmp"
	"strconv"
	"strings"

	"spellcast/internal/settings"
	"spellcast/internal/sys/safetext"
)

// maxDefaultNameNumber is the highest number that is put after the default name when that is in use.
const maxDefaultNameNumber = 20

// suggestedName returns the name that the player used last among other people, or else his own.
func (c *connector) suggestedName() string { return cmp.Or(c.borrowedName, c.prefs.Name) }

// chosenName is like suggestedName, but it is empty if the player has never chosen a name.
func (c *connector) chosenName() string {
	if name := c.suggestedName(); defaultNameNumber(name) == 0 {
		return name
	}
	return ""
}

// acceptName takes the name from a dialog that suggested one. A name that the player has changed becomes his own.
func (c *connector) acceptName(name string) {
	if name != c.suggestedName() {
		c.prefs.Name = name
		c.borrowedName = ""
	}
}

// borrowName notes a name that comes from the command line, or that stands in for one which was in use. It becomes
// the player's own only if he has never chosen one. Otherwise it lasts as long as this window.
func (c *connector) borrowName(name string) {
	name, err := safetext.Name(name)
	if err != nil {
		return
	}
	if defaultNameNumber(c.prefs.Name) > 0 {
		c.prefs.Name = name
	} else {
		c.borrowedName = name
	}
}

// defaultNameNumber returns 1 for the name of a player who has not chosen one, 2 for that name followed by a 2, and so
// on. It returns 0 for any other name.
func defaultNameNumber(name string) int {
	suffix, ok := strings.CutPrefix(name, settings.Defaults().Name)
	if !ok {
		return 0
	}
	if suffix == "" {
		return 1
	}
	number, _ := strconv.Atoi(strings.TrimSpace(suffix))
	if number < 2 || name != numberedDefaultName(number) {
		return 0
	}
	return number
}

// numberedDefaultName returns a name such as "Blue 2".
func numberedDefaultName(number int) string {
	return settings.Defaults().Name + " " + strconv.Itoa(number)
}
