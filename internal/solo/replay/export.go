package replay

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"spellcast/internal/game/duelscript"
	"spellcast/internal/sys/fsutil"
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

// Export writes the duel's script in a home, over no other, and returns the path.
func (d *Duel) Export(home string) (string, error) {
	text, err := d.Script()
	if err != nil {
		return "", err
	}
	path := filepath.Join(home, "scripts", d.name+".duel")
	for n := 2; ; n++ {
		if old, _ := fsutil.ReadLimited(path, duelscript.MaxSize); bytes.Equal(old, text) || !exists(path) {
			break
		}
		path = filepath.Join(home, "scripts", fmt.Sprint(d.name, "-", n, ".duel"))
	}
	if err := fsutil.WriteAtomic(path, text, false); err != nil {
		return "", fmt.Errorf("%s cannot be written: %w", path, fsutil.UnwrapPath(err))
	}
	return path, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
