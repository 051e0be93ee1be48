package campaign

import (
	"fmt"
	"io/fs"

	"spellcast/duel"
	"spellcast/internal/bot"
	"spellcast/internal/game/spells"
	"spellcast/internal/sys/fsutil"
)

// stopData is a stop as the TOML file gives it.
type stopData struct {
	Opponent string     `toml:"opponent"`
	Tip      string     `toml:"tip"`
	Spells   []NewSpell `toml:"spells"`
	// Goals leaves out the goal of winning.
	Goals     []Goal    `toml:"goals"`
	Challenge Challenge `toml:"challenge"`
}

// load returns the stops that the file campaign.toml describes.
func load(fsys fs.FS) ([]*Stop, error) {
	text, err := fs.ReadFile(fsys, "campaign.toml")
	if err != nil {
		return nil, err
	}
	var document struct {
		Stops []stopData `toml:"stop"`
	}
	const strict = true
	if err := fsutil.DecodeTOML(text, &document, strict); err != nil {
		return nil, err
	}
	var stops []*Stop
	known := spells.SetOf(duel.Stab)
	for i, data := range document.Stops {
		stop, err := data.toStop(i, known)
		if err != nil {
			return nil, fmt.Errorf("stop %d of the campaign: %w", i+1, err)
		}
		stops = append(stops, stop)
		known = stop.Known
	}
	return stops, nil
}

// toStop returns the stop that has that index, given the spells that are known before it.
func (d stopData) toStop(index int, known spells.Set) (*Stop, error) {
	opponent, err := bot.ParseLevel(d.Opponent)
	if err != nil {
		return nil, err
	}
	for _, added := range d.Spells {
		known |= spells.SetOf(added.Spell)
	}
	stop := &Stop{
		Index:     index,
		Opponent:  opponent,
		Tip:       d.Tip,
		NewSpells: d.Spells,
		Known:     known,
		Challenge: d.Challenge,
	}

	goals := append([]Goal{{Kind: goalWin}}, d.Goals...)
	if len(goals) != GoalsPerStop {
		return nil, fmt.Errorf("it has %d goals besides winning, not %d", len(d.Goals), GoalsPerStop-1)
	}
	for i, goal := range goals {
		if _, isKnown := goalKinds[goal.Kind]; !isKnown {
			return nil, fmt.Errorf("%q is no kind of goal", goal.Kind)
		}
		goal.Count = max(1, goal.Count)
		stop.Goals[i] = goal
	}
	return stop, nil
}
