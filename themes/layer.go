package themes

import (
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"
	"sync"

	"spellcast/internal/media/pcm"
	"spellcast/internal/media/svg"
	"spellcast/internal/sys/safetext"
)

// These limit how many characters of a file's path and of a description a Problem holds.
const (
	maxProblemFileLength = 100
	maxProblemWhatLength = 300
)

// A layer holds what one theme provides itself, without anything that it inherits.
type layer struct {
	id, name, author string
	// parent is the name of the theme that this one inherits from, as the manifest gives it, or is empty.
	parent string
	// path is the absolute path of the theme's directory or zip file. It is empty for a built-in theme.
	path string
	// dirs lists the theme's directory and its subdirectories, for Theme.Watch. It is empty for a zip file.
	dirs []string
	// source gives access to the theme's files. It is nil once the theme has been loaded.
	source *source
	// artLoader loads and checks the art folders. It is nil for a built-in theme, and once the theme has been loaded.
	artLoader *artLoader

	// These hold the settings of the manifest, by key.
	colours map[string]color.NRGBA
	flags   map[string]bool
	fonts   map[string][]byte
	// figures holds the name of the figure for each of the first seats.
	figures []string

	// These hold the decoded files, by name.
	pictures map[string]picture
	sounds   map[string]pcm.Clip
	// pictureFiles holds the path of each picture's file, by name. It is empty for a built-in theme.
	pictureFiles map[string]string
	// art returns the content of the art folders. A built-in theme lists them on first use.
	art func() *artFiles

	// music holds the music files, by name.
	music map[string]musicFile

	// usedFiles holds the paths of the files that have a role in the theme, whether or not they could be loaded.
	usedFiles map[string]bool
	problems  []Problem
}

// openLayer makes a layer and reads its manifest, but no pictures or sounds. The layer takes ownership of the source.
// An error means that no part of the theme should be used, and the source is then closed.
func openLayer(id, path string, src *source) (*layer, error) {
	l := &layer{
		id:           id,
		name:         displayText(id),
		path:         path,
		dirs:         src.dirs,
		source:       src,
		colours:      map[string]color.NRGBA{},
		flags:        map[string]bool{},
		fonts:        map[string][]byte{},
		pictures:     map[string]picture{},
		sounds:       map[string]pcm.Clip{},
		pictureFiles: map[string]string{},
		usedFiles:    map[string]bool{},
	}
	l.art = sync.OnceValue(newArtFiles)
	if l.isBuiltIn() {
		l.art = builtInArt[id]
	}
	files := src.classifiedFiles()
	if i := slices.IndexFunc(files, themeFile.isManifest); i >= 0 {
		if err := readManifest(l, files[i].path); err != nil {
			l.close()
			return nil, err
		}
	}
	return l, nil
}

func (l *layer) close() {
	l.source.close()
	l.source = nil
	l.artLoader = nil
}

func (l *layer) isBuiltIn() bool { return l.path == "" }

func (l *layer) isDefault() bool { return l.isBuiltIn() && l.id == defaultID }

// loadMedia decodes the layer's pictures and sounds, which can take seconds, and checks the files that are left over.
func (l *layer) loadMedia() {
	l.loadMusic()
	var unused []themeFile
	for _, f := range l.source.classifiedFiles() {
		if l.usedFiles[f.path] { // the manifest, a font, music or art
			continue
		}
		switch {
		case f.kind == pictureFile && l.isBuiltIn():
			l.pictures[f.name] = newLazyVectorPicture(l.source.files[f.path])
		case f.kind == pictureFile && f.dir == "" && slices.Contains(allPictureNames, f.name):
			l.loadPicture(f)
		case f.kind == soundFile && f.dir == soundDir && slices.Contains(soundNames, f.name):
			l.loadSound(f)
		default:
			unused = append(unused, f)
		}
	}
	for _, f := range unused {
		if l.isBuiltIn() || !l.artLoader.checkUnusedFile(f) {
			l.checkUnusedFile(f)
		}
	}
	slices.SortStableFunc(l.problems, func(a, b Problem) int { return strings.Compare(a.File, b.File) })
}

// loadPicture adds a picture to the layer, or else records why it cannot.
func (l *layer) loadPicture(f themeFile) {
	data, ok := l.readMediaFile(f)
	if !ok {
		return
	}
	if p, ok := l.decodePictureFile(f, data, maxShownSide(f.name)); ok {
		l.pictures[f.name] = p
		l.pictureFiles[f.name] = f.path
	}
}

