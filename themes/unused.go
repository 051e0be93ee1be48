package themes

import "slices"

// checkUnusedFile records a problem for a file that the theme does not use, if the file looks as though it was meant to
// be used. It is silent about files such as a licence, or the drawings that the pictures were exported from.
func (l *layer) checkUnusedFile(f themeFile) {
	if f.looksLikeMusic() {
		l.checkUnusedMusic(f)
		return
	}
	switch f.kind {
	case otherFile:
		// A sounds directory that is a symbolic link is listed as a file, and cannot be read.
		if normaliseName(f.path) != soundDir {
			return
		}
		if _, err := l.source.read(f.path); err != nil {
			l.addFault(f.path, err.Error(), "Put a copy of the folder itself in the theme.")
		}
	case fontFile:
		l.addWarning(f.path, "it is not used", `Name it in theme.toml, as in font = "`+f.path+`".`)
	case unsupportedFile:
		isKnownName := slices.Contains(allPictureNames, f.name) || slices.Contains(soundNames, f.name)
		// The file is only a spare copy if one of the same name has loaded from the same directory.
		isSpare := (f.dir == "" && l.hasLoaded(pictureFile, f.name)) ||
			(f.dir == soundDir && l.hasLoaded(soundFile, f.name))
		if isKnownName && !isSpare {
			l.addFault(f.path, "its format cannot be read", "Export a picture as PNG, and a sound as WAV.")
		}
	case tomlFile:
		l.checkMisnamedFile(f, []string{manifestStem}, "")
	case soundFile:
		l.checkMisnamedFile(f, soundNames, soundDir+"/")
	case pictureFile:
		l.checkMisnamedFile(f, allPictureNames, "")
	}
}

// checkMisnamedFile records a problem for a file that is unused because of its name or its directory. Files of its kind
// must have one of validNames, and a path that begins with dirPrefix.
func (l *layer) checkMisnamedFile(f themeFile, validNames []string, dirPrefix string) {
	suggestion := suggestName(f.name, validNames)
	if suggestion == "" {
		if !f.isPreview() {
			l.addWarning(f.path, "it is not used, since nothing has that name", "docs/themes.md lists every name.")
		}
		return
	}
	remedy := didYouMean(dirPrefix + suggestion + f.extension)
	if suggestion != f.name {
		l.addFault(f.path, "nothing has that name", remedy)
		return
	}
	// If a file of the same name has loaded from the right directory, this file is only a spare copy.
	if !l.hasLoaded(f.kind, f.name) {
		l.addFault(f.path, "it is in the wrong folder", remedy)
	}
}
