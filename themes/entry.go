package themes

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

const soundFolder = "sounds"

type kind uint8

const (
	other kind = iota
	manifestFile
	pictureFile
	soundFile
	fontFile
	// foreignFile is a picture or a sound in a format that cannot be read.
	foreignFile
)

// endings lists those that are known. Of two files for one thing, the earlier ending wins, so that a PNG replaces a starter's SVG.
var endings = []struct {
	ending string
	kind   kind
}{
	{".png", pictureFile}, {".webp", pictureFile}, {".jpg", pictureFile}, {".jpeg", pictureFile}, {".svg", pictureFile}, {".svgz", pictureFile},
	{".wav", soundFile}, {".ogg", soundFile}, {".oga", soundFile}, {".mp3", soundFile},
	{".toml", manifestFile}, {".ttf", fontFile}, {".otf", fontFile},
	{".gif", foreignFile}, {".bmp", foreignFile}, {".tif", foreignFile}, {".tiff", foreignFile}, {".heic", foreignFile}, {".avif", foreignFile},
	{".flac", foreignFile}, {".opus", foreignFile}, {".m4a", foreignFile}, {".aiff", foreignFile},
}

// An entry is a file, by what its path says of it.
type entry struct {
	path, folder, name, ending string
	kind                       kind
	rank                       int
}

// classify forgives a second ending, which Windows adds where it hides the first.
func classify(file string) entry {
	folder, base := path.Split(strings.ToLower(file))
	e := entry{path: file, folder: plainName(strings.TrimSuffix(folder, "/"))}
	base = strings.Replace(base, ".toml.txt", ".toml", 1)
	for range 2 {
		for rank, known := range endings {
			if stem, ok := strings.CutSuffix(base, known.ending); ok {
				if base = stem; e.kind == other {
					e.ending, e.kind, e.rank = known.ending, known.kind, rank
				}
				break
			}
		}
	}
	e.name = plainName(base)
	return e
}

func isPreview(e entry) bool { return strings.HasSuffix(e.name, "preview") || e.name == "screenshot" }

func (s *source) entries() (entries []entry) {
	for _, name := range s.names() {
		entries = append(entries, classify(name))
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.rank, b.rank) })
	return entries
}
