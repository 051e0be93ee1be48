package puzzle

// A Theme is the kind of idea that a puzzle's solution turns on. Its value is the word in the puzzle's note.
type Theme string

// The themes.
const (
	DirectHits   Theme = "direct-hits"
	Combinations Theme = "combinations"
	Counters     Theme = "counters"
	Monsters     Theme = "monsters"
	FireAndIce   Theme = "fire-and-ice"
	MindSpells   Theme = "mind-spells"
	BoundHands   Theme = "bound-hands"
	Reversals    Theme = "reversals"
	Cures        Theme = "cures"
	TheFinger    Theme = "the-finger"
)

// Themes lists the themes, the plainest first.
func Themes() []Theme {
	return []Theme{
		DirectHits, Combinations, Counters, Monsters, FireAndIce, MindSpells, BoundHands, Reversals, Cures, TheFinger,
	}
}

// themeWords holds each theme's title, its description, and the name of the picture that stands for it.
var themeWords = map[Theme]struct{ title, description, picture string }{
	DirectHits:   {"Direct hits", "One blow that nothing can stop.", "lightning"},
	Combinations: {"Combinations", "No single blow is enough.", "wounds"},
	Counters:     {"Counters", "The right guard at the right moment.", "counter-spell"},
	Monsters:     {"Monsters", "Monsters decide it, on one side or the other.", "summons"},
	FireAndIce:   {"Fire and ice", "Storms, Fireballs and resistance.", "fire-storm"},
	MindSpells:   {"Mind spells", "Take control of the enemy's hands.", "mind"},
	BoundHands:   {"Bound hands", "A mind spell has hold of your hands.", "paralysis"},
	Reversals:    {"Reversals", "Mirror it, dispel it, or stop time.", "mirror"},
	Cures:        {"Cures", "Healing, Disease and Poison.", "cure"},
	TheFinger:    {"The Finger", "Finger of Death, which no Counter-spell stops.", "finger-of-death"},
}

// Title returns the theme's name as the player reads it.
func (t Theme) Title() string { return themeWords[t].title }

// Description returns a sentence about the theme.
func (t Theme) Description() string { return themeWords[t].description }

// Picture returns the name of the picture that stands for the theme, which the art of any look of the game has.
func (t Theme) Picture() string { return themeWords[t].picture }

// A Difficulty grades a puzzle, from 1 to MaxDifficulty.
type Difficulty int

// MaxDifficulty is the grade of the hardest puzzles.
const MaxDifficulty Difficulty = 5

// Difficulties lists the grades, the easiest first.
func Difficulties() []Difficulty { return []Difficulty{1, 2, 3, 4, MaxDifficulty} }

// Title returns the grade's name.
func (d Difficulty) Title() string {
	return [...]string{1: "Beginner", 2: "Easy", 3: "Medium", 4: "Hard", 5: "Fiendish"}[d]
}
