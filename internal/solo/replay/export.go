package replay

import (
	"fmt"

	"spellcast/internal/game/duelscript"
)

// Script returns the duel in the .duel notation.
func (d *Duel) Script() (text []byte, err error) {
	if err = d.CheckPlayable(); err == nil {
		text, err = duelscript.Export(d.Record)
	}
	if err != nil {
		return nil, fmt.Errorf("the duel cannot be exported, as %w", err)
	}
	return text, nil
}
