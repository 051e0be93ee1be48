package themes

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// soundDir is the directory inside a theme that holds its sounds.
const soundDir = "sounds"

// A fileKind is the sort of content that a file's extension implies.
type fileKind uint8

const (
	otherFile fileKind = iota
	tomlFile
	pictureFile
	soundFile
	fontFile
	// unsupportedFile is a picture or a sound in a format that cannot be read.
	unsupportedFile
)

// knownExtensions lists the file extensions that are recognised. If two files supply the same picture or sound, the one
// whose extension comes earlier is used, so that a PNG replaces the SVG file in a starter theme.
var knownExtensions = []struct {
	kind       fileKind
	extensions []string
}{
	{kind: pictureFile, extensions: []string{".png", ".webp", ".jpg", ".jpeg", ".svg", ".svgz"}},
	{kind: soundFile, extensions: []string{".wav", ".ogg", ".oga", ".mp3"}},
	{kind: tomlFile, extensions: []string{".toml"}},
	{kind: fontFile, extensions: []string{".ttf", ".otf"}},
	{kind: unsupportedFile, extensions: []string{".gif", ".bmp", ".tif", ".tiff", ".heic", ".avif", ".jxl", ".apng"}},
	{kind: unsupportedFile, extensions: []string{".flac", ".opus", ".m4a", ".aac", ".aif", ".aiff", ".wma"}},
}

// A fileType is what a file's extension says about the file. The zero value is for an unknown extension.
type fileType struct {
	extension string // in lower case, with its dot
	kind      fileKind
	priority  int // the position of the extension in knownExtensions; lower is preferred
}

// cutKnownExtension removes a known extension from a file name in lower case. It leaves any other name unchanged.
func cutKnownExtension(name string) (string, fileType) {
	priority := 0
	for _, group := range knownExtensions {
		for _, extension := range group.extensions {
			if stem, ok := strings.CutSuffix(name, extension); ok {
				return stem, fileType{extension: extension, kind: group.kind, priority: priority}
			}
			priority++
		}
	}
	return name, fileType{}
}

// A themeFile describes a file in a theme, from its path alone.
type themeFile struct {
	path string // exactly as the source lists it
	dir  string // normalised, and empty at the top of the theme
	name string // normalised, and without any known extension
	fileType
}

// classify describes the file at a path. It tolerates a second extension, as in "snap.png.png" or "theme.toml.txt",
// which people add by accident because Windows hides extensions.
func classify(filePath string) themeFile {
	dir, base := path.Split(strings.ToLower(filePath))
	base = strings.Replace(base, ".toml.txt", ".toml", 1)
	stem, outerType := cutKnownExtension(base)
	stem, _ = cutKnownExtension(stem)
	return themeFile{
		path:     filePath,
		dir:      normaliseName(strings.TrimSuffix(dir, "/")),
		name:     normaliseName(stem),
		fileType: outerType,
	}
}

// tidyPath returns the path that the file's normalised directory and name spell.
func (f themeFile) tidyPath() string { return path.Join(f.dir, f.name+f.extension) }

func (f themeFile) isManifest() bool {
	return f.kind == tomlFile && f.name == manifestStem && f.dir == ""
}

// isPreview reports whether the file is named like a picture of the theme, and so is not meant to be a part of it.
func (f themeFile) isPreview() bool {
	return strings.HasSuffix(f.name, "preview") || f.name == "screenshot"
}

// classifiedFiles describes all the files of a source, sorted by the priority of their extensions and then by path.
func (s *source) classifiedFiles() []themeFile {
	var files []themeFile
	for _, filePath := range s.paths() {
		files = append(files, classify(filePath))
	}
	slices.SortStableFunc(files, func(a, b themeFile) int { return cmp.Compare(a.priority, b.priority) })
	return files
}

// isJunkFile reports whether a file name is hidden, or is one that operating systems and editors leave behind.
func isJunkFile(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasSuffix(name, "~") ||
		slices.Contains([]string{"__macosx", "thumbs.db", "desktop.ini"}, strings.ToLower(name))
}
