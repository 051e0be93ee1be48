package themes

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"spellcast/internal/media/art"
)

// partPNG returns a PNG file of the default rig's shape, in one colour.
func partPNG(c color.Color) string {
	return encodePNG(filled(image.NewRGBA(image.Rect(0, 0, 21, 20)), c))
}

// drawnSprite returns a sprite's whole canvas, drawn at one pixel to ten units.
func drawnSprite(sprite *art.Sprite) *image.RGBA {
	img := image.NewRGBA(scaledCanvas(sprite.Size, 0.1))
	sprite.Draw(img, img.Rect)
	return img
}

// isSolid reports whether a sprite exists, and all that is visible of it has one colour at its centre and its corner.
func isSolid(sprite *art.Sprite, c color.RGBA) bool {
	if sprite == nil {
		return false
	}
	img := drawnSprite(sprite)
	r := art.VisibleBounds(img)
	centre := r.Min.Add(r.Max).Div(2)
	return isNearColour(img.RGBAAt(centre.X, centre.Y), c) && isNearColour(img.RGBAAt(r.Min.X, r.Min.Y), c)
}

func drawnBackdrop(backdrop *art.Backdrop) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 60, 20))
	backdrop.Draw(img)
	return img
}

// mustLoadCleanly loads a theme from its files, and fails the test if it has any problem.
func mustLoadCleanly(t *testing.T, files fileTree) *Theme {
	t.Helper()
	theme := mustLoad(t, "", files.asDir(t))
	if theme.Problems != nil {
		t.Error(theme.Problems)
	}
	return theme
}

func TestEveryBuiltInSpriteAndBackdropDraws(t *testing.T) {
	for _, id := range builtInIDs {
		theme := mustLoad(t, "", id)
		set := theme.Art()
		isDefault := id == defaultID
		if set != theme.Art() || (set.Logo != nil) != isDefault || (set.Victory != nil) != isDefault {
			t.Errorf("%s builds its art twice, or has the wrong lettering", id)
		}
		var sprites []*art.Sprite
		for _, figure := range set.Figures {
			if (figure.Rig != nil) != isDefault || (figure.Picture != nil) == isDefault {
				t.Fatalf("%s has the wrong kind of figure", id)
			}
			sprites = append(sprites, figure.Portrait)
			if isDefault {
				sprites = append(sprites, figure.Parts.Sprites()...)
			} else {
				sprites = append(sprites, figure.Picture)
			}
			if portrait := drawnSprite(figure.Portrait); portrait.RGBAAt(1, 18).A != 0 || coverage(portrait) < 0.3 {
				t.Errorf("%s's portrait of %s is not a full disc", id, figure.Portrait.Name)
			}
		}
		for _, name := range monsterNames {
			sprites = append(sprites, set.Monsters[name].Standing.Sheet.Sprites()...)
		}
		if isDefault {
			sprites = append(sprites, set.Logo, set.Victory, set.Defeat, set.Draw)
			for _, name := range effectSpriteNames() {
				sprites = append(sprites, set.Effects.Sprite(name))
			}
		}
		for i, sprite := range sprites {
			if sprite == nil || art.VisibleBounds(drawnSprite(sprite)).Empty() {
				t.Errorf("%s's sprite %d is missing or blank: %v", id, i, sprite)
			}
		}
		for _, backdrop := range append(slices.Clone(set.Stages), set.Title, set.CampaignMap) {
			if covered := coverage(drawnBackdrop(backdrop)); covered < 0.99 {
				t.Errorf("%s's backdrop %s covers only %.2f", id, backdrop.Name, covered)
			}
		}
	}
}

func TestPartsAreInheritedOneByOne(t *testing.T) {
	files := fileTree{"Figures/Frost Queen/HAT.png": partPNG(red)}
	shelf := ShelfIn(t.TempDir())
	for _, path := range []string{files.asDir(t), files.asZip(t)} {
		id, err := shelf.Install(path)
		if err != nil {
			t.Fatal(err)
		}
		theme := mustLoad(t, shelf, id)
		figures := theme.Art().Figures
		if theme.Problems != nil || !isSolid(figures[5].Parts.Sprite("hat"), red) {
			t.Errorf("the hat is not used: %v", theme.Problems)
		}
		if figures[5].Parts.Sprite("body") == nil || isSolid(figures[0].Parts.Sprite("hat"), red) {
			t.Error("the hat affects other parts")
		}
		if inheritsPicture(t, theme, "wizard-6", defaultID) || !inheritsPicture(t, theme, "wizard-1", defaultID) {
			t.Error("the wrong wizard's picture has the hat")
		}
	}
}

