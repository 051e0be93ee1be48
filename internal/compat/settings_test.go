package compat

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"spellcast/internal/settings/settingsfile"
)

// homeWithReleasedSettings returns a temporary home that holds a copy of the release's settings.toml.
func homeWithReleasedSettings(t *testing.T) string {
	t.Helper()
	home := t.TempDir()
	writeFile(t, filepath.Join(home, "settings.toml"), readFile(t, releasedPath("settings.toml")))
	return home
}

func readTOML(t *testing.T, path string) map[string]any {
	t.Helper()
	var values map[string]any
	if err := toml.Unmarshal(readFile(t, path), &values); err != nil {
		t.Fatal(err)
	}
	return values
}

// No value in the released file is a default, so a setting that is lost cannot pass for one that is read.
func TestEverySettingIsRead(t *testing.T) {
	_, got, notice := settingsfile.Load(homeWithReleasedSettings(t))
	if notice != "" {
		t.Errorf("the player is told: %s", notice)
	}
	for key, isRight := range map[string]bool{
		"name":           got.Name == "Zoë",
		"theme":          got.Theme == "parchment",
		"volume":         got.Volume == 35,
		"mute":           got.Mute,
		"scale":          got.Scale == 125,
		"fullscreen":     got.Fullscreen,
		"animation":      got.Animation == "off",
		"ask-everything": got.AskEverything,
		"level":          got.Level == "archmage",
		"opponents":      got.Opponents == 5,
		"teams":          got.Teams,
		"recent":         slices.Equal(got.Recent, []string{"local:spellcast.sock", "example.org:2005"}),
		"welcome":        !got.Welcome,
		"lessons":        slices.Equal(got.Lessons, []string{"missile", "hands"}),
	} {
		if !isRight {
			t.Errorf("%s has lost its value: %+v", key, got)
		}
	}
}

func TestEverySettingSurvivesSaving(t *testing.T) {
	home := homeWithReleasedSettings(t)
	file, loaded, _ := settingsfile.Load(home)
	if err := file.Save(loaded); err != nil {
		t.Fatal(err)
	}
	checkKeepsValues(t, readTOML(t, releasedPath("settings.toml")), readTOML(t, filepath.Join(home, "settings.toml")))
}
