package themes

import (
	"slices"
	"strings"
)

const (
	arenaName     = "arena"
	disruptedName = "disrupted"
	// leftHandSuffix ends the name of a gesture's picture for the left hand.
	leftHandSuffix = "-left"
)

// These are the names of a theme's pictures and sounds. docs/themes.md explains each.
var (
	gestureNames = []string{"fingers", "palm", "snap", "wave", "digit", "clap", "stab", "nothing"}
	// leftHandNames are the optional pictures of the gestures for the left hand.
	leftHandNames = withSuffix(gestureNames, leftHandSuffix)
	markNames     = []string{"unseen", disruptedName}
	wizardNames   = []string{
		"wizard-1", "wizard-2", "wizard-3", "wizard-4", "wizard-5", "wizard-6", "wizard-7", "wizard-8",
	}
	monsterNames = []string{"goblin", "ogre", "troll", "giant", "fire-elemental", "ice-elemental"}
	effectNames  = []string{
		"amnesia", "confusion", "charm-person", "paralysis", "fear", "protection", "resist-heat", "resist-cold",
		"disease", "poison", "blindness", "invisibility", "haste", "delayed-effect", "permanency",
	}
	spellFamilyNames = []string{
		"missile", "lightning", "fireball", "wounds", "finger-of-death", "fire-storm", "ice-storm", "shield",
		"counter-spell", "mirror", "dispel", "blight", "cure", "summons", "mind", "boon",
	}

	// frameNames are the ornaments of panels, which are drawn as nine-patches.
	frameNames = []string{"frame-panel", "frame-popup", "frame-stage"}

	// basePictureNames are the pictures that every built-in theme can draw.
	basePictureNames = slices.Concat(
		gestureNames, markNames, wizardNames, monsterNames, effectNames, spellFamilyNames, frameNames,
		[]string{arenaName})
	// allPictureNames are the pictures that a player's theme may have.
	allPictureNames = slices.Concat(basePictureNames, leftHandNames)

	// soundNames are the cues for which a theme may have sounds.
	soundNames = slices.Concat(
		[]string{"pick", "your-turn", "clock-low", "chat", "victory", "defeat"},
		[]string{"hit", "block", "reflection", "death", "stab"},
		spellFamilyNames, monsterNames)
)

// isBeing reports whether the named picture is that of a wizard or a monster.
func isBeing(name string) bool {
	return slices.Contains(wizardNames, name) || slices.Contains(monsterNames, name)
}

func withSuffix(names []string, suffix string) []string {
	var suffixed []string
	for _, name := range names {
		suffixed = append(suffixed, name+suffix)
	}
	return suffixed
}

// normaliseName returns the form in which the names of files, keys and themes are compared. That form is in lower case,
// joins words with single hyphens, and spells "colour" in the British way.
func normaliseName(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == ' ' || r == '_' || r == '-' })
	return strings.ReplaceAll(strings.Join(words, "-"), "color", "colour")
}
