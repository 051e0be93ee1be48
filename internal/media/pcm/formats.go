package pcm

import (
	"fmt"
	"slices"
	"strings"
)

// An UnsupportedError reports that a file is in a known format, or a known form of one, that cannot be decoded.
type UnsupportedError struct {
	Form string // a noun phrase, such as "an RF64 WAV file"
}

func (e *UnsupportedError) Error() string { return "it is " + e.Form + ", which is not supported" }

// A signature is the bytes by which a form of sound file is recognised.
type signature struct {
	offset int
	magic  string
	form   string
}

// oggCodecOffset is where the first packet of an Ogg file begins, which names the codec.
const oggCodecOffset = 28

// unsupportedSignatures lists the forms that can have the extension of a supported format, or are often given one.
var unsupportedSignatures = []signature{
	{magic: "RF64", form: "an RF64 WAV file"},
	{magic: "BW64", form: "a BW64 WAV file"},
	{magic: "RIFX", form: "a big-endian (RIFX) WAV file"},
	{magic: "riff", form: "a Wave64 file"},
	{magic: "fLaC", form: "a FLAC file"},
	{magic: "caff", form: "a CAF file"},
	{magic: "\x1a\x45\xdf\xa3", form: "a WebM or Matroska file"},
	{magic: "\x30\x26\xb2\x75", form: "a WMA file"},
	{offset: 4, magic: "ftyp", form: "an MP4 or M4A file"},
	{offset: 8, magic: "AIF", form: "an AIFF file"},
	{offset: oggCodecOffset, magic: "OpusHead", form: "Ogg Opus"},
	{offset: oggCodecOffset, magic: "\x7fFLAC", form: "Ogg FLAC"},
	{offset: oggCodecOffset, magic: "Speex   ", form: "Ogg Speex"},
	{offset: oggCodecOffset, magic: "\x80theora", form: "an Ogg video"},
}

// unsupportedForm names the form of a file if it is known to be unsupported. Otherwise it returns "".
func unsupportedForm(data []byte) string {
	const sniffLength = 64
	data = skipID3Tag(data)
	start := string(data[:min(len(data), sniffLength)])
	i := slices.IndexFunc(unsupportedSignatures, func(s signature) bool {
		return strings.HasPrefix(start[min(len(start), s.offset):], s.magic)
	})
	if i >= 0 {
		return unsupportedSignatures[i].form
	}
	if hasSyncWord(data) {
		// The layer field follows the sync word and the version. Layer III, which is MP3, has no entry.
		layers := [4]string{0: "an AAC file", 2: "an MP2 file", 3: "an MP1 file"}
		return layers[data[1]>>1&3]
	}
	return ""
}

// wavEncodingNames gives the names of the commonest format tags of compressed WAV files.
var wavEncodingNames = map[uint16]string{
	0x02: "ADPCM", 0x06: "A-law", 0x07: "µ-law", 0x11: "IMA ADPCM", 0x31: "GSM", 0x55: "MP3",
}

// describe names a format of WAV file that cannot be decoded, for an UnsupportedError.
func (f wavFormat) describe() string {
	if name, ok := wavEncodingNames[f.tag]; ok {
		return "a WAV file compressed as " + name
	}
	return fmt.Sprintf("a compressed or unusual WAV file (encoding %d, %d bits)", f.tag, f.bitsPerSample)
}
