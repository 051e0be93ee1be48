package campaign

import (
	"fmt"
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/solo/duelstats"
)

// A Goal is something to achieve in a stop's duel. It earns a star if the player also wins that duel.
type Goal struct {
	// Kind is a key of goalKinds. No two goals of a stop have the same kind, so it also serves as the goal's ID.
	Kind string `toml:"kind"`
	// Spells are the spells that count, for the kinds that are about spells.
	Spells []duel.Spell `toml:"spells"`
	// Count is how often the thing must be done, or the number of hit points or of turns.
	Count int `toml:"count"`
}

// A Verdict says whether a goal was met in a duel.
type Verdict struct {
	IsMet bool
	// Detail says when the goal was met, or how near the player came.
	Detail string
}

// These kinds of goal are treated specially.
const goalWin, goalAvoid = "win", "avoid"

// A goalKind says how the goals of one kind are worded and judged.
type goalKind struct {
	// wording has slots for the goal's {spells} and {count}, and for {times}, which is empty if the count is 1.
	wording string
	judge   func(Goal, *duelstats.Stats) Verdict
	// isCount is true if the goal is met, for good, as soon as something has been done often enough.
	isCount bool
}

var goalKinds = map[string]goalKind{
	goalWin:           {wording: "Win the duel", judge: judgeWin},
	"hp":              {wording: "Win with {count} or more hit points", judge: judgeHP},
	"turns":           {wording: "Win by turn {count}", judge: judgeTurns},
	goalAvoid:         {wording: "Never be hit by {spells}", judge: judgeAvoiding},
	"cast":            counting(duelstats.Worked, "Cast {spells}{times}"),
	"land":            counting(duelstats.Landed, "Land {spells} on your foe{times}"),
	"stop":            counting(duelstats.Stopped, "Stop {count} spells with {spells}"),
	"return":          counting(duelstats.Returned, "Mirror a spell back to its caster{times}"),
	"release":         counting(duelstats.Released, "Bank a spell, and release it{times}"),
	"shelter":         counting(duelstats.Sheltered, "Hurt your foe, but not you, with {spells}"),
	"monster-damage":  counting(duelstats.MonsterDamage, "Deal your foe {count} damage with monsters"),
	"destroy-monster": counting(duelstats.MonsterDestroyed, "Destroy {count} enemy monsters"),
}

// ID returns the name under which a profile records the goal's star.
func (g Goal) ID() string { return g.Kind }

// IsWin reports whether the goal is simply to win the duel.
func (g Goal) IsWin() bool { return g.Kind == goalWin }

// Text returns the goal in words.
func (g Goal) Text() narrate.Phrase {
	var times string
	switch {
	case g.Count == 2:
		times = " twice"
	case g.Count > 2:
		times = fmt.Sprintf(" %d times", g.Count)
	}
	slots := strings.NewReplacer("{count}", strconv.Itoa(g.Count), "{times}", times, "{spells}", "{}")
	template := slots.Replace(goalKinds[g.Kind].wording)
	if len(g.Spells) == 0 {
		return narrate.Text(template)
	}
	var names []narrate.Phrase
	for _, spell := range g.Spells {
		names = append(names, narrate.Spell(spell))
	}
	return narrate.Format(template, narrate.List(names, "or"))
}

// Progress says how far the player has come with a goal in a duel that is still going on. Its Detail is empty if there
// is nothing to say before the end.
func (g Goal) Progress(soFar *duelstats.Stats) Verdict {
	verdict := g.Judge(soFar)
	switch kind := goalKinds[g.Kind]; {
	case kind.isCount && (verdict.IsMet || g.Count > 1), g.Kind == goalAvoid && !verdict.IsMet:
		return verdict
	default:
		return Verdict{}
	}
}

// Judge says whether the player, whose figures are given, met the goal in a duel.
func (g Goal) Judge(stats *duelstats.Stats) Verdict { return goalKinds[g.Kind].judge(g, stats) }

func judgeWin(_ Goal, stats *duelstats.Stats) Verdict {
	switch {
	case stats.Won:
		return Verdict{IsMet: true, Detail: fmt.Sprintf("Won in turn %d", stats.Turns)}
	case stats.Drawn:
		return Verdict{Detail: fmt.Sprintf("Drawn in turn %d", stats.Turns)}
	default:
		return Verdict{Detail: fmt.Sprintf("Lost in turn %d", stats.Turns)}
	}
}

func judgeHP(g Goal, stats *duelstats.Stats) Verdict {
	if !stats.Won {
		return Verdict{Detail: "Not won"}
	}
	return Verdict{IsMet: stats.HP >= g.Count, Detail: fmt.Sprintf("You had %d left", stats.HP)}
}

func judgeTurns(g Goal, stats *duelstats.Stats) Verdict {
	if !stats.Won {
		return Verdict{Detail: "Not won"}
	}
	return Verdict{IsMet: stats.Turns <= g.Count, Detail: "It took " + narrate.Count(stats.Turns, "turn")}
}

func judgeAvoiding(g Goal, stats *duelstats.Stats) Verdict {
	hits := stats.Find(duelstats.Suffered, g.Spells...)
	if len(hits) > 0 {
		return Verdict{Detail: fmt.Sprintf("Hit in turn %d", hits[0].Turn)}
	}
	return Verdict{IsMet: true, Detail: "Never hit"}
}

// counting returns the kind of goal that is met by enough facts of one kind.
func counting(kind duelstats.Kind, wording string) goalKind {
	judge := func(g Goal, stats *duelstats.Stats) Verdict {
		facts := stats.Find(kind, g.Spells...)
		switch {
		case len(facts) >= g.Count:
			return Verdict{IsMet: true, Detail: fmt.Sprintf("Done in turn %d", facts[g.Count-1].Turn)}
		case g.Count > 1:
			return Verdict{Detail: fmt.Sprintf("You reached %d of %d", len(facts), g.Count)}
		default:
			return Verdict{Detail: "Not this time"}
		}
	}
	return goalKind{wording: wording, judge: judge, isCount: true}
}
