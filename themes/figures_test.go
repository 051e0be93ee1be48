package themes

import (
	"slices"
	"strings"
	"testing"

	"spellcast/internal/media/art"
)

// seatedNames returns the names of the figures that wizards get for their picks. Both lists are joined by commas.
func seatedNames(theme *Theme, picks string) string {
	list := strings.Split(picks, ",")
	figures := theme.Art().SeatFigures(list)
	var names []string
	for _, figure := range figures[:len(list)] {
		names = append(names, figure.Name)
	}
	return strings.Join(names, ",")
}

func TestEveryBuiltInThemeDrawsTheTwelveFiguresItself(t *testing.T) {
	for _, id := range builtInIDs {
		var names []string
		for _, figure := range mustLoad(t, "", id).Art().Named {
			names = append(names, figure.Name)
			if (figure.Rig != nil) != (id == defaultID) || slices.Contains(figure.IsOverriddenAt[:], true) {
				t.Errorf("%s has no %s of its own", id, figure.Name)
			}
			// A silhouette can be recognised only if the bust leaves some of its disc empty.
			if covered := coverage(drawnSprite(figure.Bust)); covered < 0.25 || covered > 0.65 {
				t.Errorf("%s's bust of %s covers %.2f", id, figure.Name, covered)
			}
		}
		if !slices.Equal(names, builtInFigures) {
			t.Errorf("%s has the figures %v", id, names)
		}
	}
}

func TestEveryBuiltInPuppetHasEveryPicture(t *testing.T) {
	for _, name := range builtInFigures {
		if missing := missingPictures(Default().layers, figureDir+"/"+name); len(missing) > 0 {
			t.Errorf("%s lacks %v", name, missing)
		}
	}
}

func TestWizardsWithoutAPickAvoidTheFiguresAtTheTable(t *testing.T) {
	for picks, want := range map[string]string{
		",":                     "wizard,witch",
		"druid,jester":          "druid,jester",
		"jester,jester":         "jester,jester",
		"no-such-figure,":       "wizard,witch",
		",wizard":               "apprentice,wizard",
		"witch,,":               "witch,pyromancer,apprentice",
		"witch,,,,,,,":          "witch,druid,apprentice,pyromancer,shade,frost-queen,jester,archmage",
		",,wizard,witch,jester": "frost-queen,archmage,wizard,witch,jester",
	} {
		if got := seatedNames(Default(), picks); got != want {
			t.Errorf("the picks %q give %q, want %q", picks, got, want)
		}
	}
}

func TestAThemesOwnSeatsBeatTheFiguresThatItInherits(t *testing.T) {
	robot := fileTree{manifestName: "figures = ['robot']", "wizard-2.png": squarePNG(red)}
	robot["figures/robot/body.png"] = partPNG(red)
	robot["figures/druid.png"] = squarePNG(blue)
	theme := mustLoad(t, "", robot.asDir(t))
	for picks, want := range map[string]string{
		"jester,witch,shade": "robot,wizard-2,shade",
		"druid,druid":        "druid,druid",
		",robot":             "druid,robot",
	} {
		if got := seatedNames(theme, picks); got != want || len(theme.Faults()) > 0 {
			t.Errorf("the picks %q give %q, want %q; the faults are %v", picks, got, want, theme.Faults())
		}
	}
	if got := seatedNames(mustLoad(t, "", "parchment"), ",jester"); got != "wizard-1,jester" {
		t.Errorf("parchment seats %s", got)
	}
}

func TestASinglePictureReplacesAFigureAndTheMapCanBeReplaced(t *testing.T) {
	theme := mustLoadCleanly(t, fileTree{
		"Figures/Witch.PNG":        squarePNG(red),
		"figures/druid/hat.png":    partPNG(red),
		"screens/campaign-map.png": squarePNG(blue),
	})
	set := theme.Art()
	if !isSolid(set.Figure("witch").Picture, red) || set.Figures[1] != set.Figure("witch") {
		t.Error("the witch is not the single picture")
	}
	if !hasCentreColour(t, theme, "wizard-2", red) || !isSolid(set.Figure("druid").Parts.Sprite("hat"), red) {
		t.Error("the second seat's picture or the druid's hat is not the theme's")
	}
	if !isNearColour(drawnBackdrop(set.CampaignMap).RGBAAt(30, 10), blue) {
		t.Error("the map is not the theme's")
	}
}

func TestANamedSeatHasThePuppetEvenUnderAParentWithSinglePictures(t *testing.T) {
	theme := mustLoadCleanly(t, fileTree{manifestName: "inherits = 'contrast'\nfigures = ['jester']"})
	figure := theme.Art().SeatFigures([]string{"jester", ""})[0]
	if figure.Rig == nil || figure.Rig.Pose(art.PoseIdle) == nil {
		t.Errorf("the first seat has %+v", figure)
	}
}
