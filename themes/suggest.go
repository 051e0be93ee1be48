package themes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// synonyms maps words that people are likely to try to the names that themes really use.
var synonyms = map[string]string{
	// Pictures and sounds.
	"fog":            "unseen",
	"broken":         "disrupted",
	"broken-history": "disrupted",
	"knife":          "stab",
	"backdrop":       arenaName,
	"background":     arenaName,
	"point":          "digit",
	"wizard":         "wizard-1",
	"lightning-bolt": "lightning",
	"magic-mirror":   "mirror",
	"heal":           "cure",
	"win":            "victory",
	"lose":           "defeat",

	// Keys of the manifest.
	"parent":  inheritsKey,
	"extends": inheritsKey,
	"base":    inheritsKey,
	"version": formatKey,
	"palette": coloursTable,
}

// suggestName returns the valid name that was most likely meant by the given name, or "" if none is close.
func suggestName(given string, validNames []string) string {
	if synonym := synonyms[given]; slices.Contains(validNames, synonym) {
		return synonym
	}
	if gesture, ok := strings.CutPrefix(given, "left-"); ok && slices.Contains(validNames, gesture+leftHandSuffix) {
		return gesture + leftHandSuffix
	}
	// A longer name may have more typing mistakes.
	maxDistance := min(2, len(given)/2) + len(given)/12
	best, bestDistance := "", maxDistance+1
	for _, name := range validNames {
		if len(given) > 2*len(name) {
			continue
		}
		if distance := levenshtein.ComputeDistance(given, name); distance < bestDistance {
			best, bestDistance = name, distance
		}
	}
	return best
}

func didYouMean(name string) string { return fmt.Sprintf("Did you mean %s?", name) }
