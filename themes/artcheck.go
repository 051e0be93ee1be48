package themes

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"spellcast/internal/media/art"
)

// maxListedPictures is how many missing pictures one problem names.
const maxListedPictures = 6

// checkFigureList records a fault for each figure that the manifest names but that has no pictures. The seat then
// keeps the figure that it inherits.
func (a *artLoader) checkFigureList() {
	known := figureNames(a.layerAndAncestors())
	for seat, name := range a.layer.figures {
		if name == "" || slices.Contains(known, name) {
			continue
		}
		remedy := fmt.Sprintf("Put its parts in %s/%.40s.", figureDir, name)
		if suggestion := suggestName(name, known); suggestion != "" {
			remedy = didYouMean(suggestion)
		}
		a.layer.addFault(manifestName, fmt.Sprintf("there is no figure %.40q", name), remedy)
		a.layer.figures[seat] = ""
	}
}

// seatedFigures returns the names of the figures that have a seat, in the layer or in one that inherits it, and then
// those of the built-in figures, which opponents bring to any seat.
func (a *artLoader) seatedFigures() []string {
	var names []string
	for i := range a.index + 1 {
		for seat := range wizardNames {
			names = append(names, path.Base(figureDirOf(a.layers[i:], seat)))
		}
	}
	return append(names, builtInFigures...)
}

// checkFigureFolders records a problem for each of the layer's figures that has no seat.
func (a *artLoader) checkFigureFolders() {
	const what = "no seat has this figure"
	const remedy = "Pick it in your profile, or name it in theme.toml, as in figures = [%.40q]."
	seated := a.seatedFigures()
	for _, name := range a.layer.art().subdirs(figureDir) {
		if slices.Contains(seated, name) {
			continue
		}
		dir := path.Join(figureDir, name)
		if suggestion := suggestName(name, seated); suggestion != "" {
			a.layer.addFault(dir, what, didYouMean(path.Join(figureDir, suggestion)))
		} else {
			a.layer.addWarning(dir, what, fmt.Sprintf(remedy, name))
		}
	}
}

// checkFiguresAreWhole records a warning for each puppet to which the layer gives a rig or pictures, if the
// figure would show no gesture, or would lose a part in some pose.
func (a *artLoader) checkFiguresAreWhole() {
	for _, dir := range a.changedPuppetDirs() {
		missing := missingPictures(a.layerAndAncestors(), dir)
		if extra := len(missing) - maxListedPictures; extra > 0 {
			missing = append(missing[:maxListedPictures], fmt.Sprintf("and %d more", extra))
		}
		if len(missing) > 0 {
			what := "its rig shows pictures that it lacks: " + strings.Join(missing, ", ")
			a.layer.addWarning(dir, what, "Add them, or give the figure a rig that does not name them.")
		}
	}
}

