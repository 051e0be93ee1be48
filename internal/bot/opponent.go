package bot

// This file reads the opponents of the campaign from assets/opponents. docs/bots.md describes the keys of their files.

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"sync"

	"spellcast/assets"
	"spellcast/internal/sys/fsutil"
)

// An opponentFile is the contents of an opponent.toml.
type opponentFile struct {
	Name        string `toml:"name"`
	Description string `toml:"description"`
	Figure      string `toml:"figure"`
	Stage       string `toml:"stage"`
	Stop        int    `toml:"stop"`
	Rating      int    `toml:"rating"`
	Strength    struct {
		Positions int `toml:"positions"`
	} `toml:"strength"`
}

// Opponents returns the opponents of the campaign in the order of their stops, which is the weakest first.
func Opponents() []Spec { return slices.Clone(embeddedOpponents()) }

// embeddedOpponents reads the files that are built into the program, once.
var embeddedOpponents = sync.OnceValue(func() []Spec {
	opponents, err := readOpponents(assets.Opponents)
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
	return Spec{
		Name:        file.Name,
		Level:       id,
		Description: file.Description,
		Figure:      file.Figure,
		Stage:       file.Stage,
		Stop:        file.Stop,
		Rating:      file.Rating,
		New:         file.newBot,
	}, nil
}

// newBot returns the opponent's bot for one duel.
func (f *opponentFile) newBot(options Options) Bot {
	switch f.Strength.Positions {
	case 0:
		return newApprentice(options)
	case ArchmagePositions:
		return newArchmage(options)
	default:
		return newSearcher(options, f.Strength.Positions)
	}
}
