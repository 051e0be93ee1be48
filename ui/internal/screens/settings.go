package screens

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"spellcast/internal/settings"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/widget"
)

// Settings is the dialog that changes the player's preferences. Each change takes effect at once.
type Settings struct {
	// Prefs is changed in place.
	Prefs *settings.Settings
	// Themes lists the themes to choose from. It may grow while the dialog is open.
	Themes []ThemeCard
	// ChooseTheme switches to the theme with the given [ThemeCard.ID].
	ChooseTheme func(theme string)
	// Muted and SetMuted are used in place of Prefs.Mute, because a command-line flag can override that.
	Muted    func() bool
	SetMuted func(bool)
	// PlaySample plays a sound, so that the player hears the effect of a change.
	PlaySample func()
	// NoDevice points to a value that is true if there is no audio device. It may change while the dialog is open.
	NoDevice *bool
	// IsBrowser is true in a browser, where no theme can be installed and the keys for full screen are not the game's.
	IsBrowser bool
	Done      func()

	sheet widget.Sheet
	// firstCard is the index in Themes of the leftmost card on show.
	firstCard int
	// hasUsedCards is true once the player has scrolled the themes or chosen one. Until then, the row scrolls by
	// itself to show the current theme.
	hasUsedCards bool
}

// The values that the dialog offers. Scales and volumes are percentages.
var (
	scaleChoices     = []int{75, 100, 125, 150, 200}
	volumeChoices    = []int{20, 40, 60, 80, 100}
	musicChoices     = []int{0, 15, 30, 50, 75, 100}
	animationChoices = []settings.Animation{settings.Normal, settings.Fast, settings.Off}
)

// settingRows is how many settings each column has.
const settingRows = 4

// A settingColumn is what is left of a column of settings.
type settingColumn struct {
	scene.Rect
	rowHeight float64
}

// splitRow cuts a row off the top of the column, and divides that row between two settings. In a portrait window, each
// gets a row of its own.
func (c *settingColumn) splitRow(gui *widget.GUI) (wide, narrow settingColumn) {
	wide = settingColumn{Rect: c.CutTop(c.rowHeight), rowHeight: c.rowHeight}
	if gui.IsPortrait() {
		return wide, settingColumn{Rect: c.CutTop(c.rowHeight), rowHeight: c.rowHeight}
	}
	narrow = settingColumn{Rect: wide.CutRight(136), rowHeight: c.rowHeight}
	wide.CutRight(16)
	return wide, narrow
}

// Build implements [widget.Screen].
func (d *Settings) Build(gui *widget.GUI) {
	const title = "Settings"
	done := widget.Button{Label: "Done", Primary: true, Click: d.Done}
	if gui.IsPortrait() {
		d.sheet.Build(gui, widget.SheetContent{
			Title:   title,
			Place:   widget.SheetFull,
			Body:    func(body *scene.Rect) { d.buildRows(gui, body) },
			Buttons: []widget.Button{done},
		})
		return
	}
	body := widget.DrawDialog(gui, title, 880, 530)
	footer := DrawFooter(gui, &body, done)
	gui.Text(footer, d.installNote(), scene.Regular.At(13), gui.Colours.Quiet, widget.Left)
	d.buildThemeCards(gui, body.CutTop(math.Round(body.H*0.338)))
	body.CutTop(2)

	// The controls are built column by column, because Tab visits them in that order.
	rowHeight := math.Floor(body.H / settingRows)
	left := settingColumn{Rect: body.Column(0, 2, 28), rowHeight: rowHeight}
	right := settingColumn{Rect: body.Column(1, 2, 28), rowHeight: rowHeight}
	d.buildDisplaySettings(gui, &left)
	d.buildSoundSettings(gui, &right)
	d.buildPlanSettings(gui, &right)
}

// buildRows builds the themes and the settings in one column, for a portrait window.
func (d *Settings) buildRows(gui *widget.GUI, body *scene.Rect) {
	d.buildThemeList(gui, body)
	DrawNote(gui, body, d.installNote())
	column := settingColumn{Rect: *body, rowHeight: 80}
	d.buildSoundSettings(gui, &column)
	d.buildPlanSettings(gui, &column)
	d.buildDisplaySettings(gui, &column)
	*body = column.Rect
}

// installNote says how to install a theme, or is empty where that cannot be done.
func (d *Settings) installNote() string {
	if d.IsBrowser {
		return ""
	}
	return "To install a theme, drop its folder or .zip on the window."
}

// buildPlanSettings cuts rows off the top of a column for the questions and the forecast.
func (d *Settings) buildPlanSettings(gui *widget.GUI, column *settingColumn) {
	questionsColumn, forecastColumn := column.splitRow(gui)
	r := drawSettingLabel(gui, &questionsColumn, "Questions", "Your plan can answer most.")
	drawToggle(gui, r, "ask", "Only when needed", "Ask everything", &d.Prefs.AskEverything)
	r = drawSettingLabel(gui, &forecastColumn, "Forecast", "")
	drawToggle(gui, r, "forecast", "Hide", "Show", &d.Prefs.Forecast)
}

