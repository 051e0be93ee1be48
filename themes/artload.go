package themes

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
)

// These limit the bitmaps in the art folders of one theme.
const (
	// maxArtPixels limits the pixels in all the files, and so the time that decoding takes.
	maxArtPixels = 1_000_000_000
	// maxArtBytes limits the memory that the bitmaps take once they are reduced and their empty margins are cut off.
	maxArtBytes = 256 << 20
)

// An artLoader loads and checks the art folders of one layer of a theme, which is not built in.
type artLoader struct {
	layer *layer
	// layers is the theme's whole chain of inheritance, and index is the position of the layer in it.
	layers []*layer
	index  int

	// partNames caches the results of partNamesIn.
	partNames map[string][]string
	// pixelCount and byteCount total the bitmaps so far.
	pixelCount, byteCount int
}

// loadArt loads the art folders of a theme's layers. A rig decides which pictures its ancestors' figures need, so all
// rigs are read first. A layer's list of figures depends on its ancestors' pictures, so those are loaded before it.
func loadArt(layers []*layer) {
	var loaders []*artLoader
	for i, l := range slices.Backward(layers) {
		if !l.isBuiltIn() {
			l.artLoader = &artLoader{layer: l, layers: layers, index: i, partNames: map[string][]string{}}
			loaders = append(loaders, l.artLoader)
		}
	}
	for _, loader := range loaders {
		loader.loadFiles(tomlFile, loader.loadTOML)
	}
	for _, loader := range loaders {
		loader.loadFiles(pictureFile, loader.loadPicture)
		loader.checkFigureList()
	}
	for _, loader := range loaders {
		loader.checkFigureFolders()
		loader.checkFiguresAreWhole()
		loader.checkStageFolders()
	}
}

// layerAndAncestors returns the layer and its ancestors.
func (a *artLoader) layerAndAncestors() []*layer { return a.layers[a.index:] }

// loadFiles calls load with each of the layer's files of one kind that belongs where it is in an art folder.
func (a *artLoader) loadFiles(kind fileKind, load func(themeFile)) {
	for _, f := range a.layer.source.classifiedFiles() {
		if f.kind == kind && a.hasKnownName(f) {
			load(f)
		}
	}
}

// hasKnownName reports whether a file has a name that the game looks for in that file's art folder.
func (a *artLoader) hasKnownName(f themeFile) bool {
	if f.kind != tomlFile && path.Dir(f.dir) == stageDir {
		_, ok := stageLayerNumber(f.name)
		return ok
	}
	return slices.Contains(a.namesIn(f.dir, f.kind), f.name)
}

// namesIn returns the names that TOML files, or else pictures, may have in a directory. It returns nil for a directory
// that is not in an art folder, and for a stage, whose layers have no fixed names.
func (a *artLoader) namesIn(dir string, kind fileKind) []string {
	isFigure := path.Dir(dir) == figureDir
	switch {
	case kind != tomlFile && isFigure:
		return a.partNamesIn(dir)
	case kind != tomlFile:
		return spriteNamesIn(dir)
	case isFigure || dir == figureDir:
		return []string{rigStem}
	case dir == monsterDir || dir == effectDir:
		return []string{dir}
	default:
		return nil
	}
}

// spriteNamesIn returns the names of the pictures directly in the folder of figures, monsters, effects or screens,
// or else nil.
func spriteNamesIn(dir string) []string {
	switch dir {
	case figureDir:
		return builtInFigures
	case monsterDir:
		poses := slices.Concat(monsterNames, withSuffix(monsterNames, attackSuffix))
		return slices.Concat(poses, withSuffix(poses, clothSuffix))
	case effectDir:
		return effectSpriteNames()
	case screenDir:
		return screenNames
	default:
		return nil
	}
}

// partNamesIn returns the names of the pictures that a figure's rig can show, in this layer or in one that inherits it.
func (a *artLoader) partNamesIn(dir string) []string {
	if a.partNames[dir] == nil {
		for i := range a.index + 1 {
			a.partNames[dir] = append(a.partNames[dir], rigPictureNames(findRig(a.layers[i:], dir))...)
		}
	}
	return a.partNames[dir]
}

// artKey returns the name under which artFiles holds the picture in a file that belongs in its folder.
func artKey(f themeFile) string {
	if path.Dir(f.dir) != stageDir {
		return f.name
	}
	number, _ := stageLayerNumber(f.name)
	return strconv.Itoa(number)
}

// hasLoaded reports whether the layer already has what a file that belongs in its folder would supply.
func (a *artLoader) hasLoaded(f themeFile) bool {
	files := a.layer.art()
	if f.kind == tomlFile {
		return files.rigs[f.dir] != nil || files.canvases[f.dir] != nil
	}
	return files.pictures[f.dir][artKey(f)] != nil
}