// changedPuppetDirs returns the directories of the seated and the built-in puppets that the layer changes.
func (a *artLoader) changedPuppetDirs() []string {
	var dirs []string
	for seat := range wizardNames {
		dir := figureDirOf(a.layerAndAncestors(), seat)
		isChanged := a.layer.hasPuppet(dir) || a.layer.art().rigs[figureDir] != nil
		if _, isSingle := figureLayer(a.layerAndAncestors(), seat); isChanged && !isSingle {
			dirs = append(dirs, dir)
		}
	}
	for _, name := range builtInFigures {
		if dir := path.Join(figureDir, name); a.layer.hasPuppet(dir) {
			dirs = append(dirs, dir)
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// missingPictures returns the names of the pictures that a figure lacks, apart from those of a part that it lacks even
// in the idle pose. No figure can do without its hands.
func missingPictures(layers []*layer, dir string) []string {
	rig := findRig(layers, dir)
	has := func(name string) bool { return findArtPicture(layers, dir, name).load != nil }
	needed := handPictureNames(rig)
	for i, idle := range rig.Pose(art.PoseIdle) {
		if !has(idle.Picture) {
			continue
		}
		for _, pose := range rig.Poses {
			needed = append(needed, pose[i].Picture)
		}
	}
	slices.Sort(needed)
	return slices.DeleteFunc(slices.Compact(needed), func(name string) bool { return name == "" || has(name) })
}

// checkStageFolders records a warning for a new stage whose name is nearly that of a built-in stage.
func (a *artLoader) checkStageFolders() {
	for _, name := range a.layer.art().subdirs(stageDir) {
		if suggestion := suggestName(name, defaultStages); suggestion != "" && suggestion != name {
			const what = "it is a new stage, so the inherited stages are not shown"
			a.layer.addWarning(path.Join(stageDir, name), what, didYouMean(path.Join(stageDir, suggestion)))
		}
	}
}

// checkUnusedFile records a problem for an unused file that was probably meant for the stage. It reports whether it has
// dealt with the file, which may need no problem.
func (a *artLoader) checkUnusedFile(f themeFile) bool {
	topDir, _, _ := strings.Cut(f.dir, "/")
	switch {
	case topDir == templateDir:
		return true
	case f.kind == otherFile:
		return a.checkLinkedFolder(f)
	case f.kind == unsupportedFile && a.hasKnownName(f):
		if !a.hasLoaded(f) { // Otherwise the file is only a spare copy.
			a.layer.addFault(f.path, "its format cannot be read", "Export it as PNG.")
		}
		return true
	case f.kind != pictureFile && f.kind != tomlFile:
		return false
	case slices.Contains(artDirs, topDir):
		return a.checkFileInArtFolder(f)
	default:
		return a.checkFileOutsideArtFolders(f, topDir)
	}
}

// checkLinkedFolder records a fault if a file stands where a folder of art should be, and cannot be read. That is how a
// symbolic link to a directory is listed.
func (a *artLoader) checkLinkedFolder(f themeFile) bool {
	if !slices.Contains(artDirs, normaliseName(f.path)) && f.dir != figureDir && f.dir != stageDir {
		return false
	}
	if _, err := a.layer.source.read(f.path); err != nil {
		a.layer.usedFiles[f.path] = true
		a.layer.addFault(f.path, err.Error(), "Put a copy of the folder itself in the theme.")
	}
	return true
}

// checkFileInArtFolder is checkUnusedFile for a picture or a TOML file in an art folder.
func (a *artLoader) checkFileInArtFolder(f themeFile) bool {
	isPicture := f.kind == pictureFile
	if isPicture && path.Dir(f.dir) == stageDir {
		what := fmt.Sprintf("it is not used, since its name does not begin with a number up to %d", maxStageLayerNumber)
		a.layer.addWarning(f.path, what, fmt.Sprintf("Number it from the back, as in 1-%s%s.", f.name, f.extension))
		return true
	}
	if home, ok := a.findRightFolder(f); ok {
		if !a.hasLoaded(home) { // Otherwise the file is only a spare copy.
			a.layer.addFault(f.path, "it is in the wrong folder", didYouMean(home.tidyPath()))
		}
		return true
	}
	if isPicture && slices.Contains(allPictureNames, f.name) {
		return false
	}
	meant := f
	meant.name = suggestName(f.name, a.namesIn(f.dir, f.kind))
	switch {
	case meant.name != "":
		a.layer.addFault(f.path, "nothing has that name", didYouMean(meant.tidyPath()))
	case isPicture && path.Dir(f.dir) == figureDir:
		const what = "it is not used, since the figure's rig names no such picture"
		a.layer.addWarning(f.path, what, "Rename it, or name it in a rig.toml.")
	case isPicture && f.dir == stageDir:
		const what = "it is not used, since it is not in the folder of a stage"
		a.layer.addWarning(f.path, what, fmt.Sprintf("Move it to stages/%s/1%s.", f.name, f.extension))
	default:
		return false
	}
	return true
}

// checkFileOutsideArtFolders is checkUnusedFile for a picture or a TOML file that is in no art folder. Unless the name
// of an art folder is misspelt, the problem is harmless, since such a file may have another purpose, as logo.png may.
func (a *artLoader) checkFileOutsideArtFolders(f themeFile, topDir string) bool {
	meant := f
	meant.dir = suggestName(topDir, artDirs) + strings.TrimPrefix(f.dir, topDir)
	if a.hasKnownName(meant) {
		if !a.hasLoaded(meant) && !a.layer.hasLoaded(f.kind, f.name) { // Otherwise the file is only a spare copy.
			a.layer.addFault(f.path, "it is in the wrong folder", didYouMean(meant.tidyPath()))
		}
		return true
	}
	home, ok := a.findRightFolder(f)
	if !ok || slices.Contains(allPictureNames, f.name) {
		return false
	}
	if !a.hasLoaded(home) {
		a.layer.addWarning(f.path, "it is not used in this folder", didYouMean(home.tidyPath()))
	}
	return true
}

// findRightFolder returns a file as it would be in the art folder where its name belongs, if there is such a folder.
func (a *artLoader) findRightFolder(f themeFile) (home themeFile, ok bool) {
	seated := a.seatedFigures()
	figure := cmp.Or(suggestName(path.Base(f.dir), seated), seated[0])
	dirs := []string{monsterDir, effectDir, screenDir, figureDir, path.Join(figureDir, figure)}
	if f.dir == stageDir || slices.Contains(defaultStages, path.Base(f.dir)) {
		stage := cmp.Or(suggestName(path.Base(f.dir), defaultStages), defaultStages[0])
		dirs = append(dirs, path.Join(stageDir, stage))
	}
	home = f
	for _, home.dir = range dirs {
		if a.hasKnownName(home) {
			return home, true
		}
	}
	return themeFile{}, false
}
