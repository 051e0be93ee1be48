package replay

import (
	"fmt"

	"spellcast/internal/game/duelscript"
)

// ExportScript returns the duel in the .duel notation. It fails if [Duel.CheckPlayable] or [duelscript.Export] does.
func (d *Duel) ExportScript() ([]byte, error) {
	text, err := d.exportIfPlayable()
	if err != nil {
		return nil, fmt.Errorf("the duel cannot be exported, as %w", err)
	}
	return text, nil
}

func (d *Duel) exportIfPlayable() ([]byte, error) {
	if err := d.CheckPlayable(); err != nil {
		return nil, err
	}
	return duelscript.Export(d.Record)
}