func TestTheNearestPuppetOrSinglePictureWins(t *testing.T) {
	theme := mustLoadCleanly(t, fileTree{
		manifestName:                     "inherits = 'base'\nfigures = ['', '', '', '', 'Jester']",
		"wizard-1.png":                   squarePNG(red),
		"figures/witch/hat.png":          partPNG(red),
		"wizard-3.png":                   squarePNG(red),
		"figures/apprentice/hat.png":     partPNG(red),
		"../base/theme.toml":             "inherits = 'parchment'",
		"../base/figures/wizard/hat.png": partPNG(blue),
		"../base/figures/jester/hat.png": partPNG(blue),
		"../base/wizard-2.png":           squarePNG(blue),
	})
	figures := theme.Art().Figures
	var kinds []bool
	for _, figure := range figures {
		kinds = append(kinds, figure.Rig != nil)
	}
	if want := []bool{false, true, true, false, true, false, true, false}; !slices.Equal(kinds, want) {
		t.Fatalf("the puppets are %v, want %v", kinds, want)
	}
	if !isSolid(figures[0].Picture, red) || !isSolid(figures[4].Parts.Sprite("hat"), blue) {
		t.Error("a seat has the wrong pictures")
	}
	if !hasCentreColour(t, theme, "wizard-1", red) || !inheritsPicture(t, theme, "wizard-4", "parchment") {
		t.Error("Picture disagrees with Art")
	}
}

func TestAFigureOfOnesOwnHasTheNearestRig(t *testing.T) {
	files := fileTree{
		manifestName:                     "inherits = 'base'\nfigures = ['blob']",
		"figures/blob/rig.toml":          manualRig(t),
		"figures/rig.toml":               strings.Replace(manualRig(t), "feet = [420", "feet = [1", 1),
		"../base/figures/witch/rig.toml": manualRig(t),
	}
	names := rigPictureNames(mustParseRig(t, manualRig(t)))
	for _, name := range names {
		files["figures/blob/"+name+".png"] = partPNG(red)
	}
	theme := mustLoadCleanly(t, files)
	blob, witch := theme.Art().Figures[0], theme.Art().Figures[1]
	if blob.Rig.Feet.X != 420 || witch.Rig.Feet.X != 1 {
		t.Errorf("the rigs have the feet %v and %v", blob.Rig.Feet, witch.Rig.Feet)
	}
	if len(blob.Parts.Sprites()) != len(names) || witch.Parts.Sprite("hat") != nil {
		t.Error("a sheet does not hold just the pictures that its rig names")
	}
	if !hasCentreColour(t, theme, "wizard-1", red) {
		t.Error("the figure is not the seat's picture")
	}
}

func TestASinglePictureStandsInASquareAndKeepsItsStyle(t *testing.T) {
	checks := image.NewRGBA(image.Rect(0, 0, 2, 1))
	checks.Set(0, 0, red)
	checks.Set(1, 0, blue)
	theme := mustLoadCleanly(t, fileTree{
		manifestName:   "pixel-art = true",
		"wizard-1.png": encodePNG(checks),
		"goblin.svg":   `<svg viewBox="0 0 1 1"><rect width="1" height="1" fill="currentColor"/></svg>`,
	})
	img := drawnSprite(theme.Art().Figures[0].Picture)
	if art.VisibleBounds(img) != image.Rect(0, 30, 60, 60) || img.RGBAAt(29, 59) != red || img.RGBAAt(30, 59) != blue {
		t.Errorf("the wizard covers %v, or is smoothed", art.VisibleBounds(img))
	}
	goblin := theme.Art().Monsters["goblin"]
	if !goblin.IsPicture || goblin.Attacking != nil || !isSolid(goblin.Standing, color.RGBA(theme.Palette.Text)) {
		t.Errorf("the goblin is %+v, or is not in the text colour", goblin)
	}
}

