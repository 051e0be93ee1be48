package main

import (
	"encoding/binary"
	"image"
	"image/draw"
	"slices"
)

// macMargin is the room that macOS's own icons leave around their tiles.
const macMargin = 100.0 / 1024

// icns returns the icon as macOS keeps it: a chunk that holds a chunk for each size, plain and doubled.
func icns() ([]byte, error) {
	var chunks []byte
	// The two smallest are in the older form, which every reader knows at those sizes.
	for _, c := range []struct {
		colours, mask string
		size          int
	}{{"is32", "s8mk", 16}, {"il32", "l8mk", 32}} {
		icon, err := drawIcon(c.size, macMargin)
		if err != nil {
			return nil, err
		}
		colours, mask := planes(icon)
		chunks = slices.Concat(chunks, chunk(c.colours, colours), chunk(c.mask, mask))
	}
	for _, c := range []struct {
		kind string
		size int
	}{{"ic11", 32}, {"ic12", 64}, {"ic07", 128}, {"ic13", 256}, {"ic08", 256}, {"ic14", 512}, {"ic09", 512}, {"ic10", 1024}} {
		data, err := iconPNG(c.size, macMargin)
		if err != nil {
			return nil, err
		}
		chunks = append(chunks, chunk(c.kind, data)...)
	}
	return chunk("icns", chunks), nil
}

func chunk(kind string, data []byte) []byte {
	return append(binary.BigEndian.AppendUint32([]byte(kind), uint32(8+len(data))), data...)
}

// planes returns all the red, the green and the blue in turn, as literal runs, and the opacity as it is.
func planes(icon *image.RGBA) (colours, mask []byte) {
	straight := image.NewNRGBA(icon.Rect)
	draw.Draw(straight, icon.Rect, icon, image.Point{}, draw.Src)
	var channels [4][]byte
	for i, value := range straight.Pix {
		channels[i%4] = append(channels[i%4], value)
	}
	for _, channel := range channels[:3] {
		for run := range slices.Chunk(channel, 128) {
			colours = append(append(colours, byte(len(run)-1)), run...)
		}
	}
	return colours, channels[3]
}
