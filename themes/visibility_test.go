package themes

import (
	"fmt"
	"image/color"
	"strings"
	"testing"
)

// lineIcon is drawn as the icons of Lucide are. Its stroke passes through its centre.
const lineIcon = `<svg viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-width="2">
<path d="M4 12h16M12 4v16"/></svg>`

func TestCurrentColourContrastsWithEveryBackground(t *testing.T) {
	for name, files := range map[string]fileTree{
		"dark":          {},
		"light":         {manifestName: "inherits = 'parchment'"},
		"high contrast": {manifestName: "inherits = 'contrast'"},
		"plain tiles":   {manifestName: "coloured-tile = false"},
		"a white arena": {"arena.png": squarePNG(color.White)},
	} {
		t.Run(name, func(t *testing.T) {
			pictures := []string{"snap", "wave-left", "stab", "nothing", "disrupted", "goblin", "protection", "missile"}
			for _, picture := range pictures {
				files[picture+".svg"] = lineIcon
			}
			theme := mustLoad(t, "", files.asDir(t))
			if problems := allProblems(theme); strings.Contains(fmt.Sprint(problems), ".svg") {
				t.Error(problems)
			}
			p := theme.Palette
			arena := theme.sampleArenaColour()
			snapTile, waveTile, stabTile := p.Snap, p.Wave, p.Stab
			if !theme.ColouredTile {
				snapTile, waveTile, stabTile = p.Field, p.Field, p.Field
			}
			for picture, backgrounds := range map[string][]color.NRGBA{
				"snap":       {snapTile},
				"snap-left":  {snapTile},
				"wave-left":  {waveTile},
				"stab":       {stabTile, arena, p.Panel},
				"nothing":    {p.Field},
				"disrupted":  {p.Badge},
				"goblin":     {arena, p.Popup, p.Highlight},
				"protection": {arena, p.Panel, p.Popup},
				"missile":    {arena, p.Panel, p.Popup},
			} {
				drawn := color.NRGBA(mustRender(t, theme, picture, 48).RGBAAt(24, 24))
				want := float64(minGraphicContrast)
				if picture == "stab" && files["arena.png"] != "" {
					want = 1.8 // No colour has more than about 2 on each of black, white and the grey tile.
				}
				for _, background := range backgrounds {
					if ratio := Contrast(drawn, background); ratio < want {
						t.Errorf("%s is %v, which has a contrast of %.1f on %v", picture, drawn, ratio, background)
					}
				}
			}
		})
	}
}

func TestAPictureThatCanHardlyBeSeenIsReported(t *testing.T) {
	iconIn := func(colour string) string { return strings.Replace(lineIcon, "currentColor", colour, 1) }
	panel := Default().Palette.Panel
	onPanel := fmt.Sprintf("it can hardly be seen on its background, #%02x%02x%02x", panel.R, panel.G, panel.B)
	for want, files := range map[string]fileTree{
		"protection.svg: " + onPanel:                  {"protection.svg": iconIn("black")},
		"Ogre.png: " + onPanel:                        {"Ogre.png": squarePNG(color.Black)},
		"fear.png: " + onPanel:                        {"fear.png": squarePNG(transparent)},
		"snap.svg: it can hardly be seen on its":      {"snap.svg": iconIn("#f0e060")},
		"snap-left.svg: it can hardly be seen on its": {"snap-left.svg": iconIn("#f0e060")},
		"goblin.svg: it can hardly be seen on the arena": {
			"goblin.svg": iconIn("red"),
			"arena.png":  squarePNG(red),
		},
		"theme.toml: these inherited pictures can hardly be seen on their backgrounds: snap, wave.": {
			manifestName:       "inherits = 'base'\nsnap = 'black'\nwave = '#111'",
			"../base/snap.svg": iconIn("black"),
			"../base/wave.svg": iconIn("black"),
		},
	} {
		checkOnlyWarning(t, mustLoad(t, "", files.asDir(t)), want)
	}
}

func TestADarkPictureWithAnOutlineOrAStrongHueIsNotReported(t *testing.T) {
	theme := mustLoad(t, "", fileTree{
		"ogre.svg":  `<svg viewBox="0 0 24 24"><circle cx="12" cy="12" r="9" stroke="white" stroke-width=".5"/></svg>`,
		"troll.png": squarePNG(color.RGBA{B: 0xc0, A: 0xff}),
	}.asDir(t))
	if problems := allProblems(theme); problems != nil {
		t.Error(problems)
	}
}

func TestTheStoredColourOfTheFirstStageIsItsMean(t *testing.T) {
	if mean := Default().sampleArenaColour(); !isNearColour(color.RGBA(mean), color.RGBA(firstStageColour)) {
		t.Errorf("firstStageColour is %v, want %#v", firstStageColour, mean)
	}
}
