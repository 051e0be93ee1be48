package app_test

import (
	"path/filepath"
	"testing"

	"spellcast/ui/internal/scene"
)

func TestANoticeFitsAPhone(t *testing.T) {
	onPhones(t, func(t *testing.T, size scene.Rect) {
		home := t.TempDir()
		writeFile(t, filepath.Join(home, "settings.toml"), "scale = 9000")
		p := newPlayer(t, home)
		p.usePhone(size)
		p.expect("Your settings")
		p.checkPhoneScreen("notice")
		p.tap("Go on")
		p.expect("!Your settings")
	})
}
