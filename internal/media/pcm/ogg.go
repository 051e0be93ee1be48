package pcm

import (
	"bytes"
	"fmt"

	"github.com/jfreymuth/oggvorbis"
)

// decodeOgg decodes Ogg Vorbis.
func decodeOgg(data []byte) (recording, error) {
	reader, err := oggvorbis.NewReader(bytes.NewReader(data))
	if err != nil {
		return recording{}, fmt.Errorf("it cannot be read as Ogg Vorbis: %w", err)
	}
	return readRecording(reader.SampleRate(), reader.Channels(), reader.Read)
}
