package narrate

import (
	"fmt"

	"spellcast/duel"
)

// BeingPicture returns the name of a being's picture in a theme. Each seat's wizard has a separate picture.
func BeingPicture(id duel.ID, kind duel.Kind) string {
	if kind == duel.Wizard {
		return fmt.Sprintf("wizard-%d", id)
	}
	return kind.String()
}

var gesturePictures = [...]string{
	duel.Nothing: "nothing",
	duel.Fingers: "fingers",
	duel.Palm:    "palm",
	duel.Snap:    "snap",
	duel.Wave:    "wave",
	duel.Digit:   "digit",
	duel.Clap:    "clap",
	duel.Knife:   "stab",
	duel.Unseen:  "unseen",
}

// GesturePicture returns the name of a gesture's picture in a theme, such as "snap" or "snap-left".
func GesturePicture(g duel.Gesture, hand duel.Hand) string {
	if hand == duel.Left && g != duel.Unseen {
		return gesturePictures[g] + "-left"
	}
	return gesturePictures[g]
}

// SpellPicture returns the name of a spell's picture in a theme. A spell that leaves a lasting effect uses the
// picture of that effect, and any other spell uses the picture of its [Family].
func SpellPicture(s duel.Spell) string {
	if s == duel.Maladroitness { // It takes the place of Confusion, so no duel has both, and every theme can draw it.
		s = duel.Confusion
	}
	if _, leavesEffect := conditions[s]; leavesEffect {
		return s.String()
	}
	return string(FamilyOf(s))
}
