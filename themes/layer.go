package themes

import (
	"errors"
	"image/color"
	"slices"
	"strings"

	"spellcast/internal/media/pcm"
	"spellcast/internal/media/svg"
	"spellcast/internal/sys/safetext"
)

// A layer is what one theme has of its own.
type layer struct {
	id, name, author, parent string
	// where is its folder or zip, or empty if it is built in. watched is as in source.
	where   string
	watched []string
	// source is open only while the theme is being loaded.
	source *source

	colours  map[string]color.NRGBA
	switches map[string]bool
	fonts    map[string][]byte
	pictures map[string]picture
	sounds   map[string]pcm.Clip
	// used has the files that have been taken for something.
	used     map[string]bool
	problems []Problem
}

// openLayer reads only the manifest, and takes charge of the source. It returns an error only for a theme of which nothing should be used.
func openLayer(id, where string, s *source) (*layer, error) {
	l := &layer{
		id: id, name: label(id), where: where, source: s, watched: s.watched, used: map[string]bool{},
		colours: map[string]color.NRGBA{}, switches: map[string]bool{}, fonts: map[string][]byte{},
		pictures: map[string]picture{}, sounds: map[string]pcm.Clip{},
	}
	entries := s.entries()
	if i := slices.IndexFunc(entries, func(e entry) bool { return e.kind == manifestFile && e.name == "theme" && e.folder == "" }); i >= 0 {
		if err := l.readManifest(s, entries[i].path); err != nil {
			l.close()
			return nil, err
		}
	}
	return l, nil
}

func (l *layer) close() {
	l.source.close()
	l.source = nil
}

// decode reads the pictures and the sounds, which can take seconds.
func (l *layer) decode() {
	s, builtIn := l.source, l.where == ""
	for _, e := range s.entries() {
		switch {
		case l.used[e.path]:
		case e.kind == pictureFile && builtIn:
			l.pictures[e.name] = lazyDrawing(s, e.path)
		case e.kind == pictureFile && e.folder == "" && slices.Contains(ownPictureNames, e.name):
			take(l, s, e, l.pictures, func(data []byte) (picture, error) { return decodePicture(data, e.name) }, "Export it again as PNG, JPEG, WebP or SVG.")
		case e.kind == soundFile && e.folder == soundFolder && slices.Contains(soundNames, e.name):
			take(l, s, e, l.sounds, pcm.Decode, "Export it again as WAV or Ogg Vorbis, of at most 10 seconds.")
		default:
			l.explainUnused(s, e)
		}
	}
	slices.SortStableFunc(l.problems, func(a, b Problem) int { return strings.Compare(a.File, b.File) })
}

func take[T any](l *layer, s *source, e entry, into map[string]T, decode func([]byte) (T, error), remedy string) {
	l.used[e.path] = true
	if _, taken := into[e.name]; taken {
		l.note(e.path, "it is not used, since another file has the same name", "Remove the one that you do not want.")
		return
	}
	data, err := s.read(e.path)
	if err != nil {
		l.fault(e.path, err.Error(), "Put a copy of the file itself in the theme, and keep the theme within its limits.")
		return
	}
	thing, err := decode(data)
	if unsupported, ok := errors.AsType[*svg.UnsupportedError](err); ok {
		remedy = unsupported.Remedy
	} else if errors.Is(err, errHuge) {
		remedy = "Scale it down; 512×512 is plenty for all but the arena."
	}
	if err != nil {
		l.fault(e.path, err.Error(), remedy)
	} else {
		into[e.name] = thing
	}
}

// explainUnused says nothing of files such as a licence, or the drawings that pictures were exported from.
func (l *layer) explainUnused(s *source, e entry) {
	names, folder := ownPictureNames, ""
	switch e.kind {
	case other:
		if plainName(e.path) == soundFolder {
			if _, err := s.read(e.path); err != nil {
				l.fault(e.path, err.Error(), "Put a copy of the folder itself in the theme.")
			}
		}
		return
	case fontFile:
		l.note(e.path, "it is not used", `Name it in theme.toml, as in font = "`+e.path+`".`)
		return
	case foreignFile:
		if slices.Contains(names, e.name) || slices.Contains(soundNames, e.name) {
			l.fault(e.path, "its format cannot be read", "Export a picture as PNG, and a sound as WAV.")
		}
		return
	case manifestFile:
		names = []string{"theme"}
	case soundFile:
		names, folder = soundNames, soundFolder+"/"
	case pictureFile:
	}
	switch meant := suggest(e.name, names); {
	case meant == "" && !isPreview(e):
		l.note(e.path, "it is not used, since nothing has that name", "docs/themes.md lists every name.")
	case meant == "":
	case meant != e.name:
		l.fault(e.path, "nothing has that name", didYouMean(folder+meant+e.ending))
	case l.has(e):
	default:
		l.fault(e.path, "it is in the wrong folder", didYouMean(folder+meant+e.ending))
	}
}

// has reports whether the theme has a file of the same name in the right place, so that this one is only a spare.
func (l *layer) has(e entry) bool {
	return e.kind == pictureFile && l.pictures[e.name] != nil || e.kind == soundFile && l.sounds[e.name] != nil
}

func (l *layer) fault(file, what, remedy string) {
	l.problems = append(l.problems, Problem{File: safetext.Truncate(file, 100), What: safetext.Truncate(what, 300), Remedy: safetext.Line(remedy)})
}

func (l *layer) note(file, what, remedy string) {
	l.fault(file, what, remedy)
	l.problems[len(l.problems)-1].Harmless = true
}
