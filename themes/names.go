package themes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// The names of a theme's pictures and sounds. docs/themes.md explains each.
var (
	gestures = strings.Fields("fingers palm snap wave digit clap stab nothing")
	// leftHands has each gesture's picture for that hand, which a theme need not have.
	leftHands = withEnding(gestures, leftHand)
	marks     = strings.Fields("unseen disrupted")
	wizards   = strings.Fields("wizard-1 wizard-2 wizard-3 wizard-4 wizard-5 wizard-6 wizard-7 wizard-8")
	monsters  = strings.Fields("goblin ogre troll giant fire-elemental ice-elemental")
	effects   = strings.Fields(`amnesia confusion charm-person paralysis fear protection resist-heat resist-cold
		disease poison blindness invisibility haste delayed-effect permanency`)
	families = strings.Fields(`missile lightning fireball wounds finger-of-death fire-storm ice-storm shield
		counter-spell mirror dispel blight cure summons mind boon`)

	pictureNames = slices.Concat(gestures, marks, wizards, monsters, effects, families, []string{arena})
	// ownPictureNames are all that a player's theme may have.
	ownPictureNames = slices.Concat(pictureNames, leftHands)
	soundNames      = slices.Concat(strings.Fields("pick your-turn clock-low chat victory defeat hit block reflection death stab"), families, monsters)
)

const (
	arena = "arena"
	// leftHand ends the name of a gesture's picture for that hand.
	leftHand = "-left"
)

func withEnding(names []string, ending string) (longer []string) {
	for _, name := range names {
		longer = append(longer, name+ending)
	}
	return longer
}

// plainName forgives letter case, other ways to join words, and American spelling.
func plainName(name string) string {
	name = strings.Join(strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == ' ' || r == '_' || r == '-' }), "-")
	return strings.ReplaceAll(name, "color", "colour")
}

// otherWords are what people may well call things that have another name here.
var otherWords = map[string]string{
	"fog": "unseen", "broken": "disrupted", "broken-history": "disrupted", "knife": "stab", "backdrop": arena, "background": arena,
	"point": "digit", "wizard": "wizard-1", "lightning-bolt": "lightning", "magic-mirror": "mirror", "heal": "cure",
	"win": "victory", "lose": "defeat", "parent": "inherits", "extends": "inherits", "base": "inherits", "version": "format", "palette": "colours",
}

// suggest returns the name that was most likely meant, or "".
func suggest(wrong string, names []string) (best string) {
	if other := otherWords[wrong]; slices.Contains(names, other) {
		return other
	}
	if hand, ok := strings.CutPrefix(wrong, "left-"); ok && slices.Contains(names, hand+leftHand) {
		return hand + leftHand
	}
	least := min(2, len(wrong)/2) + len(wrong)/12 + 1
	for _, name := range names {
		if len(wrong) > 2*len(name) {
			continue
		}
		if distance := levenshtein.ComputeDistance(wrong, name); distance < least {
			best, least = name, distance
		}
	}
	return best
}

func didYouMean(name string) string { return fmt.Sprintf("Did you mean %s?", name) }
