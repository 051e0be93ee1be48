package themes

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image/jpeg"
)

// An unsupportedFormError reports that a bitmap is valid, but is a form of its format that cannot be decoded.
type unsupportedFormError struct {
	form   string // a noun phrase, such as "an animated WebP"
	remedy string
}

func (e unsupportedFormError) Error() string { return "it is " + e.form + ", which is not supported" }

// explainDecodeError returns the reason why a bitmap could not be decoded, given the decoder's own error. The decoders
// do not tell a form that they lack from a damaged file.
func explainDecodeError(data []byte, err error) error {
	if isAnimatedWebP(data) {
		return unsupportedFormError{form: "an animated WebP", remedy: "Export one frame as PNG, or as a still WebP."}
	}
	if reason, ok := errors.AsType[jpeg.UnsupportedError](err); ok {
		if form := unsupportedJPEGForm(data, reason); form != "" {
			return unsupportedFormError{form: form, remedy: "Export it as PNG, or as an ordinary (baseline) JPEG."}
		}
	}
	return fmt.Errorf("it is damaged: %w", err)
}

// isAnimatedWebP reports whether data begins with an extended WebP header whose animation flag is set.
func isAnimatedWebP(data []byte) bool {
	const flagsOffset, animationFlag = 20, 1 << 1
	return len(data) > flagsOffset && string(data[8:16]) == "WEBPVP8X" && data[flagsOffset]&animationFlag != 0
}

// isAnimatedPNG reports whether data is a PNG file that has an animation control chunk before its pixels.
func isAnimatedPNG(data []byte) bool {
	header, _, _ := bytes.Cut(data, []byte("IDAT"))
	return bytes.HasPrefix(header, []byte("\x89PNG")) && bytes.Contains(header, []byte("\x00\x00\x00\x08acTL"))
}

// unsupportedJPEGForm names the form of a JPEG file that package jpeg has refused for the given reason. It returns ""
// if the file is of an ordinary form, and so must be damaged. The markers are those of table B.1 in ITU-T T.81.
func unsupportedJPEGForm(data []byte, reason jpeg.UnsupportedError) string {
	switch reason {
	case "precision":
		return "a JPEG that does not have 8 bits for each channel"
	case "luma/chroma subsampling ratio":
		return "a JPEG with unusual chroma subsampling"
	}
	// After the two bytes that start the file, each segment is 0xff, a marker, and a length that counts itself.
	const startSize, markerSize, lengthSize = 2, 2, 2
	for at := startSize; at+markerSize+lengthSize <= len(data) && data[at] == 0xff; {
		switch data[at+1] {
		case 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf:
			return "an arithmetic-coded JPEG"
		case 0xc3, 0xf7: // The second is JPEG-LS, from T.87.
			return "a lossless JPEG"
		case 0xc5, 0xc6, 0xc7, 0xde:
			return "a hierarchical JPEG"
		}
		at += markerSize + int(binary.BigEndian.Uint16(data[at+markerSize:]))
	}
	return ""
}
