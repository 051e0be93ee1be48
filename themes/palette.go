package themes

import "image/color"

// A Palette is every colour in the window. Later versions may add more.
type Palette struct {
	Background, Panel, Edge, Field, Popup color.NRGBA
	// Highlight lies behind the row or button under the pointer, and Outline goes round a popup.
	Highlight, Outline color.NRGBA
	Text, Quiet        color.NRGBA
	// Ink is for text on the accent or on a gesture's tile, and for shadows.
	Ink                  color.NRGBA
	Accent, Good, Danger color.NRGBA

	// These are the gestures' tiles.
	Fingers, Palm, Snap, Wave, Digit, Clap, Stab color.NRGBA
	// Wizards has a colour for each seat.
	Wizards [8]color.NRGBA
	// These are the lights of the families of spells.
	Fire, Ice, Lightning, Ward, Mind, Blight color.NRGBA
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

func defaultPalette() Palette {
	return Palette{
		Background: rgb(0x120e1c), Panel: rgb(0x1d1830), Edge: rgb(0x332b50), Field: rgb(0x2a2440), Popup: rgb(0x272040),
		Highlight: rgb(0x44367a), Outline: rgb(0x63559c),
		Text: rgb(0xf1ecfa), Quiet: rgb(0xa79fc2), Ink: rgb(0x1a1326),
		Accent: rgb(0xf2c14e), Good: rgb(0x6fdca6), Danger: rgb(0xff8492),
		Fingers: rgb(0xee9a2e), Palm: rgb(0x56aee8), Snap: rgb(0xecd84a), Wave: rgb(0x2fb88a),
		Digit: rgb(0xe8624a), Clap: rgb(0xc985d6), Stab: rgb(0x7d8498),
		Wizards: [8]color.NRGBA{
			rgb(0x8fb0ff), rgb(0xff8492), rgb(0x7fd99a), rgb(0xffb45e),
			rgb(0xc3a0ff), rgb(0x62d6e0), rgb(0xf79ad6), rgb(0xc4cadb),
		},
		Fire: rgb(0xff8a3c), Ice: rgb(0xa8e4ff), Lightning: rgb(0xfff3a8),
		Ward: rgb(0x8fb8ff), Mind: rgb(0xe08cff), Blight: rgb(0xa3d34a),
	}
}
