package narrate

import (
	"fmt"

	"spellcast/duel"
)

// BeingPicture returns the name of a theme's picture of a being.
func BeingPicture(id duel.ID, kind duel.Kind) string {
	if kind == duel.Wizard {
		return fmt.Sprintf("wizard-%d", id)
	}
	return kind.String()
}

// GesturePicture returns the name of a theme's picture of a gesture.
func GesturePicture(g duel.Gesture, hand duel.Hand) string {
	name := [...]string{"nothing", "fingers", "palm", "snap", "wave", "digit", "clap", "stab", "unseen"}[g]
	if hand == duel.Left && g != duel.Unseen {
		return name + "-left"
	}
	return name
}