// read marks a file as used, and returns its content. If the file cannot be read, or another file has already supplied
// the same thing, it records a problem and returns false.
func (a *artLoader) read(f themeFile) (data []byte, ok bool) {
	if !a.hasLoaded(f) {
		return a.layer.readFile(f)
	}
	if path.Dir(f.dir) == stageDir {
		a.layer.skipDuplicate(f, "number")
	} else {
		a.layer.skipDuplicate(f, "name")
	}
	return nil, false
}

func (a *artLoader) loadTOML(f themeFile) {
	data, ok := a.read(f)
	switch {
	case !ok:
	case f.name == rigStem:
		a.loadRig(f, data)
	default:
		a.loadCanvases(f, data)
	}
}

func (a *artLoader) loadRig(f themeFile, data []byte) {
	rig, warnings, err := parseRig(data)
	if err != nil {
		a.addSettingFault(f, err)
		return
	}
	a.layer.art().rigs[f.dir] = rig
	for _, warning := range warnings {
		a.layer.addWarning(f.path, warning.Error(), warning.remedy)
	}
}

func (a *artLoader) loadCanvases(f themeFile, data []byte) {
	names := monsterNames
	if f.dir == effectDir {
		names = effectSpriteNames()
	}
	canvases, errs := parseCanvases(data, names)
	a.layer.art().canvases[f.dir] = canvases
	for _, err := range errs {
		a.addSettingFault(f, err)
	}
}

// addSettingFault records an error from parsing a TOML file.
func (a *artLoader) addSettingFault(f themeFile, err error) {
	remedy := syntaxRemedy
	if mistake, ok := errors.AsType[settingError](err); ok {
		remedy = mistake.remedy
	}
	a.layer.addFault(f.path, err.Error(), remedy)
}

// loadPicture adds a picture to the layer's art, or else records why it cannot.
func (a *artLoader) loadPicture(f themeFile) {
	const remedy = "Scale the pictures down, or draw them as SVG."
	data, ok := a.read(f)
	if !ok {
		return
	}
	if !a.countPixels(data) {
		what := fmt.Sprintf("it takes the art folders over %d megapixels", maxArtPixels/1_000_000)
		a.layer.addFault(f.path, what, remedy)
		return
	}
	p, ok := a.layer.decodePictureFile(f, data, maxShownArtSide(f))
	if !ok {
		return
	}
	// An SVG file is parsed again whenever it is drawn, because its text is far smaller than its drawing.
	load := func() picture {
		p, _ := decodeSVG(data) // it has been parsed once already
		return p
	}
	if levels, isBitmap := p.(mipmap); isBitmap {
		trimmed := levels.trimmed()
		if a.byteCount+trimmed.byteCount() > maxArtBytes {
			what := fmt.Sprintf("it takes the art folders over %d MB of memory", maxArtBytes>>20)
			a.layer.addFault(f.path, what, remedy)
			return
		}
		a.byteCount += trimmed.byteCount()
		load = func() picture { return trimmed }
	}
	a.layer.art().addPicture(f.dir, artKey(f), load)
	a.checkPartShape(f, p)
}

// countPixels adds the pixels that a bitmap's header declares to the total, unless they take it over maxArtPixels.
func (a *artLoader) countPixels(data []byte) (isWithinLimit bool) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || max(config.Width, config.Height) > maxBitmapSide { // decodePicture deals with these
		return true
	}
	if a.pixelCount+config.Width*config.Height > maxArtPixels {
		return false
	}
	a.pixelCount += config.Width * config.Height
	return true
}

// maxShownArtSide returns the largest size, in pixels, at which the largest window shows a picture in an art folder.
func maxShownArtSide(f themeFile) int {
	if strings.HasPrefix(f.dir, stageDir) || f.name == titleBackdropName || f.name == campaignMapName {
		return maxBitmapSide
	}
	return maxShownFigureSide
}

// checkPartShape records a warning if a picture is a part of a figure, and does not have the shape of the rig's canvas.
func (a *artLoader) checkPartShape(f themeFile, p picture) {
	const tolerance = 0.03
	if path.Dir(f.dir) != figureDir {
		return
	}
	size := findRig(a.layerAndAncestors(), f.dir).Canvas
	if width, height := p.size(); math.Abs(width/height*size.Y/size.X-1) > tolerance {
		what := fmt.Sprintf("it does not have the shape of the rig's canvas, %g×%g, and so is centred on it",
			size.X, size.Y)
		a.layer.addWarning(f.path, what, "Export the whole canvas, with the part in its place.")
	}
}

// figureNames returns the names of all the figures of which the layers have pictures, sorted.
func figureNames(layers []*layer) []string {
	names := map[string]bool{}
	for _, l := range layers {
		for _, name := range l.art().subdirs(figureDir) {
			names[name] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}
