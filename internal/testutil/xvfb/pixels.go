package xvfb

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"os"
	"time"

	"spellcast/internal/testutil/process"
)

var black = color.NRGBA{A: 0xff}

// A framebuffer is the file in which Xvfb keeps the display's pixels, in the XWD format.
type framebuffer struct {
	file *os.File
	// start is the offset of the first pixel, and stride the number of bytes in a row.
	start, stride int64
}

// openFramebuffer opens the file and reads its header. The file is closed when the test ends.
func openFramebuffer(tb TB, path string) framebuffer {
	tb.Helper()
	file, err := os.Open(path)
	if err != nil {
		tb.Fatalf("%v", err)
	}
	tb.Cleanup(func() { _ = file.Close() })

	var header [25]uint32
	if err := binary.Read(file, binary.BigEndian, &header); err != nil {
		tb.Fatalf("%v", err)
	}
	// These are indexes into the header. A colour table lies between the header and the pixels.
	const headerSize, bytesPerLine, colourCount = 0, 12, 19
	const bytesPerColour = 12
	start := header[headerSize] + bytesPerColour*header[colourCount]
	return framebuffer{file: file, start: int64(start), stride: int64(header[bytesPerLine])}
}

// Picture returns a part of the display.
func (d *Display) Picture(r image.Rectangle) *image.NRGBA {
	picture := image.NewNRGBA(r)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := picture.Pix[picture.PixOffset(r.Min.X, y):][:4*r.Dx()]
		offset := d.framebuffer.start + int64(y)*d.framebuffer.stride + 4*int64(r.Min.X)
		if _, err := d.framebuffer.file.ReadAt(row, offset); err != nil {
			d.tb.Fatalf("%v", err)
		}
		for i := 0; i < len(row); i += 4 { // The file has blue first, and no alpha.
			row[i], row[i+2] = row[i+2], row[i]
			row[i+3] = 0xff
		}
	}
	return picture
}

// Pixel returns the colour at a point.
func (d *Display) Pixel(at image.Point) color.NRGBA {
	return d.Picture(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))}).NRGBAAt(at.X, at.Y)
}

// StablePicture waits until a part of the display has stopped changing, and returns it.
func (d *Display) StablePicture(r image.Rectangle) *image.NRGBA {
	d.tb.Helper()
	const quietTime = 450 * time.Millisecond
	var picture *image.NRGBA
	var changedAt time.Time
	process.Eventually(d.tb, "a still picture", func() bool {
		time.Sleep(30 * time.Millisecond)
		if latest := d.Picture(r); picture == nil || !bytes.Equal(latest.Pix, picture.Pix) {
			picture = latest
			changedAt = time.Now()
		}
		return time.Since(changedAt) > quietTime
	})
	return picture
}

// Save writes a picture as a PNG file.
func (d *Display) Save(path string, picture image.Image) {
	d.tb.Helper()
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		d.tb.Fatalf("%v", err)
	}
	if err := os.WriteFile(path, data.Bytes(), 0o600); err != nil {
		d.tb.Fatalf("%v", err)
	}
}
