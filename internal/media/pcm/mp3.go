package pcm

import (
	"bytes"
	"fmt"

	"github.com/hajimehoshi/go-mp3"
)

// isMP3 reports whether data begins with an ID3v2 tag or with the sync word of an MPEG audio frame.
func isMP3(data []byte) bool {
	return bytes.HasPrefix(data, []byte("ID3")) || hasSyncWord(data)
}

func hasSyncWord(data []byte) bool { return len(data) > 1 && data[0] == 0xff && data[1] >= 0xe0 }

// decodeMP3 decodes an MP3 file with package mp3. It first repacks a file whose sample rate is under 32 kHz, because
// package mp3 cannot decode most of those files as they are.
func decodeMP3(data []byte) (recording, error) {
	frames, rate := splitLowRateFrames(skipID3Tag(data))
	if rate == 8000 {
		return recording{}, &UnsupportedError{Form: "an MP3 of 8 kHz"}
	}
	isLowRate := len(frames) > 0
	if isLowRate {
		data = repackFrames(frames, rate)
	}
	// A bytes.Buffer cannot seek, which keeps the decoder from reading the whole file to find its length.
	decoder, err := mp3.NewDecoder(bytes.NewBuffer(data))
	if err != nil {
		return recording{}, fmt.Errorf("it cannot be read as MP3: %w", err)
	}
	if !isLowRate { // repacked frames may declare a rate other than their real one
		rate = decoder.SampleRate()
	}
	const channels, sampleSize = 2, 2 // the decoder always produces 16-bit stereo
	return readRecording(rate, channels, func(samples []float32) (int, error) {
		encoded := make([]byte, sampleSize*len(samples))
		n, err := decoder.Read(encoded)
		for i := range n / sampleSize {
			samples[i] = float32(int16(littleEndian.Uint16(encoded[sampleSize*i:]))) / (1 << 15)
		}
		return n / sampleSize, err
	})
}

// skipID3Tag returns the data that follows a leading ID3v2 tag and its padding, or all the data if there is no tag.
func skipID3Tag(data []byte) []byte {
	const headerSize = 10
	if len(data) < headerSize || string(data[:3]) != "ID3" {
		return data
	}
	// The size of the tag's body is stored with seven bits in each byte.
	size := headerSize + int(data[6])<<21 + int(data[7])<<14 + int(data[8])<<7 + int(data[9])
	return bytes.TrimLeft(data[min(size, len(data)):], "\x00")
}
