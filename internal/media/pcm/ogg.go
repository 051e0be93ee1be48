package pcm

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/jfreymuth/oggvorbis"
)

// decodeOgg decodes Ogg Vorbis. It recognises Ogg Opus, which can have the same extension, to name it in the error.
func decodeOgg(data []byte) (recording, error) {
	const firstHeaderEnd = 64
	if bytes.Contains(data[:min(len(data), firstHeaderEnd)], []byte("OpusHead")) {
		return recording{}, errors.New("it is Ogg Opus, and only Ogg Vorbis can be read")
	}
	reader, err := oggvorbis.NewReader(bytes.NewReader(data))
	if err != nil {
		return recording{}, fmt.Errorf("it cannot be read as Ogg Vorbis: %w", err)
	}
	return readRecording(reader.SampleRate(), reader.Channels(), reader.Read)
}
