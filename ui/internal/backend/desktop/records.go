package desktop

import (
	"slices"

	"spellcast/internal/local"
	"spellcast/internal/solo/replay"
	"spellcast/internal/solo/replay/replayfile"
)

// records implements [backend.Records].
type records struct{ machine *local.Machine }

// ListDuels leaves out a hosted table's own record while the player has a copy of the same unfinished duel.
func (r records) ListDuels() []string {
	duplicates := r.machine.DuplicateRecords()
	isDuplicate := func(path string) bool { return slices.Contains(duplicates, path) }
	return slices.DeleteFunc(replayfile.List(r.machine.Home), isDuplicate)
}

func (records) SummariseDuel(path, playerName string) replay.Summary {
	return replayfile.Summarise(path, playerName)
}

func (r records) DeleteDuels(paths []string) ([]string, error) { return r.machine.DeleteDuels(paths) }

func (records) IsDuel(path string) bool { return replayfile.IsDuel(path) }

func (records) OpenDuel(path string, seed uint64) (*replay.Duel, error) {
	return replayfile.OpenToWatch(path, seed)
}

func (r records) ExportDuel(d *replay.Duel) (string, error) {
	return replayfile.Export(d, r.machine.Home)
}
