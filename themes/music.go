package themes

import (
	"fmt"
	"math"
	"slices"

	"spellcast/internal/media/pcm"
)

// musicDir is the directory inside a theme that holds its music.
const musicDir = "music"

// These are the names of a theme's music files. docs/themes.md explains each.
const (
	titleMusicName = "title"
	calmMusicName  = "calm"
	tenseMusicName = "tense"
)

var musicNames = []string{titleMusicName, calmMusicName, tenseMusicName}

// A musicFile is an Ogg Vorbis file that has been checked, but not decoded.
type musicFile struct {
	path    string
	data    []byte
	seconds float64
}

// TitleMusic returns the Ogg Vorbis file that replaces the built-in music of the title screen, or nil if neither the
// theme nor any ancestor has such a file. The caller must not change the data.
func (t *Theme) TitleMusic() []byte {
	for _, l := range t.layers {
		if title, ok := l.music[titleMusicName]; ok {
			return title.data
		}
	}
	return nil
}

// DuelMusic returns the Ogg Vorbis files that replace the built-in music of a duel: the calm layer, which always plays,
// and the tense layer, which is added as the danger grows. The caller must not change the data.
//
// Both come from the nearest theme that has either, because layers of different pieces would clash. If that theme has
// only one of the files, that file is returned as calm, and tense is nil. Both are nil if the built-in music applies.
func (t *Theme) DuelMusic() (calm, tense []byte) {
	for _, l := range t.layers {
		calm, tense = l.music[calmMusicName].data, l.music[tenseMusicName].data
		if calm != nil {
			return calm, tense
		}
		if tense != nil {
			return tense, nil
		}
	}
	return nil, nil
}

// isMusic reports whether the file has the directory, the name and the extension of a theme's music.
func (f themeFile) isMusic() bool {
	isOgg := f.extension == ".ogg" || f.extension == ".oga"
	return isOgg && f.dir == musicDir && slices.Contains(musicNames, f.name)
}

// loadMusic adds the music files to the layer, and records their problems.
func (l *layer) loadMusic() {
	l.music = map[string]musicFile{}
	for _, f := range l.source.classifiedFiles() {
		if f.isMusic() {
			l.loadMusicFile(f)
		}
	}
	l.checkDuelMusic()
}

// loadMusicFile adds one music file to the layer, or else records why it cannot.
func (l *layer) loadMusicFile(f themeFile) {
	if l.hasMusic(f.name) {
		l.usedFiles[f.path] = true
		l.addWarning(f.path, "it is not used, since "+l.music[f.name].path+" is", "Remove one of the two.")
		return
	}
	data, ok := l.readMediaFile(f)
	if !ok {
		return
	}
	music, err := pcm.OpenMusic(data)
	if err != nil {
		l.addFault(f.path, err.Error(), "Export it again as Ogg Vorbis, within the limits in docs/themes.md.")
		return
	}
	l.music[f.name] = musicFile{path: f.path, data: data, seconds: music.Seconds()}
}

func (l *layer) hasMusic(name string) bool { return l.music[name].data != nil }

// checkDuelMusic records a warning if the tense layer has no calm layer, or does not fit that layer's length.
func (l *layer) checkDuelMusic() {
	const toleranceSeconds = 0.01
	if !l.hasMusic(tenseMusicName) {
		return
	}
	calm, tense := l.music[calmMusicName], l.music[tenseMusicName]
	if !l.hasMusic(calmMusicName) {
		const what = "it plays throughout a duel, since there is no calm layer"
		l.addWarning(tense.path, what, "Add music/calm.ogg, or give this file that name.")
		return
	}
	repeats := math.Round(calm.seconds / tense.seconds)
	if math.Abs(calm.seconds-repeats*tense.seconds) > toleranceSeconds {
		what := fmt.Sprintf("it lasts %.2f seconds and the calm layer %.2f, so it is cut short when that layer repeats",
			tense.seconds, calm.seconds)
		l.addWarning(tense.path, what, "Give both layers the same length.")
	}
}

// looksLikeMusic reports whether a file that is not used was probably meant to be a theme's music.
func (f themeFile) looksLikeMusic() bool {
	if f.kind == otherFile { // A music directory that is a symbolic link is listed as a file.
		return normaliseName(f.path) == musicDir
	}
	if f.kind != soundFile && f.kind != unsupportedFile {
		return false
	}
	if f.dir == musicDir {
		return !slices.Contains(soundNames, f.name)
	}
	return f.kind == soundFile && slices.Contains(musicNames, f.name)
}

// checkUnusedMusic records why a file that looks like music is not used, unless the file is only a spare copy.
func (l *layer) checkUnusedMusic(f themeFile) {
	suggestion := suggestName(f.name, musicNames)
	wantedPath := musicDir + "/" + suggestion + ".ogg"
	switch {
	case f.kind == otherFile:
		if _, err := l.source.read(f.path); err != nil {
			l.addFault(f.path, err.Error(), "Put a copy of the folder itself in the theme.")
		}
	case l.hasMusic(f.name):
	case suggestion == "":
		const remedy = "The music is title.ogg, calm.ogg and tense.ogg."
		l.addWarning(f.path, "it is not used, since no music has that name", remedy)
	case suggestion != f.name:
		l.addFault(f.path, "no music has that name", didYouMean(wantedPath))
	case f.dir != musicDir:
		l.addWarning(f.path, "it is not used, since it is in the wrong folder", didYouMean(wantedPath))
	default:
		l.addFault(f.path, "music must be Ogg Vorbis", "Export it as "+wantedPath+".")
	}
}
