package main

import (
	"encoding/binary"
	"image"
	"image/draw"
	"slices"

	"spellcast/internal/tools/icon"
)

// macIconMargin is the share of each side that macOS's own icons leave clear around their tiles.
const macIconMargin = 100.0 / 1024

const (
	// icnsHeaderSize is the size of a chunk's header: four bytes for its type, and four for its length.
	icnsHeaderSize = 8
	// maxLiteralRun is the most bytes that one literal run can hold in the run-length encoding of an icon's colours.
	maxLiteralRun = 128
)

// icnsBitmaps lists the smallest sizes, which are stored as bitmaps because every reader understands that older form
// at those sizes. Each has a chunk for its colours, and a chunk for its alpha mask.
var icnsBitmaps = []struct {
	colourType, maskType string
	size                 int
}{
	{colourType: "is32", maskType: "s8mk", size: 16},
	{colourType: "il32", maskType: "l8mk", size: 32},
}

// icnsPNGs lists the chunks that are stored as PNG, with their sizes in pixels.
var icnsPNGs = []struct {
	chunkType string
	size      int
}{
	{chunkType: "ic11", size: 32}, // 16 points, doubled
	{chunkType: "ic12", size: 64}, // 32 points, doubled
	{chunkType: "ic07", size: 128},
	{chunkType: "ic13", size: 256}, // 128 points, doubled
	{chunkType: "ic08", size: 256},
	{chunkType: "ic14", size: 512}, // 256 points, doubled
	{chunkType: "ic09", size: 512},
	{chunkType: "ic10", size: 1024}, // 512 points, doubled
}

// encodeICNS returns the game's icon in Apple's ICNS format, which is one chunk that holds the chunks of every size.
func encodeICNS() ([]byte, error) {
	var chunks []byte
	for _, bitmap := range icnsBitmaps {
		picture, err := icon.Draw(bitmap.size, macIconMargin)
		if err != nil {
			return nil, err
		}
		colours, mask := encodeICNSBitmap(picture)
		chunks = appendChunk(chunks, bitmap.colourType, colours)
		chunks = appendChunk(chunks, bitmap.maskType, mask)
	}
	for _, picture := range icnsPNGs {
		data, err := icon.PNG(picture.size, macIconMargin)
		if err != nil {
			return nil, err
		}
		chunks = appendChunk(chunks, picture.chunkType, data)
	}
	return appendChunk(nil, "icns", chunks), nil
}

// appendChunk appends an ICNS chunk to dst: its type, its length including the header, and its data.
func appendChunk(dst []byte, chunkType string, data []byte) []byte {
	dst = append(dst, chunkType...)
	dst = binary.BigEndian.AppendUint32(dst, uint32(icnsHeaderSize+len(data)))
	return append(dst, data...)
}

// encodeICNSBitmap returns the data of a bitmap's two chunks. The colours are the red, green and blue planes in turn,
// not premultiplied, and run-length encoded with only literal runs. The mask is the alpha plane, uncompressed.
func encodeICNSBitmap(picture *image.RGBA) (colours, mask []byte) {
	straight := image.NewNRGBA(picture.Rect)
	draw.Draw(straight, picture.Rect, picture, image.Point{}, draw.Src)
	var planes [4][]byte
	for i, value := range straight.Pix {
		planes[i%4] = append(planes[i%4], value)
	}
	for _, plane := range planes[:3] {
		for literals := range slices.Chunk(plane, maxLiteralRun) {
			colours = append(colours, byte(len(literals)-1))
			colours = append(colours, literals...)
		}
	}
	return colours, planes[3]
}
