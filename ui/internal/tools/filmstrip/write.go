package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"

	"golang.org/x/image/draw"
)

// writeContactSheet writes one part of each frame, at half its size, in rows.
func writeContactSheet(path string, frames []*image.RGBA, part image.Rectangle) error {
	const columns = 3
	cell := part.Size().Div(2)
	rows := (len(frames) + columns - 1) / columns
	sheet := image.NewRGBA(image.Rect(0, 0, columns*cell.X, rows*cell.Y))
	for i, frame := range frames {
		corner := image.Pt(i%columns*cell.X, i/columns*cell.Y)
		place := image.Rectangle{Min: corner, Max: corner.Add(cell)}
		draw.ApproxBiLinear.Scale(sheet, place, frame, part, draw.Src, nil)
	}
	return writePNG(path, sheet)
}

// writeFrames writes each frame whole, in a file whose name is the stem and the frame's number.
func writeFrames(stem string, frames []*image.RGBA) error {
	for i, frame := range frames {
		if err := writePNG(fmt.Sprintf("%s-%03d.png", stem, i), frame); err != nil {
			return err
		}
	}
	return nil
}

func writePNG(path string, picture image.Image) error {
	var data bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&data, picture); err != nil {
		return err
	}
	return os.WriteFile(path, data.Bytes(), 0o600)
}
