package settingsfile_test

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"spellcast/internal/settings"
	"spellcast/internal/settings/settingsfile"
)

// format1 is a file as the first format has it. It must always load.
const format1 = `format = 1
name = 'Zoë'
scale = 125
fullscreen = true
animation = 'fast'
ask-everything = true
opponents = 5
teams = true
`

var zoe = settings.Settings{Name: "Zoë", Theme: "default", Volume: 80, Scale: 125, Fullscreen: true, Animation: settings.Fast, AskEverything: true, Level: "apprentice", Opponents: 5, Teams: true, Welcome: true}

func homeWith(t *testing.T, text string) string {
	t.Helper()
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "settings.toml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return home
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(format1)
	for name, text := range map[string]string{
		"as written":        format1,
		"CRLF":              strings.ReplaceAll(format1, "\n", "\r\n"),
		"a byte-order mark": "\ufeff" + format1,
		"UTF-16":            utf16,
		"Latin-1":           strings.ReplaceAll(format1, "ë", "\xeb"),
		"other letter case": strings.NewReplacer("scale", "Scale", "fast", "FAST").Replace(format1),
		"an unknown key":    format1 + "hat = 'tall'\n",
	} {
		if _, got, notice := settingsfile.Load(homeWith(t, text)); !reflect.DeepEqual(got, zoe) || notice != "" {
			t.Errorf("%s: got %+v, %q", name, got, notice)
		}
	}
}

func TestSavingMakesTheFolderAndLeavesOneFile(t *testing.T) {
	home := filepath.Join(t.TempDir(), "new")
	file, got, notice := settingsfile.Load(home)
	if !reflect.DeepEqual(got, settings.Defaults()) || notice != "" {
		t.Fatalf("got %+v, %q", got, notice)
	}
	want := zoe
	want.Name = `"O'Hara" \ #1`
	for addr := range strings.FieldsSeq("a b c d e f g C") {
		want.AddRecent(addr)
	}
	if got := strings.Join(want.Recent, " "); got != "C g f e d b" {
		t.Errorf("the recent addresses are %s", got)
	}
	if err := file.Save(want); err != nil {
		t.Fatal(err)
	}
	files, _ := os.ReadDir(home)
	if _, got, _ := settingsfile.Load(home); !reflect.DeepEqual(got, want) || len(files) != 1 {
		t.Errorf("got %+v among %v", got, files)
	}
}

func TestADamagedFileIsSetAsideWithTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		"format = 1\nscale = big":    `line 2, "scale = big"`,
		"scale = 'big'":              "line 1",
		"scale =\u00a0100":           "U+00A0 (a special kind of space)",
		"name = “Zoë”":               "U+201C '“'",
		"name = 'Zoë'\u3000":         "U+3000 (a special kind of space)",
		"scale = 9":                  "scale is 9",
		"animation = 'slow'":         `animation is "slow"`,
		"opponents = 8":              "opponents is 8",
		"name = ''":                  "name cannot be empty",
		"\x00\x00\x00":               "line 1",
		strings.Repeat("#", 1<<16+1): "over 64 KiB",
	} {
		home := homeWith(t, text)
		earlier := filepath.Join(home, "settings.toml.damaged")
		if err := os.WriteFile(earlier, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		_, got, notice := settingsfile.Load(home)
		kept, _ := os.ReadFile(earlier + "-2")
		if !reflect.DeepEqual(got, settings.Defaults()) || !strings.Contains(notice, cause) || !strings.Contains(notice, earlier+"-2") || string(kept) != text {
			t.Errorf("%.30q: got %+v, %q", text, got, notice)
		}
	}
}

func TestANewerFileIsReadButLeftAlone(t *testing.T) {
	text := strings.Replace(format1, "format = 1", "format = 2", 1)
	home := homeWith(t, text)
	file, got, notice := settingsfile.Load(home)
	err := file.Save(settings.Defaults())
	kept, _ := os.ReadFile(filepath.Join(home, "settings.toml"))
	if !reflect.DeepEqual(got, zoe) || !strings.Contains(notice, "newer") || err == nil || string(kept) != text {
		t.Errorf("got %+v, %q, %v", got, notice, err)
	}
}

func TestOneBadLineCostsNoOtherSetting(t *testing.T) {
	want := zoe
	want.Lessons = []string{"missile"}
	for _, bad := range []string{"volume = 400", "volume = loud", "mute = 'yes'", "theme = “dark”"} {
		home := homeWith(t, bad+"\n"+format1+"lessons = ['missile']")
		_, got, notice := settingsfile.Load(home)
		if _, again, quiet := settingsfile.Load(home); !reflect.DeepEqual(got, want) || notice == "" || !reflect.DeepEqual(again, want) || quiet != "" {
			t.Errorf("%s: got %+v, %q, and then %+v, %q", bad, got, notice, again, quiet)
		}
	}
}

func TestAnotherWindowUndoesNoLesson(t *testing.T) {
	home := t.TempDir()
	one, learner, _ := settingsfile.Load(home)
	other, idler, _ := settingsfile.Load(home)
	learner.MarkPassed("missile")
	idler.Volume = 20
	if err := errors.Join(one.Save(learner), other.Save(idler)); err != nil {
		t.Fatal(err)
	}
	if got := settingsfile.Peek(home); !got.HasPassed("missile") || got.Volume != 20 {
		t.Errorf("got %+v", got)
	}
}
