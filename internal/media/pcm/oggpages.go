package pcm

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math/bits"
)

// These are the offsets of the fields in the header of an Ogg page, which RFC 3533 describes.
const (
	oggFlagsOffset        = 5
	oggChecksumOffset     = 22
	oggSegmentCountOffset = 26
	oggSegmentsOffset     = 27
)

// oggLastPageFlag marks the last page of a stream.
const oggLastPageFlag = 4

var oggMagic = []byte("OggS")

// checkOggPages returns an error unless data begins with one whole Ogg stream, every page of which has the right
// checksum. That takes a small fraction of the time that decoding would.
func checkOggPages(data []byte) error {
	for {
		page, ok := firstOggPage(data)
		if !ok {
			return errors.New("its end is missing")
		}
		if oggChecksum(page) != binary.LittleEndian.Uint32(page[oggChecksumOffset:]) {
			return errDamaged
		}
		data = data[len(page):]
		if page[oggFlagsOffset]&oggLastPageFlag == 0 {
			continue
		}
		if bytes.HasPrefix(data, oggMagic) {
			return errors.New("it holds more than one recording")
		}
		return nil
	}
}

// firstOggPage returns the page with which data begins, or false if data is too short to hold that page.
func firstOggPage(data []byte) (page []byte, ok bool) {
	if len(data) < oggSegmentsOffset {
		return nil, false
	}
	headerSize := oggSegmentsOffset + int(data[oggSegmentCountOffset])
	if len(data) < headerSize {
		return nil, false
	}
	size := headerSize
	for _, segmentSize := range data[oggSegmentsOffset:headerSize] {
		size += int(segmentSize)
	}
	if len(data) < size {
		return nil, false
	}
	return data[:size], true
}

// oggChecksum returns the checksum that a page should have. Ogg uses the IEEE polynomial with its bits in the
// opposite order to package crc32's, and with no inversion.
func oggChecksum(page []byte) uint32 {
	mirrored := make([]byte, len(page))
	for i, b := range page {
		mirrored[i] = bits.Reverse8(b)
	}
	clear(mirrored[oggChecksumOffset:oggSegmentCountOffset])
	return bits.Reverse32(^crc32.Update(^uint32(0), crc32.IEEETable, mirrored))
}
