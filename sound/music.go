package sound

import (
	"bytes"
	"time"

	"spellcast/internal/media/pcm"
	"spellcast/sound/internal/synth"
	"spellcast/themes"
)

// Music says which music a [Player] plays. A change fades from one piece to the other.
type Music uint8

const (
	// NoMusic is silence.
	NoMusic Music = iota
	// TitleMusic is the music of the title screen.
	TitleMusic
	// DuelMusic is the music of a duel, which follows [Options.Danger].
	DuelMusic
	// ResultMusic is for a duel that has ended. It makes way for the cue of the victory or the defeat, and then plays
	// the music of the title screen.
	ResultMusic
)

// A piece identifies the sound of some music. The zero piece is silence.
type piece struct {
	// music is never ResultMusic.
	music Music
	// calmFile and tenseFile hold a theme's Ogg files. Both are nil for the built-in music.
	calmFile, tenseFile []byte
}

// pieceFor returns the piece that a theme, which may be nil, has for some music.
func pieceFor(music Music, theme *themes.Theme) piece {
	p := piece{music: music}
	if music == ResultMusic {
		p.music = TitleMusic
	}
	switch {
	case theme == nil:
	case p.music == TitleMusic:
		p.calmFile = theme.TitleMusic()
	case p.music == DuelMusic:
		p.calmFile, p.tenseFile = theme.DuelMusic()
	}
	return p
}

// equal compares the content of two pieces, so that the music plays on when a theme is reloaded for another change.
func (p piece) equal(other piece) bool {
	return p.music == other.music &&
		bytes.Equal(p.calmFile, other.calmFile) && bytes.Equal(p.tenseFile, other.tenseFile)
}

// open returns the layers of a piece, from their beginning. A layer that the piece lacks is nil.
func (p piece) open() (calm, tense pcm.Stream) {
	switch {
	case p.calmFile != nil:
		return p.openFiles()
	case p.music == TitleMusic:
		return synth.TitleMusic(), nil
	case p.music == DuelMusic:
		return synth.DuelMusic()
	default:
		return nil, nil
	}
}

// openFiles opens a theme's layers. The tense layer starts again whenever the calm layer does.
func (p piece) openFiles() (calm, tense pcm.Stream) {
	calmMusic, err := pcm.OpenMusic(p.calmFile)
	if err != nil { // It cannot happen: package themes has already opened the same data.
		return nil, nil
	}
	period := calmMusic.Seconds()
	if tenseMusic, err := pcm.OpenMusic(p.tenseFile); err == nil {
		tense = tenseMusic.Loop(period)
	}
	return calmMusic.Loop(period), tense
}

// A transition says how one piece gives way to the next.
type transition struct {
	// fadeOut is how long the old piece takes to fall silent.
	fadeOut time.Duration
	// delay is the time until the new piece starts, and fadeIn is how long that piece then takes to reach its level.
	delay, fadeIn time.Duration
}

// transitionTo returns the transition that leads to some music.
func transitionTo(music Music) transition {
	switch music {
	case NoMusic:
		return transition{fadeOut: 200 * time.Millisecond}
	case ResultMusic:
		return transition{fadeOut: 500 * time.Millisecond, delay: 4 * time.Second, fadeIn: 4 * time.Second}
	default:
		return transition{fadeOut: 2 * time.Second, fadeIn: 3 * time.Second}
	}
}
