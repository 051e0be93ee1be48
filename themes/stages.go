package themes

import (
	"image"
	"math"
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"spellcast/internal/media/art"
)

// maxStageLayerNumber is the highest number that a stage's layer may have.
const maxStageLayerNumber = 99

// maxBackdropBands limits how many goroutines draw one backdrop. A shape is outlined again for each band that it spans.
const maxBackdropBands = 4

// defaultStages names the built-in stages in their order.
var defaultStages = []string{"tower", "library", "glade"}

// subdirs returns the names of the subdirectories of an art folder that hold pictures, sorted.
func (a *artFiles) subdirs(artDir string) []string {
	var names []string
	for dir := range a.pictures {
		if name, ok := strings.CutPrefix(dir, artDir+"/"); ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// stageNames returns the names of the theme's stages, or else the layer whose single arena picture replaces them. A
// layer that only changes stages that it inherits keeps them all. A layer that has any other stage has only its own.
func (t *Theme) stageNames() (names []string, arenaOwner *layer) {
	names = defaultStages
	for _, l := range slices.Backward(t.layers) {
		own := l.art().subdirs(stageDir)
		switch {
		case len(own) == 0 && l.pictures[arenaName] != nil:
			names, arenaOwner = nil, l
		case slices.ContainsFunc(own, func(name string) bool { return !slices.Contains(names, name) }):
			names, arenaOwner = own, nil
		}
	}
	return names, arenaOwner
}

// changesStage reports whether a layer other than the default theme has a picture for the named stage.
func (t *Theme) changesStage(name string) bool {
	return t.changesArt(func(files *artFiles) bool { return files.pictures[path.Join(stageDir, name)] != nil })
}

func (t *Theme) buildStages() []*art.Backdrop {
	names, arenaOwner := t.stageNames()
	if arenaOwner != nil {
		return []*art.Backdrop{t.newBackdrop(arenaName, false, arenaOwner.singlePicture(arenaName))}
	}
	var stages []*art.Backdrop
	for _, name := range names {
		dir := path.Join(stageDir, name)
		var sources []ownedPicture
		for number := range maxStageLayerNumber + 1 {
			if source := findArtPicture(t.layers, dir, strconv.Itoa(number)); source.load != nil {
				sources = append(sources, source)
			}
		}
		stages = append(stages, t.newBackdrop(name, true, sources...))
	}
	return stages
}

// buildTitle returns the title's backdrop, for which the single arena picture of a nearer layer stands in.
func (t *Theme) buildTitle() *art.Backdrop {
	source := findArtPicture(t.layers, screenDir, titleBackdropName)
	for _, l := range t.layers[:slices.Index(t.layers, source.owner)] {
		if l.pictures[arenaName] != nil {
			return t.newBackdrop(arenaName, false, l.singlePicture(arenaName))
		}
	}
	return t.newBackdrop(titleBackdropName, false, source)
}

// newBackdrop returns a backdrop of pictures, from the back to the front. It loads them in parallel, and then draws
// horizontal bands in parallel.
func (t *Theme) newBackdrop(name string, hasFloor bool, sources ...ownedPicture) *art.Backdrop {
	return &art.Backdrop{Name: name, HasFloor: hasFloor, Draw: func(dst *image.RGBA) {
		pictures := make([]picture, len(sources))
		inParallel(len(sources), func(i int) { pictures[i] = sources[i].load() })
		bandCount := min(runtime.GOMAXPROCS(0), maxBackdropBands)
		inParallel(bandCount, func(band int) {
			r := dst.Rect
			r.Min.Y = dst.Rect.Min.Y + dst.Rect.Dy()*band/bandCount
			r.Max.Y = dst.Rect.Min.Y + dst.Rect.Dy()*(band+1)/bandCount
			for i, p := range pictures {
				style := t.styleFor(p, sources[i].owner, arenaName)
				p.draw(dst.SubImage(r).(*image.RGBA), cover(p, dst.Rect, hasFloor), style)
			}
		})
	}}
}

// cover returns the smallest rectangle of a picture's shape that covers an area. It is centred on the area, except
// that a floor lies on the area's bottom edge.
func cover(p picture, area image.Rectangle, hasFloor bool) image.Rectangle {
	width, height := p.size()
	scale := max(float64(area.Dx())/width, float64(area.Dy())/height)
	size := image.Pt(int(math.Round(width*scale)), int(math.Round(height*scale)))
	corner := area.Min.Add(area.Size().Sub(size).Div(2))
	if hasFloor {
		corner.Y = area.Max.Y - size.Y
	}
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

// inParallel calls a function with each number from 0 up to count, on a goroutine each, and waits for all the calls.
func inParallel(count int, do func(i int)) {
	var group sync.WaitGroup
	for i := range count {
		group.Go(func() { do(i) })
	}
	group.Wait()
}