func TestAMonsterIsNotMixedWithAnAncestorsPictures(t *testing.T) {
	theme := mustLoadCleanly(t, fileTree{
		"monsters/goblin.png":      squarePNG(red),
		"goblin.png":               squarePNG(blue),
		"monsters/ogre-attack.png": squarePNG(red),
		"monsters/troll-cloth.png": squarePNG(red),
	})
	monsters := theme.Art().Monsters
	goblin, ogre, troll := monsters["goblin"], monsters["ogre"], monsters["troll"]
	if !isSolid(goblin.Standing, red) || len(goblin.Standing.Sheet.Sprites()) != 1 {
		t.Errorf("the goblin is %+v", goblin)
	}
	if !isSolid(ogre.Attacking, red) || ogre.AttackingCloth != nil || ogre.StandingCloth == nil {
		t.Errorf("the ogre is %+v", ogre)
	}
	if !isSolid(troll.StandingCloth, red) || len(troll.Standing.Sheet.Sprites()) != 4 {
		t.Errorf("the troll is %+v", troll)
	}
}

func TestCanvasesAreInheritedEntryByEntry(t *testing.T) {
	theme := mustLoad(t, "", fileTree{
		"effects/effects.toml": "[spark]\nsize = [400, 100]\nanchor = [300, 50]\n[smoke]\nsize = [90, 90]",
		"effects/spark.png":    squarePNG(red),
	}.asDir(t))
	if got := fmt.Sprint(theme.Problems); len(theme.Faults()) != 1 || !strings.Contains(got, "smoke has no anchor") {
		t.Error(got)
	}
	effects := theme.Art().Effects
	if got := art.VisibleBounds(drawnSprite(effects.Sprite("spark"))); got != image.Rect(25, 0, 35, 10) {
		t.Errorf("the spark covers %v", got)
	}
	if got := effects.Sprite("smoke").Size; got != Default().Art().Effects.Sprite("smoke").Size {
		t.Errorf("the smoke has the size %v", got)
	}
}

func TestWhichStagesAThemeHas(t *testing.T) {
	png := squarePNG(red)
	for want, files := range map[string]fileTree{
		"tower library glade": {"stages/glade/2.png": png, "arena.png": png},
		"cave tower":          {"stages/cave/1-rock.png": png, "stages/tower/1-sky.png": png},
		"arena":               {"arena.png": png},
		"glade":               {manifestName: "inherits = 'contrast'", "stages/glade/2.png": png},
	} {
		var names []string
		for _, stage := range mustLoadCleanly(t, files).Art().Stages {
			names = append(names, stage.Name)
			if stage.HasFloor == (stage.Name == arenaName) {
				t.Errorf("%s has the wrong anchor", stage.Name)
			}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("got the stages %s, want %s", got, want)
		}
	}
}

func TestAStagesLayersAreReplacedByNumberAndStandOnTheFloor(t *testing.T) {
	floor := image.NewRGBA(image.Rect(0, 0, 60, 60))
	draw.Draw(floor, image.Rect(0, 55, 60, 60), image.NewUniform(blue), image.Point{}, draw.Src)
	theme := mustLoadCleanly(t, fileTree{
		"stages/tower/04_lava.png": squarePNG(red),
		"stages/tower/10-rug.png":  encodePNG(floor),
		"stages/library/1.png":     squarePNG(red),
	})
	tower, library := drawnBackdrop(theme.Art().Stages[0]), drawnBackdrop(theme.Art().Stages[1])
	if tower.RGBAAt(30, 5) != red || tower.RGBAAt(30, 18) != blue {
		t.Errorf("the tower is %v above %v", tower.RGBAAt(30, 5), tower.RGBAAt(30, 18))
	}
	if library.RGBAAt(30, 18) == red || !hasCentreColour(t, theme, arenaName, red) {
		t.Error("the library has lost its floor, or the arena is not the first stage")
	}
}

func TestScreensFollowTheThemesArenaAndHeadings(t *testing.T) {
	arenaOnly := mustLoadCleanly(t, fileTree{"arena.png": squarePNG(red)}).Art()
	if drawnBackdrop(arenaOnly.Title).RGBAAt(9, 9) != red || arenaOnly.Logo == nil {
		t.Error("the arena is not the title's backdrop, or it removes the logo")
	}
	for _, manifest := range []string{"accent = 'pink'", "heading-font = 'a.ttf'", "font = 'a.ttf'"} {
		set := mustLoad(t, "", fileTree{
			manifestName:                 manifest,
			"a.ttf":                      string(gomono.TTF),
			"arena.png":                  squarePNG(red),
			"screens/title-backdrop.png": squarePNG(blue),
			"screens/logo.png":           squarePNG(blue),
		}.asDir(t)).Art()
		if drawnBackdrop(set.Title).RGBAAt(9, 9) != blue || !isSolid(set.Logo, blue) || set.Victory != nil {
			t.Errorf("with %s, the screens are wrong", manifest)
		}
	}
}

