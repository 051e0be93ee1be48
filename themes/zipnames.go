package themes

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"io"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"spellcast/internal/sys/safetext"
)

// zipCodePages lists the encodings that a zip file's names may be in, when they are not in Unicode. The zip format
// specifies the first. In practice Windows writes the code page of its own language, and does not record which that is.
var zipCodePages = []*charmap.Charmap{
	charmap.CodePage437, charmap.CodePage850, charmap.CodePage852, charmap.CodePage866, charmap.ISO8859_1,
}

// zipEntryName returns the name of an entry, with forward slashes. It uses the code page only if the entry has no name
// in Unicode. It does not rely on the entry's UTF-8 flag, which macOS and others leave unset.
func zipEntryName(file *zip.File, codePage *charmap.Charmap) string {
	name, ok := unicodeName(file)
	if !ok {
		name, _ = codePage.NewDecoder().String(file.Name) // every byte is valid
	}
	return strings.ReplaceAll(name, `\`, "/") // Some programs on Windows write backslashes.
}

// unicodeName returns an entry's name if that is UTF-8. Otherwise it returns the name in the entry's Unicode Path
// field, which section 4.6.9 of the zip specification describes, or false if the entry has no such field.
func unicodeName(file *zip.File) (string, bool) {
	if utf8.ValidString(file.Name) {
		return file.Name, true
	}
	const unicodePathID, headerSize = 0x7075, 4
	// The field begins with its version, 1, and with the checksum of the name that it replaces.
	prefix := binary.LittleEndian.AppendUint32([]byte{1}, crc32.ChecksumIEEE([]byte(file.Name)))
	for extra := file.Extra; len(extra) >= headerSize; {
		end := min(len(extra), headerSize+int(binary.LittleEndian.Uint16(extra[2:])))
		name, isCurrent := strings.CutPrefix(string(extra[headerSize:end]), string(prefix))
		if binary.LittleEndian.Uint16(extra) == unicodePathID && isCurrent && utf8.ValidString(name) {
			return name, true
		}
		extra = extra[end:]
	}
	return "", false
}

func lacksUnicodeName(file *zip.File) bool {
	_, ok := unicodeName(file)
	return !ok
}

// chooseCodePage returns the first of zipCodePages in which the most fonts that a zip file's manifest names can be
// found. Fonts are the only files of a theme whose names can go beyond ASCII.
func chooseCodePage(files []*zip.File) *charmap.Charmap {
	fonts := fontsNamedInZip(files)
	best, bestCount := zipCodePages[0], 0
	for _, codePage := range zipCodePages {
		count := 0
		for _, font := range fonts {
			isFont := func(file *zip.File) bool { return hasPathSuffix(zipEntryName(file, codePage), font) }
			if slices.ContainsFunc(files, isFont) {
				count++
			}
		}
		if count > bestCount {
			best, bestCount = codePage, count
		}
	}
	return best
}

// fontsNamedInZip returns the paths of the fonts that a zip file's manifest names. It returns nil if there is no
// manifest, or if the manifest cannot be read, which is reported when the theme is loaded.
func fontsNamedInZip(files []*zip.File) []string {
	i := slices.IndexFunc(files, func(file *zip.File) bool {
		return classify(path.Base(zipEntryName(file, zipCodePages[0]))).isManifest()
	})
	if i < 0 {
		return nil
	}
	manifest, err := files[i].Open()
	if err != nil {
		return nil
	}
	defer func() { _ = manifest.Close() }()
	data, _ := io.ReadAll(io.LimitReader(manifest, maxManifestBytes+1))
	settings, _ := parseSettings(data)
	var fonts []string
	for _, key := range fontKeys {
		if i := slices.IndexFunc(settings, func(s setting) bool { return s.key == key }); i >= 0 {
			fonts = append(fonts, fontPath(settings[i].value))
		}
	}
	return fonts
}

// hasPathSuffix reports whether the last elements of a path are the same names as the elements of suffix.
func hasPathSuffix(filePath, suffix string) bool {
	elements, wanted := strings.Split(filePath, "/"), strings.Split(suffix, "/")
	return slices.EqualFunc(elements[max(0, len(elements)-len(wanted)):], wanted, safetext.SameName)
}