// buildDisplaySettings cuts rows off the top of a column for the scale, full screen and animation.
func (d *Settings) buildDisplaySettings(gui *widget.GUI, column *settingColumn) {
	r := drawSettingLabel(gui, column, "Size of everything", "As far as the window has room.")
	scales, current := offeredScales(gui, d.Prefs.Scale)
	drawPercentChoices(gui, r, "scale", scales, current, func(scale int) { d.Prefs.Scale = scale })

	fullscreenNote := input.FullscreenKeys + " switches too."
	if d.IsBrowser || gui.IsTouch() {
		fullscreenNote = ""
	}
	label, off, on := "Display", "In a window", "Full screen"
	if gui.IsPortrait() && gui.IsTouch() { // A phone has no windows.
		label, off, on = "Full screen", "No", "Yes"
	}
	r = drawSettingLabel(gui, column, label, fullscreenNote)
	drawToggle(gui, r, "fullscreen", off, on, &d.Prefs.Fullscreen)

	r = drawSettingLabel(gui, column, "Animation", gameui.ByDevice(gui, "Space skips ahead.", "Tap the stage to skip."))
	chosen := slices.Index(animationChoices, d.Prefs.Animation)
	widget.DrawChoices(gui, r, "animation", []string{"Normal", "Fast", "Off"}, chosen, func(i int) {
		d.Prefs.Animation = animationChoices[i]
	})

	r = drawSettingLabel(gui, column, "Reduced motion", "No shaking, flashes or idle motion.")
	drawToggle(gui, r, "motion", "Full motion", "Reduced", &d.Prefs.ReducedMotion)
}

// offeredScales returns the scales to choose from, and the one that stands for the player's. A portrait window leaves
// out each scale that would look the same as its neighbour on the side of 100%.
func offeredScales(gui *widget.GUI, preferred int) (scales []int, current int) {
	if !gui.IsPortrait() || gui.ScaleAt == nil {
		return scaleChoices, preferred
	}
	for i, scale := range scaleChoices {
		neighbour := scaleChoices[i+cmp.Compare(100, scale)]
		if scale != 100 && gui.ScaleAt(scale) == gui.ScaleAt(neighbour) {
			continue
		}
		scales = append(scales, scale)
		if gui.ScaleAt(scale) == gui.ScaleAt(preferred) {
			current = scale
		}
	}
	return scales, current
}

// buildSoundSettings cuts rows off the top of a column for muting, speech and the volumes.
func (d *Settings) buildSoundSettings(gui *widget.GUI, column *settingColumn) {
	note := ""
	if *d.NoDevice {
		note = "There is no audio device."
	}
	soundColumn, speechColumn := column.splitRow(gui)
	r := drawSettingLabel(gui, &soundColumn, "Sound", note)
	DrawSwitch(gui, r, "mute", "Play", "Mute", d.Muted(), func(isMuted bool) {
		d.SetMuted(isMuted)
		d.PlaySample()
	})

	r = drawSettingLabel(gui, &speechColumn, "Opponents speak", "")
	drawToggle(gui, r, "speech", "No", "Yes", &d.Prefs.Speech)

	r = drawSettingLabel(gui, column, "Volume", "")
	drawPercentChoices(gui, r, "volume", volumeChoices, d.Prefs.Volume, func(volume int) {
		d.Prefs.Volume = volume
		d.PlaySample()
	})

	r = drawSettingLabel(gui, column, "Music volume", "")
	drawPercentChoices(gui, r, "music", musicChoices, d.Prefs.MusicVolume, func(volume int) {
		d.Prefs.MusicVolume = volume
	})
}

// drawSettingLabel cuts a row off the top of a column, and draws a label with a note to its right. It returns the
// rectangle for the control, which lies below them.
func drawSettingLabel(gui *widget.GUI, column *settingColumn, label, note string) scene.Rect {
	row := column.CutTop(column.rowHeight)
	line := row.CutTop(math.Round(row.H*0.45)).Add(0, 2)
	labelWidth := gui.Text(line, label, scene.Caps.At(15), gui.Colours.Accent, widget.Left)
	line.CutLeft(labelWidth + 12)
	gui.Text(line, note, scene.Regular.At(12), gui.Colours.Quiet, widget.Right)
	if gui.IsPortrait() {
		return row
	}
	return row.CutTop(min(32, row.H-1))
}

// drawPercentChoices draws a button for each percentage, which calls set with that percentage. The name is that of
// their IDs.
func drawPercentChoices(gui *widget.GUI, r scene.Rect, name string, percentages []int, current int, set func(int)) {
	var labels []string
	for _, percentage := range percentages {
		labels = append(labels, fmt.Sprintf("%d%%", percentage))
	}
	widget.DrawChoices(gui, r, name, labels, slices.Index(percentages, current), func(i int) { set(percentages[i]) })
}

// Key implements [widget.Screen].
func (d *Settings) Key(_ *widget.GUI, event input.Event) bool {
	return HandleDialogKey(event, d.Done, d.Done)
}
