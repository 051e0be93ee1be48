package pcm

import "slices"

// This file works around two faults of package mp3 with low sample rates: those under 32 kHz, which MPEG-2 and MPEG-2.5
// define. The decoder takes a padded frame to be one byte shorter than it is, which garbles most files of 22,050 Hz. It
// also refuses 11,025 Hz and 12,000 Hz, although they are coded exactly as 16,000 Hz is.

const (
	mp3HeaderSize = 4
	mp3CRCSize    = 2
	// lowRateFrameSamples is how many samples of each channel one low-rate frame holds.
	lowRateFrameSamples = 576
	// maxLowRateFrames is enough frames to exceed maxSeconds at the highest of the low rates.
	maxLowRateFrames = maxSeconds*24000/lowRateFrameSamples + 2
	// maxReservoirBytes is how far before its own frame the main data of a low-rate frame may begin.
	maxReservoirBytes = 255
)

// These tables are indexed by fields of an MPEG-2 Layer III frame header. Zero marks an index that cannot be used.
var (
	mpeg2Rates    = [4]int{22050, 24000, 16000, 0}
	mpeg2Kilobits = [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0}
)

// lowRateFrameSize returns the size in bytes of a frame with no padding, given its bit rate in kbit/s.
func lowRateFrameSize(kilobits, rate int) int {
	return lowRateFrameSamples / 8 * 1000 * kilobits / rate
}

// A lowRateHeader describes the layout of one low-rate frame. Its offsets are from the start of the frame.
type lowRateHeader struct {
	rate                       int
	sideInfoStart, sideInfoEnd int
	frameSize                  int
}

// parseLowRateHeader parses the header at the start of data. It returns false unless the data begins with a whole
// MPEG-2 or MPEG-2.5 Layer III frame.
func parseLowRateHeader(data []byte) (lowRateHeader, bool) {
	// The mask selects the end of the sync word, the bit that is set only for MPEG-1, and the layer.
	if len(data) <= mp3HeaderSize || data[0] != 0xff || data[1]&0b1110_1110 != 0b1110_0010 {
		return lowRateHeader{}, false
	}
	isMPEG25 := data[1]&0b0001_0000 == 0
	hasCRC := data[1]&1 == 0
	kilobits := mpeg2Kilobits[data[2]>>4]
	rate := mpeg2Rates[data[2]>>2&0b11]
	padding := int(data[2] >> 1 & 1)
	isMono := data[3]>>6 == 0b11
	if rate == 0 {
		return lowRateHeader{}, false
	}
	if isMPEG25 {
		rate /= 2
	}

	h := lowRateHeader{rate: rate, sideInfoStart: mp3HeaderSize, frameSize: lowRateFrameSize(kilobits, rate) + padding}
	if hasCRC {
		h.sideInfoStart += mp3CRCSize
	}
	const monoSideInfoSize, stereoSideInfoSize = 9, 17
	h.sideInfoEnd = h.sideInfoStart + stereoSideInfoSize
	if isMono {
		h.sideInfoEnd = h.sideInfoStart + monoSideInfoSize
	}
	return h, h.sideInfoEnd <= h.frameSize && h.frameSize <= len(data)
}

// A lowRateFrame holds the parts of a low-rate frame that repacking keeps.
type lowRateFrame struct {
	mode     byte   // the last byte of the header, which holds the channel mode
	sideInfo []byte // its first byte says how far before this frame the main data begins
	mainData []byte // the coded sound, gathered from the bit reservoir in earlier frames and from this frame
}

// splitLowRateFrames splits a low-rate MP3 into frames, and returns them with their sample rate. It returns no frames
// for any other data.
func splitLowRateFrames(data []byte) (frames []lowRateFrame, rate int) {
	var stream []byte // the main data of all frames, joined
	var starts []int  // where the main data of each frame begins in the stream
	for len(frames) < maxLowRateFrames {
		header, ok := parseLowRateHeader(data)
		if !ok {
			break
		}
		rate = header.rate
		sideInfo := data[header.sideInfoStart:header.sideInfoEnd]
		frames = append(frames, lowRateFrame{mode: data[3], sideInfo: sideInfo})
		starts = append(starts, max(0, len(stream)-int(sideInfo[0])))
		stream = append(stream, data[header.sideInfoEnd:header.frameSize]...)
		data = data[header.frameSize:]
	}
	starts = append(starts, len(stream))
	for i := range frames {
		frames[i].mainData = stream[starts[i]:max(starts[i], starts[i+1])]
	}
	return frames, rate
}

// repackFrames returns an MPEG-2 file that holds the same coded sound in frames of the highest bit rate, with no
// padding. If the rate is not one of MPEG-2's, the file declares 16,000 Hz.
func repackFrames(frames []lowRateFrame, rate int) []byte {
	const highestBitRateIndex = 14
	if !slices.Contains(mpeg2Rates[:], rate) {
		rate = 16000
	}
	rateIndex := byte(slices.Index(mpeg2Rates[:], rate))
	// capacity is how much main data fits in each new frame.
	capacity := lowRateFrameSize(mpeg2Kilobits[highestBitRateIndex], rate) - mp3HeaderSize - len(frames[0].sideInfo)

	// Place each frame's main data as early in the stream as the bit reservoir allows.
	stream := make([]byte, capacity*len(frames))
	backPointers := make([]byte, len(frames))
	end := 0
	for i, f := range frames {
		ownStart := i * capacity
		start := min(max(end, ownStart-maxReservoirBytes), ownStart)
		end = start + copy(stream[start:], f.mainData)
		backPointers[i] = byte(ownStart - start)
	}

	var file []byte
	for i, f := range frames {
		// The first two bytes hold the sync word, and say MPEG-2, Layer III and no CRC.
		file = append(file, 0xff, 0xf3, highestBitRateIndex<<4|rateIndex<<2, f.mode)
		file = append(file, backPointers[i])
		file = append(file, f.sideInfo[1:]...)
		file = append(file, stream[i*capacity:(i+1)*capacity]...)
	}
	return file
}