func TestMisnamedAndMisplacedArtIsExplained(t *testing.T) {
	const fault, warning = "error", "note"
	part := partPNG(red)
	for _, test := range []struct{ path, content, kind, want string }{
		{"figures/witch/hatt.png", part, fault, "nothing has that name. Did you mean figures/witch/hat.png?"},
		{"figures/hat.png", part, fault, "wrong folder. Did you mean figures/wizard/hat.png?"},
		{"figure/witch/hat.png", part, fault, "Did you mean figures/witch/hat.png?"},
		{"figures/wiitch/hat.png", part, fault, "no seat has this figure. Did you mean figures/witch?"},
		{"figures/robot/hat.png", part, warning, `as in figures = ["robot"]`},
		{"figures/witch/broomstick.png", part, warning, "the figure's rig names no such picture"},
		{"figures/witch/hat.png", squarePNG(red), warning, "the shape of the rig's canvas, 840×800"},
		{"figures/witch/hat.png", "", fault, "it is empty"},
		{"figures/witch/hat.gif", "", fault, "its format cannot be read"},
		{"figures/wizard-1.png", part, fault, "Did you mean wizard-1.png?"},
		{"figures/rigs.toml", "", fault, "Did you mean figures/rig.toml?"},
		{"figures/rig.toml", manualRig(t) + "[pose.victroy]", warning, "Did you mean victory?"},
		{"figures/witch/rig.toml", strings.Replace(manualRig(t), "800]", "32]", 1), warning, "only 32 tall"},
		{"figures/witch/rig.toml", manualRig(t) + "use = { body = 'robe' }", warning, "that it lacks: robe."},
		{"witch/body.png", part, warning, "Did you mean figures/witch/body.png?"},
		{"rig.toml", "", warning, "Did you mean figures/rig.toml?"},
		{"logo.png", part, warning, "Did you mean screens/logo.png?"},
		{"monsters/goblin-atack.png", part, fault, "Did you mean monsters/goblin-attack.png?"},
		{"monsters/monster.toml", "", fault, "Did you mean monsters/monsters.toml?"},
		{"monsters/monsters.toml", "[gobiln]\nsize = [99, 99]", fault, "Did you mean goblin?"},
		{"monsters/monsters.toml", "size = [99, 99]", fault, "line 1: size is not in a table"},
		{"effects/ogre-cloth.png", part, fault, "Did you mean monsters/ogre-cloth.png?"},
		{"effects/amnesia.png", part, fault, "Did you mean amnesia.png?"},
		{"stages/tower/sky.png", part, warning, "as in 1-sky.png"},
		{"stages/cave.png", part, warning, "Move it to stages/cave/1.png"},
		{"stages/1-sky.png", part, fault, "Did you mean stages/tower/1-sky.png?"},
		{"stages/towr/1-sky.png", part, warning, "Did you mean stages/tower?"},
		{manifestName, "figures = ['wiitch']", fault, `there is no figure "wiitch". Did you mean witch?`},
		{manifestName, "figures = 'witch'", fault, "figures is not a list"},
		{manifestName, "figures = ['','','','','','','','','']", fault, "9 names, but there are 8 seats"},
	} {
		theme := mustLoad(t, "", fileTree{test.path: test.content, "snap.png": squarePNG(red)}.asDir(t))
		problems := theme.Problems
		if len(problems) != 1 || !strings.Contains(problems[0].String(), test.want) ||
			problems[0].Harmless != (test.kind == warning) {
			t.Errorf("%s: got %v, want the %s %q", test.path, problems, test.kind, test.want)
		}
		if !inheritsPicture(t, theme, "wizard-1", defaultID) && !strings.HasSuffix(test.path, "rig.toml") {
			t.Errorf("%s changes the first wizard", test.path)
		}
	}
}