// decodePictureFile is like decodePicture, but records the file's problems. It returns false if there is no picture.
func (l *layer) decodePictureFile(f themeFile, data []byte, shownSide int) (picture, bool) {
	p, err := decodePicture(data, shownSide)
	if err != nil {
		l.addFault(f.path, err.Error(), pictureRemedy(err))
		return nil, false
	}
	if vector, ok := p.(vectorPicture); ok {
		for _, warning := range vector.drawing().Warnings() {
			l.addWarning(f.path, warning.What, warning.Remedy)
		}
	}
	if isAnimatedPNG(data) {
		l.addWarning(f.path, "it is animated, and only one frame is shown", "Export the frame that you want as PNG.")
	}
	return p, true
}

// pictureRemedy returns the advice for an error from decodePicture.
func pictureRemedy(err error) string {
	if unsupported, ok := errors.AsType[*svg.UnsupportedError](err); ok {
		return unsupported.Remedy
	}
	if unsupported, ok := errors.AsType[unsupportedFormError](err); ok {
		return unsupported.remedy
	}
	if errors.As(err, new(oversizeError)) {
		return "Scale it down; 1024×1024 is plenty for all but a backdrop."
	}
	return "Export it again as PNG, JPEG, WebP or SVG."
}

// loadSound adds a sound to the layer, or else records why it cannot.
func (l *layer) loadSound(f themeFile) {
	data, ok := l.readMediaFile(f)
	if !ok {
		return
	}
	sound, err := pcm.DecodeSound(data)
	if err != nil {
		l.addFault(f.path, err.Error(), soundRemedy(err))
		return
	}
	l.sounds[f.name] = sound.Clip
	if sound.Channels > 2 {
		what := fmt.Sprintf("it has %d channels, and only the first two are played", sound.Channels)
		l.addWarning(f.path, what, "Export it in mono or stereo.")
	}
	if sound.IsSilent {
		l.addWarning(f.path, "it is silent", "Export it again, unless you mean to switch this sound off.")
	}
}

// soundRemedy returns the advice for an error from pcm.DecodeSound.
func soundRemedy(err error) string {
	if errors.As(err, new(*pcm.UnsupportedError)) {
		return "Export it as an ordinary WAV (16-bit PCM), or as Ogg Vorbis."
	}
	return "Export it again as WAV or Ogg Vorbis, of at most 10 seconds."
}

// readMediaFile marks a picture or sound file as used, and returns its content. If the file cannot be read, or another
// file has already supplied the same picture or sound, it records a problem and returns false.
func (l *layer) readMediaFile(f themeFile) (data []byte, ok bool) {
	if l.hasLoaded(f.kind, f.name) {
		l.skipDuplicate(f, "name")
		return nil, false
	}
	return l.readFile(f)
}

// skipDuplicate records that a file is left out because another has the same name, or the same number.
func (l *layer) skipDuplicate(f themeFile, shared string) {
	l.usedFiles[f.path] = true
	what := "it is not used, since another file has the same " + shared
	l.addWarning(f.path, what, "Remove the one that you do not want.")
}

// readFile marks a file as used, and returns its content. If it cannot, it records a problem and returns false.
func (l *layer) readFile(f themeFile) (data []byte, ok bool) {
	l.usedFiles[f.path] = true
	data, err := l.source.read(f.path)
	if err != nil {
		const remedy = "Put a copy of the file itself in the theme, and keep the theme within its limits."
		l.addFault(f.path, err.Error(), remedy)
		return nil, false
	}
	return data, true
}

// hasLoaded reports whether the layer already has the picture or the sound with the given name.
func (l *layer) hasLoaded(kind fileKind, name string) bool {
	return (kind == pictureFile && l.pictures[name] != nil) || (kind == soundFile && l.sounds[name] != nil)
}

// addFault records a problem that keeps a part of the theme from loading.
func (l *layer) addFault(file, what, remedy string) {
	l.problems = append(l.problems, newProblem(file, what, remedy))
}

// addWarning records a harmless problem.
func (l *layer) addWarning(file, what, remedy string) {
	l.problems = append(l.problems, newWarning(file, what, remedy))
}

// newWarning is like newProblem, but the problem is harmless.
func newWarning(file, what, remedy string) Problem {
	p := newProblem(file, what, remedy)
	p.Harmless = true
	return p
}

// newProblem returns a problem whose text is safe to print, although parts of that text come from the theme's files.
func newProblem(file, what, remedy string) Problem {
	return Problem{
		File:   safetext.Truncate(file, maxProblemFileLength),
		What:   safetext.Truncate(what, maxProblemWhatLength),
		Remedy: safetext.Line(remedy),
	}
}
