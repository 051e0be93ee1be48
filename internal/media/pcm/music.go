package pcm

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/jfreymuth/oggvorbis"
)

// OpenMusic refuses a file that is outside these limits, which bound the cost of playing it.
const (
	maxMusicBytes   = 16 << 20
	minMusicSeconds = 1
	maxMusicMinutes = 10
	minMusicRate    = 8000
	maxMusicRate    = 96000
)

// Music is an Ogg Vorbis file that stays compressed in memory, and is decoded as it plays.
type Music struct {
	decoder *oggvorbis.Reader
	// length is the number of frames, at the file's own sample rate.
	length int64
}

// OpenMusic checks an Ogg Vorbis file without decoding all of it. The data must not change afterwards. Its errors are
// like those of [DecodeSound].
func OpenMusic(data []byte) (music *Music, err error) {
	defer func() {
		if recover() != nil { // the decoder trusts its input, and can panic on a damaged file
			music, err = nil, errDamaged
		}
	}()
	if form := unsupportedForm(data); form != "" {
		return nil, &UnsupportedError{Form: form}
	}
	if !bytes.HasPrefix(data, oggMagic) {
		return nil, errors.New("it is not an Ogg Vorbis file")
	}
	if len(data) > maxMusicBytes {
		return nil, fmt.Errorf("it is over %d MB", maxMusicBytes>>20)
	}
	if err := checkOggPages(data); err != nil {
		return nil, err
	}
	decoder, err := oggvorbis.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("it cannot be read as Ogg Vorbis: %w", err)
	}
	music = &Music{decoder: decoder, length: decoder.Length()}
	if err := music.validate(); err != nil {
		return nil, err
	}
	return music, nil
}

// validate returns an error if the number of channels, the sample rate or the length is outside the limits.
func (m *Music) validate() error {
	channels, rate := m.decoder.Channels(), m.decoder.SampleRate()
	switch {
	case channels < 1 || channels > 2:
		return fmt.Errorf("it has %d channels, and music must be mono or stereo", channels)
	case rate < minMusicRate || rate > maxMusicRate:
		return fmt.Errorf("its sample rate is %d Hz, not from %d to %d", rate, minMusicRate, maxMusicRate)
	case m.Seconds() < minMusicSeconds:
		return fmt.Errorf("it is under %d second long", minMusicSeconds)
	case m.Seconds() > maxMusicMinutes*60:
		return fmt.Errorf("it is over %d minutes long", maxMusicMinutes)
	default:
		return nil
	}
}

// Seconds returns the length of the music.
func (m *Music) Seconds() float64 { return float64(m.length) / float64(m.decoder.SampleRate()) }

// Loop returns a stream that starts the music again each time that a period has passed. Music that is longer than the
// period is cut short, and music that is shorter repeats within the period. Loop may be called only once.
func (m *Music) Loop(periodSeconds float64) Stream {
	rate := m.decoder.SampleRate()
	return Resample(&musicLoop{music: m, period: int64(math.Round(periodSeconds * float64(rate)))}, rate)
}

// A musicLoop is the [Stream] of a Music, at the file's own sample rate.
type musicLoop struct {
	music *Music
	// period is the length of the loop in frames, and position is the index in the loop of the next frame to play.
	period, position int64
	// decoderPosition is the index in the file of the frame that the decoder gives next.
	decoderPosition int64
	// samples is the decoder's buffer, with the channels interleaved.
	samples [2048]float32
	// hasFailed is true once the decoder has met damage. The loop is silent from then on.
	hasFailed bool
}

// Read implements [Stream].
func (l *musicLoop) Read(frames Clip) {
	for len(frames) > 0 {
		start := l.position % l.music.length
		count := int(min(int64(len(frames)), l.period-l.position, l.music.length-start))
		if !l.hasFailed {
			l.hasFailed = l.decode(frames[:count], start) != nil
		}
		if l.hasFailed {
			clear(frames[:count])
		}
		l.Skip(count)
		frames = frames[count:]
	}
}

// Skip implements [Stream].
func (l *musicLoop) Skip(count int) { l.position = (l.position + int64(count)) % l.period }

// decode fills frames from the file, beginning with the frame whose index is start.
func (l *musicLoop) decode(frames Clip, start int64) (err error) {
	defer func() {
		if recover() != nil {
			err = errDamaged
		}
	}()
	decoder := l.music.decoder
	if start != l.decoderPosition {
		if err := decoder.SetPosition(start); err != nil {
			return err
		}
	}
	l.decoderPosition = start + int64(len(frames))
	channels := decoder.Channels()
	for len(frames) > 0 {
		n, err := decoder.Read(l.samples[:min(len(l.samples), len(frames)*channels)])
		for i := range n / channels {
			frames[i] = [2]float32{l.samples[i*channels], l.samples[(i+1)*channels-1]}
		}
		frames = frames[n/channels:]
		if errors.Is(err, io.EOF) { // A file that was cut from a longer stream has fewer frames than it says.
			clear(frames)
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}
