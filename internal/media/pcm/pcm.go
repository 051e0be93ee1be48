// Package pcm decodes sound files into PCM samples, and mixes sounds and music into one stream.
package pcm

import (
	"bytes"
	"errors"
	"slices"
)

// Rate is the sample rate of every Clip, in frames per second.
const Rate = 48000

var errDamaged = errors.New("its sound is damaged")

// A Clip is a sound at Rate. Each frame holds a left and a right sample, from -1 to 1.
type Clip [][2]float32

// Silence returns a silent clip of the given length, which reuses the memory of c if that is large enough.
func (c Clip) Silence(frames int) Clip {
	c = slices.Grow(c[:0], frames)[:frames]
	clear(c)
	return c
}

// A Sound is a decoded file, with the facts about it that its author may need to be told.
type Sound struct {
	Clip Clip
	// Channels is the number of channels in the file. The Clip holds only the first two.
	Channels int
	// IsSilent is true if nothing in the Clip can be heard.
	IsSilent bool
}

// Decode is like [DecodeSound], but returns only the clip.
func Decode(data []byte) (Clip, error) {
	sound, err := DecodeSound(data)
	return sound.Clip, err
}

// DecodeSound decodes a WAV, Ogg Vorbis or MP3 file of at most 10 seconds, and converts it to stereo at Rate. It
// detects the format from the data. The text of an error refers to the file as "it", so that it can follow the file's
// name. The error is an [*UnsupportedError] for a valid file of another form.
func DecodeSound(data []byte) (sound Sound, err error) {
	defer func() {
		if recover() != nil { // the Ogg and MP3 decoders trust their input, and can panic on a damaged file
			sound, err = Sound{}, errDamaged
		}
	}()
	var r recording
	switch {
	case bytes.HasPrefix(data, []byte("RIFF")):
		r, err = decodeWAV(data)
	case bytes.HasPrefix(data, oggMagic):
		r, err = decodeOgg(data)
	case isMP3(data):
		r, err = decodeMP3(data)
	default:
		err = errors.New("it is not a WAV, Ogg or MP3 file")
	}
	if err != nil {
		if form := unsupportedForm(data); form != "" {
			err = &UnsupportedError{Form: form}
		}
		return Sound{}, err
	}
	return Sound{Clip: r.resample(), Channels: r.channels, IsSilent: r.isSilent()}, nil
}
