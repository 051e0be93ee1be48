package replay

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/record"
)

// List returns the paths of the duels that are kept in a home, the last played first.
func List(home string) (paths []string) {
	folder, played := record.Dir(home), map[string]time.Time{}
	entries, _ := os.ReadDir(folder) // a folder that cannot be read offers nothing
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if !IsDuel(path) || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			paths, played[path] = append(paths, path), info.ModTime()
		}
	}
	slices.SortFunc(paths, func(a, b string) int { return cmp.Or(played[b].Compare(played[a]), cmp.Compare(b, a)) })
	return paths
}

// A Summary is what a list says of a duel.
type Summary struct {
	// Wizards has their names, and Facts when and how long it was.
	Wizards, Result narrate.Phrase
	Facts           []string
	// Player is the player's wizard, or Nobody. Portrait is the one who stands for the duel: the winner if there is one.
	Player, Portrait duel.ID
}

// Summary sums the duel up for the player with that name.
func (d *Duel) Summary(name string) Summary {
	var view duel.View
	for _, event := range slices.Concat(d.Frames(d.PlayerWizard(name))...) {
		_ = view.Apply(event) // a frame's events make sense
	}
	s := Summary{Result: narrate.Text("Unfinished."), Facts: []string{d.name}, Player: view.You, Portrait: max(1, view.You)}
	names := narrate.Narrator{View: &view, Label: func(id duel.ID) string { return view.Being(id).Name }}
	var all []duel.ID
	for _, w := range view.Wizards() {
		all = append(all, w.ID)
	}
	s.Wizards = names.List(all)
	if view.Over {
		s.Result = narrate.Narrator{View: &view}.Result(view.Winners)
	}
	if len(view.Winners) > 0 {
		s.Portrait = view.Winners[0]
	}
	if !d.Header.Began.IsZero() {
		s.Facts[0] = d.Header.Began.Local().Format("2 Jan 2006, 15:04")
	}
	turns := view.Now().Turn
	if !view.Over {
		turns = max(0, turns-1)
	}
	s.Facts = append(s.Facts, narrate.Count(turns, "turn"))
	if d.Header.Witnessed {
		s.Facts = append(s.Facts, "as you saw it")
	}
	if d.Header.Inherited > 0 && d.Header.Inherited < len(view.Turns) {
		s.Facts = append(s.Facts, "taken up at "+strings.ToLower(narrate.TurnName(view.Turns[d.Header.Inherited])))
	}
	return s
}
