package themes

import (
	"path/filepath"
	"strings"
	"testing"
)

// oggFiles returns three Ogg Vorbis files, which last one, two and three seconds.
func oggFiles(t *testing.T) (one, two, three string) {
	t.Helper()
	const dir = "../internal/media/pcm/testdata/music/"
	return readFile(t, dir+"7000hz-1s.ogg"), readFile(t, dir+"5000hz-2s.ogg"), readFile(t, dir+"sweep-3s.ogg")
}

func checkMusic(t *testing.T, theme *Theme, wantTitle, wantCalm, wantTense string) {
	t.Helper()
	calm, tense := theme.DuelMusic()
	title := theme.TitleMusic()
	if string(title) != wantTitle || string(calm) != wantCalm || string(tense) != wantTense {
		t.Errorf("the music has %d, %d and %d bytes, want %d, %d and %d",
			len(title), len(calm), len(tense), len(wantTitle), len(wantCalm), len(wantTense))
	}
}

func TestAThemeOfOnlyMusicLoadsAndInstalls(t *testing.T) {
	one, two, three := oggFiles(t)
	for _, files := range []fileTree{
		{"music/title.ogg": three, "music/calm.ogg": two, "music/tense.ogg": one},
		{"Music/Title.OGG": three, "Music/calm.ogg.ogg": two, "Music/tense.oga": one, "Music/calm.wav": "a spare"},
		{"music/music/title.ogg": three, "music/music/calm.ogg": two, "music/music/tense.ogg": one},
	} {
		shelf := Shelf(t.TempDir())
		id, err := shelf.Install(files.asZip(t))
		if err != nil {
			t.Fatal(err)
		}
		theme := mustLoad(t, shelf, id)
		checkMusic(t, theme, three, two, one)
		if len(theme.Problems) > 0 {
			t.Error(theme.Problems)
		}
	}
	checkMusic(t, Default(), "", "", "")
}

func TestDuelLayersAreNeverInheritedSeparately(t *testing.T) {
	one, two, three := oggFiles(t)
	const inherits = `inherits = "parent"`
	dir := fileTree{
		"parent/music/title.ogg": three, "parent/music/calm.ogg": two, "parent/music/tense.ogg": two,
		"calm/theme.toml": inherits, "calm/music/calm.ogg": one,
		"tense/theme.toml": inherits, "tense/music/tense.ogg": one,
		"title/theme.toml": inherits, "title/music/title.ogg": one,
	}.writeTo(t, t.TempDir())
	checkMusic(t, mustLoad(t, "", filepath.Join(dir, "calm")), three, one, "")
	checkMusic(t, mustLoad(t, "", filepath.Join(dir, "tense")), three, one, "")
	checkMusic(t, mustLoad(t, "", filepath.Join(dir, "title")), one, two, two)
}

func TestProblemsWithMusicAreExplained(t *testing.T) {
	one, two, three := oggFiles(t)
	for _, c := range []struct {
		files    fileTree
		want     string
		harmless bool
	}{
		{fileTree{"music/title.ogg": two[:len(two)/2]}, "music/title.ogg: its end is missing", false},
		{fileTree{"music/title.mp3": "ID3"}, "must be Ogg Vorbis. Export it as music/title.ogg.", false},
		{fileTree{"music/calm.flac": "fLaC"}, "Export it as music/calm.ogg.", false},
		{fileTree{"music/titel.ogg": one}, "Did you mean music/title.ogg?", false},
		{fileTree{"music/battle-hymn.ogg": one}, "The music is title.ogg, calm.ogg and tense.ogg.", true},
		{fileTree{"sounds/calm.ogg": one}, "wrong folder. Did you mean music/calm.ogg?", true},
		{fileTree{"music/calm.ogg": one, "music/calm.oga": two}, "since music/calm.ogg is", true},
		{fileTree{"music/tense.ogg": one}, "there is no calm layer", true},
		{fileTree{"music/calm.ogg": three, "music/tense.ogg": two}, "2.00 seconds and the calm layer 3.00", true},
		{fileTree{"music/calm.ogg": one, "music/tense.ogg": three}, "3.00 seconds and the calm layer 1.00", true},
	} {
		c.files["theme.toml"] = ""
		problems := mustLoad(t, "", c.files.asDir(t)).Problems
		if len(problems) != 1 || problems[0].Harmless != c.harmless || !strings.Contains(problems[0].String(), c.want) {
			t.Errorf("got %v, want %q", problems, c.want)
		}
	}
}
