package themes

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
)

// zipWithFont returns the path of a zipped theme whose manifest names a font, and which stores a font under the given
// header, without the UTF-8 flag.
func zipWithFont(t *testing.T, font string, header zip.FileHeader) string {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	manifest, _ := w.Create("Mine/theme.toml")
	_, _ = fmt.Fprintf(manifest, "font = '%s'", font)
	header.NonUTF8 = true
	file, _ := w.CreateHeader(&header)
	_, _ = file.Write(gomono.TTF)
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(fileTree{"mine.zip": data.String()}.writeTo(t, t.TempDir()), "mine.zip")
}

// unicodePathField returns the extra field in which Info-ZIP and 7-Zip give the Unicode form of a stored name.
func unicodePathField(stored, name string) []byte {
	field := binary.LittleEndian.AppendUint16([]byte("up"), uint16(5+len(name)))
	field = binary.LittleEndian.AppendUint32(append(field, 1), crc32.ChecksumIEEE([]byte(stored)))
	return append(field, name...)
}

// shiftJISName is "Mine/明朝.ttf" in Shift JIS.
const shiftJISName = "Mine/\x96\xbe\x92\xa9.ttf"

func TestAFontIsFoundHoweverAZipEncodesItsName(t *testing.T) {
	for name, test := range map[string]struct {
		font, stored string
		extra        []byte
	}{
		"CP437":            {font: "Café.ttf", stored: "Mine/Caf\x82.ttf"},
		"CP437, in a path": {font: `für\CAFÉ.ttf`, stored: "Mine\\f\x81r\\Caf\x82.ttf"},
		"CP850":            {font: "Søren.ttf", stored: "Mine/S\x9bren.ttf"},
		"CP852":            {font: "Łódź.ttf", stored: "Mine/\x9d\xa2d\xab.ttf"},
		"CP866":            {font: "Шрифт.ttf", stored: "Mine/\x98\xe0\xa8\xe4\xe2.ttf"},
		"Latin-1":          {font: "Café.ttf", stored: "Mine/Caf\xe9.ttf"},
		"unflagged UTF-8":  {font: "Café.ttf", stored: "Mine/Cafe\u0301.ttf"},
		"a Unicode Path": {
			font:   "明朝.ttf",
			stored: shiftJISName,
			extra:  append([]byte("UT\x01\x00\x00"), unicodePathField(shiftJISName, "Mine/明朝.ttf")...),
		},
		"an outdated Unicode Path": {
			font:   "Café.ttf",
			stored: "Mine/Caf\x82.ttf",
			extra:  unicodePathField("Mine/Old.ttf", "Mine/Old.ttf"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			path := zipWithFont(t, test.font, zip.FileHeader{Name: test.stored, Extra: test.extra})
			shelf := ShelfIn(t.TempDir())
			id, err := shelf.Install(path)
			if err != nil {
				t.Fatal(err)
			}
			for _, theme := range []*Theme{mustLoad(t, "", path), mustLoad(t, shelf, id)} {
				if theme.Problems != nil || !bytes.Equal(theme.Fonts[0], gomono.TTF) {
					t.Errorf("%s lacks its font: %v", theme.ID, theme.Problems)
				}
			}
		})
	}
}

func TestAFontInAnUnknownEncodingIsBlamedOnTheZip(t *testing.T) {
	theme := mustLoad(t, "", zipWithFont(t, "明朝.ttf", zip.FileHeader{Name: shiftJISName}))
	const want = "the zip does not store its file names in Unicode. Unzip the theme"
	if got := fmt.Sprint(theme.Faults()); !strings.Contains(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAUnicodePathMayNotLeaveItsTheme(t *testing.T) {
	header := zip.FileHeader{Name: shiftJISName, Extra: unicodePathField(shiftJISName, "../a.ttf")}
	_, err := Shelf("").Load(zipWithFont(t, "a.ttf", header))
	if err == nil || !strings.Contains(err.Error(), "leaves the theme") {
		t.Errorf("got %v", err)
	}
}