func TestUnrelatedFilesInFoldersOfThoseNamesDoNoHarm(t *testing.T) {
	theme := mustLoad(t, "", fileTree{
		"snap.png":                  squarePNG(red),
		"figures/diagram.png":       squarePNG(blue),
		"figures/wizard/sketch.png": squarePNG(blue),
		"wizard-1.png":              squarePNG(red),
		"monsters/notes.txt":        "Draw more.",
		"effects/snap.png":          squarePNG(blue),
		"stages/old/draft.png":      squarePNG(blue),
		"screens/settings.png":      squarePNG(blue),
	}.asDir(t))
	if faults := theme.Faults(); len(faults) > 0 {
		t.Error(faults)
	}
	if !hasCentreColour(t, theme, "wizard-1", red) || len(theme.Art().Stages) != len(defaultStages) {
		t.Error("an unrelated file is used")
	}
}

func TestAWrapperMayHaveTheNameOfAnArtFolder(t *testing.T) {
	goblin := fileTree{"monsters/goblin.png": squarePNG(red)}
	withManifest := maps.Clone(goblin)
	withManifest["monsters/theme.toml"] = ""
	for _, test := range []struct {
		path      string
		isWrapper bool
	}{
		{path: goblin.asZip(t), isWrapper: false},
		{path: withManifest.asZip(t), isWrapper: true},
		{path: goblin.writeTo(t, filepath.Join(t.TempDir(), "Monsters")), isWrapper: true},
	} {
		monster := mustLoad(t, "", test.path).Art().Monsters["goblin"]
		if monster.IsPicture != test.isWrapper || !isSolid(monster.Standing, red) {
			t.Errorf("%s has the goblin %+v", test.path, monster)
		}
	}
}

func TestALargePartKeepsOnlyItsVisiblePixels(t *testing.T) {
	large := image.NewRGBA(image.Rect(0, 0, 2100, 2000))
	draw.Draw(large, image.Rect(1000, 200, 1200, 400), image.NewUniform(red), image.Point{}, draw.Src)
	theme := mustLoadCleanly(t, fileTree{"figures/wizard/hat.png": encodePNG(large)})
	kept := findArtPicture(theme.layers, "figures/wizard", "hat").load().(trimmedMipmap)
	if kept.byteCount() > 100<<10 {
		t.Errorf("the hat takes %d bytes", kept.byteCount())
	}
	img := drawnSprite(theme.Art().Figures[0].Parts.Sprite("hat"))
	if got, want := art.VisibleBounds(img), image.Rect(40, 8, 48, 16); !want.In(got) || !got.In(want.Inset(-2)) {
		t.Errorf("the hat covers %v, want %v", got, want)
	}
}

func TestBitmapsPastTheLimitOnPixelsAreRefused(t *testing.T) {
	files := fileTree{}
	for number := range 60 {
		files[fmt.Sprintf("stages/cave/%02d.png", number)] = pngHeader(maxBitmapSide)
	}
	faults := mustLoad(t, "", files.asDir(t)).Faults()
	if got := faults[len(faults)-1].String(); !strings.Contains(got, "over 1000 megapixels") {
		t.Error(got)
	}
}

func TestAStartersTemplatesAreIgnoredUntilTheyAreMoved(t *testing.T) {
	dir, err := ShelfIn(t.TempDir()).New("mine")
	if err != nil {
		t.Fatal(err)
	}
	if theme := mustLoad(t, "", dir); theme.Problems != nil || theme.changesBeing("goblin") {
		t.Errorf("the templates are not ignored: %v", theme.Problems)
	}
	if err := os.Rename(filepath.Join(dir, templateDir, monsterDir), filepath.Join(dir, monsterDir)); err != nil {
		t.Fatal(err)
	}
	if theme := mustLoad(t, "", dir); theme.Problems != nil || !theme.changesBeing("goblin") {
		t.Errorf("the moved templates are not used: %v", theme.Problems)
	}
}

func TestThePreviewShowsTheArtThatAThemeChanges(t *testing.T) {
	green := color.RGBA{R: 1, G: 0xfe, B: 2, A: 0xff}
	plainHeight := mustLoad(t, "", fileTree{manifestName: ""}.asDir(t)).Sheet().Bounds().Dy()
	for _, path := range []string{
		"figures/witch/head-hurt.png", "monsters/ogre-attack.png", "effects/smoke.png", "stages/glade/5.png",
		"screens/logo.png",
	} {
		sheet := mustLoadCleanly(t, fileTree{path: partPNG(green)}).Sheet().(*image.RGBA)
		added := sheet.Pix[sheet.PixOffset(0, plainHeight):]
		if !strings.Contains(string(added), string([]byte{green.R, green.G, green.B, green.A})) {
			t.Errorf("the preview lacks %s", path)
		}
	}
}
