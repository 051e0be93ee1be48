package pcm

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/hajimehoshi/go-mp3"
)

func readMP3(data []byte) (recording, error) {
	frames, rate := slowFrames(skipTag(data))
	if rate == 8000 {
		return recording{}, errors.New("it is an MP3 of 8 kHz, which cannot be read")
	} else if frames != nil {
		data = repack(frames, rate)
	}
	// A buffer cannot seek, which keeps the decoder from reading the whole file to find its length.
	decoder, err := mp3.NewDecoder(bytes.NewBuffer(data))
	if err != nil {
		return recording{}, fmt.Errorf("it cannot be read as MP3: %w", err)
	}
	return recording{rate: cmp.Or(rate, decoder.SampleRate()), channels: 2}.gather(func(samples []float32) (int, error) {
		raw := make([]byte, 2*len(samples))
		n, err := decoder.Read(raw)
		for i := range n / 2 {
			samples[i] = float32(int16(le.Uint16(raw[2*i:]))) / (1 << 15)
		}
		return n / 2, err
	})
}

func skipTag(data []byte) []byte {
	if len(data) < 10 || string(data[:3]) != "ID3" {
		return data
	}
	size := 10 + int(data[6])<<21 + int(data[7])<<14 + int(data[8])<<7 + int(data[9])
	return bytes.TrimLeft(data[min(size, len(data)):], "\x00")
}

// A frame is one of an MP3 of under 32 kHz. Its sound may begin in the frames before it.
type frame struct {
	mode        byte
	side, sound []byte
}

// slowFrames splits an MP3 of under 32 kHz, and returns nothing for any other.
func slowFrames(data []byte) (frames []frame, rate int) {
	kilobits := [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	var pool []byte
	var starts []int
	for len(data) > 4 && data[0] == 0xff && data[1]&0xee == 0xe2 && len(frames) <= maxSeconds*24000/576+1 {
		// The low bit of the version halves the rate again.
		hertz := [4]int{22050, 24000, 16000}[data[2]>>2&3] >> (^data[1] >> 4 & 1)
		first, sideSize := 4+2*int(^data[1]&1), 17
		if data[3]>>6 == 3 { // one channel
			sideSize = 9
		}
		size := 72000*kilobits[data[2]>>4]/max(hertz, 1) + int(data[2]>>1&1)
		if hertz == 0 || size < first+sideSize || size > len(data) {
			break
		}
		rate, starts = hertz, append(starts, max(0, len(pool)-int(data[first])))
		frames = append(frames, frame{mode: data[3], side: data[first : first+sideSize]})
		pool, data = append(pool, data[first+sideSize:size]...), data[size:]
	}
	starts = append(starts, len(pool))
	for i := range frames {
		frames[i].sound = pool[starts[i]:max(starts[i], starts[i+1])]
	}
	return frames, rate
}

// repack puts the same sound into the largest frames, with no padding. The decoder takes a padded
// one to be a byte short, which garbles most files of 22,050 Hz, and refuses 11,025 and 12,000 Hz,
// which are coded just as 16,000 is.
func repack(frames []frame, rate int) (data []byte) {
	const reservoir = 255
	index := slices.Index([]int{22050, 24000}, rate)
	if index < 0 {
		index, rate = 2, 16000
	}
	room := 72000*160/rate - 4 - len(frames[0].side)
	pool, back, end := make([]byte, room*len(frames)), make([]byte, len(frames)), 0
	for i, f := range frames {
		at := min(max(end, i*room-reservoir), i*room)
		end, back[i] = at+copy(pool[at:], f.sound), byte(i*room-at)
	}
	for i, f := range frames {
		data = append(data, 0xff, 0xf3, 0xe0|byte(index)<<2, f.mode, back[i])
		data = append(append(data, f.side[1:]...), pool[i*room:(i+1)*room]...)
	}
	return data
}
