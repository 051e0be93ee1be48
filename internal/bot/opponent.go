package bot

// This file reads the opponents of the campaign from assets/opponents. docs/opponents.md describes their files.

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"sync"

	"spellcast/assets"
	"spellcast/duel"
	"spellcast/internal/bot/search"
	"spellcast/internal/game/spells"
	"spellcast/internal/sys/fsutil"
)

// An opponentFile is the contents of an opponent.toml. It has either RulesOfThumb or Search.
type opponentFile struct {
	Name         string               `toml:"name"`
	Description  string               `toml:"description"`
	Figure       string               `toml:"figure"`
	Stage        string               `toml:"stage"`
	Stop         int                  `toml:"stop"`
	Rating       int                  `toml:"rating"`
	RulesOfThumb *repertoire          `toml:"rules_of_thumb"`
	Search       *searchTable         `toml:"search"`
	Favourites   map[spellKey]float64 `toml:"favourites"`
	Oversights   oversightsTable      `toml:"oversights"`
}

// A spellKey is a spell as the key of a table. The TOML library would read a bare duel.Spell there as a number.
type spellKey struct{ duel.Spell }

// A searchTable says how far an opponent looks ahead.
type searchTable struct {
	Positions int `toml:"positions"`
	// Timed makes the opponent search fewer positions if the time for a move is short.
	Timed bool `toml:"timed"`
	// Knows lists the spells that the opponent casts beside its favourites. If it is empty, the opponent casts any.
	Knows []duel.Spell `toml:"knows"`
}

// An oversightsTable is a [search.Oversights] as a file spells it.
type oversightsTable struct {
	Hand         float64 `toml:"hand"`
	LongSpells   float64 `toml:"long_spells"`
	Monsters     float64 `toml:"monsters"`
	TunnelVision float64 `toml:"tunnel_vision"`
	SpareHand    float64 `toml:"spare_hand"`
}

// maxKeenness is the most that an opponent can like a spell.
const maxKeenness = 5

// Opponents returns the opponents of the campaign in the order of their stops, which is the weakest first.
func Opponents() []Spec { return slices.Clone(embeddedOpponents()) }

// embeddedOpponents reads the files that are built into the program, once.
var embeddedOpponents = sync.OnceValue(func() []Spec {
	opponents, err := readOpponents(assets.Solo)
	if err != nil {
		panic(err) // A test reads the same files.
	}
	return opponents
})

// readOpponents reads every opponents/ID/opponent.toml of a file system, and sorts the opponents by their stops.
func readOpponents(files fs.FS) ([]Spec, error) {
	paths, err := fs.Glob(files, "opponents/*/opponent.toml")
	if err != nil {
		return nil, err
	}
	var opponents []Spec
	for _, filePath := range paths {
		data, err := fs.ReadFile(files, filePath)
		if err != nil {
			return nil, err
		}
		spec, err := parseOpponent(path.Base(path.Dir(filePath)), data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filePath, err)
		}
		opponents = append(opponents, spec)
	}
	slices.SortFunc(opponents, func(a, b Spec) int { return cmp.Compare(a.Stop, b.Stop) })
	return opponents, nil
}

// parseOpponent returns the opponent that the text of an opponent.toml describes.
func parseOpponent(id string, data []byte) (Spec, error) {
	var file opponentFile
	if err := fsutil.DecodeTOML(data, &file, true); err != nil {
		return Spec{}, err
	}
	if err := file.validate(); err != nil {
		return Spec{}, err
	}
	return Spec{
		Name:        file.Name,
		Level:       id,
		Description: file.Description,
		Figure:      file.Figure,
		Stage:       file.Stage,
		Stop:        file.Stop,
		Rating:      file.Rating,
		Favourites:  file.favouriteSet(),
		New:         file.newBot,
	}, nil
}

// validate returns an error if a value is missing or out of range.
func (f *opponentFile) validate() error {
	switch {
	case slices.Contains([]string{f.Name, f.Description, f.Figure, f.Stage}, ""), f.Stop < 1, f.Rating < 1:
		return errors.New("an opponent needs a name, a description, a figure, a stage, a stop and a rating")
	case (f.RulesOfThumb == nil) == (f.Search == nil):
		return errors.New("an opponent needs either [rules_of_thumb] or [search], and not both")
	case f.Search == nil && f.hasTraits():
		return errors.New("[favourites] and [oversights] need [search]")
	case f.Search != nil && (f.Search.Positions < 1 || f.Search.Positions > maxPositions):
		return fmt.Errorf("positions must be from 1 to %d", maxPositions)
	}
	for spell, keenness := range f.Favourites {
		if isInRange := keenness > 0 && keenness <= maxKeenness; !isInRange {
			return fmt.Errorf("the keenness on %s must be over 0, and at most %d", spell, maxKeenness)
		}
	}
	o := f.Oversights
	for _, probability := range []float64{o.Hand, o.LongSpells, o.Monsters, o.TunnelVision, o.SpareHand} {
		if isInRange := probability >= 0 && probability <= 1; !isInRange {
			return fmt.Errorf("an oversight is a probability from 0 to 1, not %v", probability)
		}
	}
	return nil
}

// hasTraits reports whether the opponent has any favourite spell or oversight.
func (f *opponentFile) hasTraits() bool {
	return len(f.Favourites) > 0 || f.Oversights != oversightsTable{}
}

// favouriteSet returns the opponent's favourite spells.
func (f *opponentFile) favouriteSet() spells.Set {
	var set spells.Set
	for key := range f.Favourites {
		set |= spells.SetOf(key.Spell)
	}
	return set
}

// character returns the character of an opponent that searches, or nil if it plays as well as it can.
func (f *opponentFile) character() *search.Character {
	if !f.hasTraits() && len(f.Search.Knows) == 0 {
		return nil
	}
	character := &search.Character{Favourites: map[duel.Spell]float64{}, Oversights: search.Oversights(f.Oversights)}
	for key, keenness := range f.Favourites {
		character.Favourites[key.Spell] = keenness
	}
	if len(f.Search.Knows) > 0 {
		character.Unknown = ^(spells.SetOf(f.Search.Knows...) | f.favouriteSet())
	}
	return character
}

// newBot returns the opponent's bot for one duel.
func (f *opponentFile) newBot(options Options) Bot {
	if f.RulesOfThumb != nil {
		return newApprentice(options, f.RulesOfThumb)
	}
	s := newSearcher(options, f.Search.Positions)
	s.player.Character = f.character()
	if f.Search.Timed {
		s.limitTime(options.MoveTime)
	}
	return s
}
