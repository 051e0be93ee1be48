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

// format1 is a settings file in the first format. It must always load.
const format1 = `format = 1
name = 'Zoë'
scale = 125
fullscreen = true
animation = 'fast'
ask-everything = true
opponents = 5
teams = true
`

// format1Settings is what format1 loads as.
var format1Settings = settings.Settings{
	Name:   "Zoë",
	Theme:  "default",
	Volume: 80, MusicVolume: 30,
	Scale:         125,
	Fullscreen:    true,
	Animation:     settings.Fast,
	AskEverything: true,
	Forecast:      true,
	Level:         "apprentice",
	Speech:        true,
	Opponents:     5,
	Teams:         true,
	Welcome:       true,
}

// homeWith returns a new home directory whose settings file holds the text.
func homeWith(t *testing.T, text string) string {
	t.Helper()
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "settings.toml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return home
}

func TestEncodingLetterCaseAndUnknownKeysMakeNoDifference(t *testing.T) {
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
		_, got, notice := settingsfile.Load(homeWith(t, text))
		if !reflect.DeepEqual(got, format1Settings) || notice != "" {
			t.Errorf("%s: got %+v, %q", name, got, notice)
		}
	}
}

func TestSavingCreatesTheDirectoryAndLeavesOneFile(t *testing.T) {
	home := filepath.Join(t.TempDir(), "new")
	file, got, notice := settingsfile.Load(home)
	if !reflect.DeepEqual(got, settings.Defaults()) || notice != "" {
		t.Fatalf("got %+v, %q", got, notice)
	}
	want := format1Settings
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
		earlierBackup := filepath.Join(home, "settings.toml.damaged")
		if err := os.WriteFile(earlierBackup, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		_, got, notice := settingsfile.Load(home)
		if !reflect.DeepEqual(got, settings.Defaults()) {
			t.Errorf("%.30q: got %+v, want the defaults", text, got)
		}
		backup := earlierBackup + "-2"
		if !strings.Contains(notice, cause) || !strings.Contains(notice, backup) {
			t.Errorf("%.30q: the notice is %q, want the backup's path and %q", text, notice, cause)
		}
		if kept, _ := os.ReadFile(backup); string(kept) != text {
			t.Errorf("%.30q: the backup holds %.30q", text, kept)
		}
	}
}

func TestANewerFileIsReadButLeftAlone(t *testing.T) {
	text := strings.Replace(format1, "format = 1", "format = 2", 1)
	home := homeWith(t, text)
	file, got, notice := settingsfile.Load(home)
	if !reflect.DeepEqual(got, format1Settings) || !strings.Contains(notice, "newer") {
		t.Errorf("got %+v, %q", got, notice)
	}
	if err := file.Save(settings.Defaults()); err == nil {
		t.Error("Save succeeded")
	}
	if kept, _ := os.ReadFile(filepath.Join(home, "settings.toml")); string(kept) != text {
		t.Errorf("the file was changed to %q", kept)
	}
}

func TestOneBadLineCostsNoOtherSetting(t *testing.T) {
	want := format1Settings
	want.Lessons = []string{"missile"}
	for _, bad := range []string{"volume = 400", "volume = loud", "mute = 'yes'", "theme = “dark”"} {
		home := homeWith(t, bad+"\n"+format1+"lessons = ['missile']")
		_, got, notice := settingsfile.Load(home)
		if !reflect.DeepEqual(got, want) || notice == "" {
			t.Errorf("%s: got %+v, %q", bad, got, notice)
		}
		_, got, notice = settingsfile.Load(home)
		if !reflect.DeepEqual(got, want) || notice != "" {
			t.Errorf("%s: after the repair, got %+v, %q", bad, got, notice)
		}
	}
}

func TestSavingKeepsALessonPassedInAnotherWindow(t *testing.T) {
	home := t.TempDir()
	firstFile, first, _ := settingsfile.Load(home)
	secondFile, second, _ := settingsfile.Load(home)
	first.MarkPassed("missile")
	second.Volume = 20
	if err := errors.Join(firstFile.Save(first), secondFile.Save(second)); err != nil {
		t.Fatal(err)
	}
	if got := settingsfile.Peek(home); !got.HasPassed("missile") || got.Volume != 20 {
		t.Errorf("got %+v", got)
	}
}

func TestOneBadValueCostsNoValueThatSpansLines(t *testing.T) {
	const text = "name=\"Ann\"\nvolume=101\nlessons=[\n \"missile\",\n \"hands\",\n]\nnonsense\n[window]\nscale=200\n"
	want := settings.Defaults()
	want.Name = "Ann"
	want.Lessons = []string{"missile", "hands"}
	for _, lineEnd := range []string{"\n", "\r\n"} {
		home := homeWith(t, strings.ReplaceAll(text, "\n", lineEnd))
		peeked := settingsfile.Peek(home)
		_, got, notice := settingsfile.Load(home)
		if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(peeked, want) || !strings.Contains(notice, "The rest") {
			t.Errorf("got %+v, %q, and a peek gives %+v", got, notice, peeked)
		}
	}
}

func TestANewerFileIsLeftAloneEvenIfItLooksDamaged(t *testing.T) {
	const text = "scale=\"big\"\nformat=2\nname=\"Ann\"\n"
	home := t.TempDir()
	loadedEarlier, _, _ := settingsfile.Load(home)
	path := filepath.Join(home, "settings.toml")
	_ = os.WriteFile(path, []byte(text), 0o600)
	file, got, notice := settingsfile.Load(home)
	if got.Name != "Ann" || !strings.Contains(notice, "newer") {
		t.Errorf("got %+v, %q", got, notice)
	}
	for _, f := range []*settingsfile.File{file, loadedEarlier} {
		if err := f.Save(got); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("Save returned %v", err)
		}
		_ = f.Close()
	}
	if kept, _ := os.ReadFile(path); string(kept) != text {
		t.Errorf("the file was changed to %q", kept)
	}
}

func TestTheNoticeForAFileThatIsTooBigSaysThatNoneOfItIsUsed(t *testing.T) {
	_, _, notice := settingsfile.Load(homeWith(t, format1+strings.Repeat("#", 1<<16)))
	if !strings.Contains(notice, "The usual settings are in use") || strings.Contains(notice, "rest") {
		t.Errorf("the notice is %q", notice)
	}
}

func TestASaveThatFailedIsRepeatedOnClosing(t *testing.T) {
	home := filepath.Join(t.TempDir(), "home")
	file, _, _ := settingsfile.Load(home)
	_ = os.WriteFile(home, nil, 0o600) // A file here keeps the directory from being made.
	if file.Save(format1Settings) == nil {
		t.Fatal("Save succeeded")
	}
	_ = os.Remove(home)
	if err := file.Close(); err != nil || !reflect.DeepEqual(settingsfile.Peek(home), format1Settings) {
		t.Errorf("got %+v, %v", settingsfile.Peek(home), err)
	}
}
