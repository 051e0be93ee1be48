package themes

import (
	"io/fs"
	"path"
	"strconv"
	"strings"
	"sync"

	"spellcast/assets"
	"spellcast/internal/media/art"
	"spellcast/internal/media/svg"
)

// These are the art folders: the directories inside a theme that hold what the stage shows.
const (
	figureDir  = "figures"
	monsterDir = "monsters"
	effectDir  = "effects"
	stageDir   = "stages"
	screenDir  = "screens"
)

var artDirs = []string{figureDir, monsterDir, effectDir, stageDir, screenDir}

// rigStem is the name of a rig's file, without its extension.
const rigStem = "rig"

// A pictureLoader returns a picture. For built-in art it parses the file on every call, so that no memory is held.
type pictureLoader func() picture

// artFiles holds the content of the art folders of one layer.
type artFiles struct {
	// pictures is keyed by directory, such as "figures/witch", and then by name. The name of a stage's layer is only
	// its number.
	pictures map[string]map[string]pictureLoader
	// rigs is keyed by directory: "figures" for the shared rig, and for example "figures/witch" for a figure's own.
	rigs map[string]*art.Rig
	// canvases is keyed by directory, "monsters" or "effects", and then by name.
	canvases map[string]map[string]canvas
}

func newArtFiles() *artFiles {
	return &artFiles{
		pictures: map[string]map[string]pictureLoader{},
		rigs:     map[string]*art.Rig{},
		canvases: map[string]map[string]canvas{},
	}
}

func (a *artFiles) addPicture(dir, name string, load pictureLoader) {
	if a.pictures[dir] == nil {
		a.pictures[dir] = map[string]pictureLoader{}
	}
	a.pictures[dir][name] = load
}

// stageLayerNumber returns the number with which the name of a stage's layer begins, as in "2-far".
func stageLayerNumber(name string) (number int, ok bool) {
	digits, _, _ := strings.Cut(name, "-")
	number, err := strconv.Atoi(digits)
	return number, err == nil && number >= 0 && number <= maxStageLayerNumber
}

// builtInArt holds, by ID, a function that returns the art of each built-in theme. All themes share the result.
var builtInArt = func() map[string]func() *artFiles {
	listers := map[string]func() *artFiles{}
	for _, id := range builtInIDs {
		listers[id] = sync.OnceValue(func() *artFiles { return listBuiltInArt(id) })
	}
	return listers
}()

// listBuiltInArt reads the TOML files in a built-in theme's art folders, and lists the pictures without reading them.
// It ignores errors, because the files are embedded and a test loads them as strictly as a player's theme.
func listBuiltInArt(id string) *artFiles {
	files := newArtFiles()
	for _, dir := range artDirs {
		files.addEmbeddedDir(path.Join("themes", id), dir)
	}
	return files
}

// addEmbeddedDir adds a directory of the built-in theme at root, with its subdirectories.
func (a *artFiles) addEmbeddedDir(root, dir string) {
	entries, _ := fs.ReadDir(assets.Themes, path.Join(root, dir))
	for _, entry := range entries {
		read := func() []byte {
			data, _ := assets.Themes.ReadFile(path.Join(root, dir, entry.Name()))
			return data
		}
		name, isPicture := strings.CutSuffix(entry.Name(), ".svg")
		switch {
		case entry.IsDir():
			a.addEmbeddedDir(root, path.Join(dir, name))
		case isPicture:
			if path.Dir(dir) == stageDir {
				name, _, _ = strings.Cut(name, "-")
			}
			a.addPicture(dir, name, func() picture {
				drawing, _ := svg.Parse(read())
				return vectorPicture{drawing: func() *svg.Drawing { return drawing }}
			})
		case name == rigStem+".toml":
			a.rigs[dir], _, _ = parseRig(read())
		default:
			a.canvases[dir], _ = parseCanvases(read(), nil)
		}
	}
}

// findArtPicture returns the picture with a name in a directory, from the first of the layers that has it. It returns
// the zero value if none has.
func findArtPicture(layers []*layer, dir, name string) ownedPicture {
	for _, l := range layers {
		if load := l.art().pictures[dir][name]; load != nil {
			return ownedPicture{load: load, owner: l}
		}
	}
	return ownedPicture{}
}
