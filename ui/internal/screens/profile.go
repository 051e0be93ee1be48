package screens

import (
	"fmt"
	"math"

	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/internal/media/art"
	"spellcast/internal/settings"
	"spellcast/internal/solo/profile"
	"spellcast/internal/sys/safetext"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/puppet"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/tableau"
	"spellcast/ui/internal/widget"
)

// Profile is the dialog with the player's name, figure, rating, record and achievements.
type Profile struct {
	// PickFigure is given the name of a figure, or "" for that of whatever seat the player has.
	PickFigure func(name string)
	Back       func()

	profile *profile.Profile
	// prefs has the player's name, and the lessons that he has passed.
	prefs *settings.Settings
	name  widget.TextField
	// tab is an index in profileTabs.
	tab   int
	sheet widget.Sheet
}

// profileTabs lists the dialog's tabs.
var profileTabs = []struct {
	label string
	// build fills the body of a dialog, or cuts what it needs off the top of the body of a sheet.
	build func(*Profile, *widget.GUI, *scene.Rect)
}{
	{"You", (*Profile).buildOverview},
	{"Opponents", (*Profile).drawOpponents},
	{"Achievements", (*Profile).drawAchievements},
}

// NewProfile returns the dialog for a player. It reads his profile afresh in every build, and sets his name in prefs
// when it is closed.
func NewProfile(p *profile.Profile, prefs *settings.Settings) *Profile {
	d := &Profile{profile: p, prefs: prefs, name: newNameField("name", prefs.Name)}
	d.name.Placeholder = prefs.Name
	return d
}

// done keeps the name that was typed, unless nothing visible was, and closes the dialog.
func (d *Profile) done() {
	if name, err := safetext.Name(d.name.Text()); err == nil {
		d.prefs.Name = name
	}
	d.Back()
}

// Build implements [widget.Screen].
func (d *Profile) Build(gui *widget.GUI) {
	const title = "Profile"
	done := widget.Button{Label: "Done", Primary: true, Click: d.done}
	if gui.IsPortrait() {
		d.sheet.Build(gui, widget.SheetContent{
			Title:        title,
			Place:        widget.SheetFull,
			Header:       func(r scene.Rect) { d.buildTabs(gui, r) },
			HeaderHeight: widget.TouchTarget,
			Body:         func(body *scene.Rect) { profileTabs[d.tab].build(d, gui, body) },
			Buttons:      []widget.Button{done},
		})
		return
	}
	body := widget.DrawDialog(gui, title, 1080, 700)
	footer := DrawFooter(gui, &body, done)
	for i, tab := range profileTabs {
		button := widget.Button{Label: tab.label, Ornate: true, Chosen: i == d.tab, Click: func() { d.showTab(i) }}
		widget.DrawButton(gui, footer.CutLeft(164).Inset(0, 3), button)
		footer.CutLeft(6)
	}
	profileTabs[d.tab].build(d, gui, &body)
}

// buildTabs builds the row of tabs at the top of the sheet.
func (d *Profile) buildTabs(gui *widget.GUI, r scene.Rect) {
	var labels []string
	for _, tab := range profileTabs {
		labels = append(labels, tab.label)
	}
	widget.DrawChoices(gui, r, "tab", labels, d.tab, d.showTab)
}

// showTab shows the top of the tab at an index, or of the nearest tab that exists.
func (d *Profile) showTab(index int) {
	d.tab = max(0, min(index, len(profileTabs)-1))
	d.sheet.ScrollTo(0)
}

// Key implements [widget.Screen].
func (d *Profile) Key(_ *widget.GUI, event input.Event) bool {
	switch event.Kind {
	case input.Left:
		d.showTab(d.tab - 1)
	case input.Right:
		d.showTab(d.tab + 1)
	default:
		return HandleDialogKey(event, d.done, d.done)
	}
	return true
}

// buildOverview builds the name and the figure on the left, and the rating and the favourite spells on the right.
func (d *Profile) buildOverview(gui *widget.GUI, body *scene.Rect) {
	const headingHeight, minPictureHeight = 28, 140
	if gui.IsPortrait() {
		d.buildOverviewRows(gui, body)
		return
	}
	left := body.CutLeft(310)
	body.CutLeft(28)

	figures := left.CutBottom(headingHeight + 3*58 + 20)
	name := left.CutBottom(headingHeight + formControlHeight + 8)
	if left.H >= minPictureHeight {
		d.drawFigure(gui, left.Inset(0, 4))
	} else {
		name.Y = left.Y
	}
	widget.DrawHeading(gui, name.CutTop(headingHeight), "Name", 16)
	widget.DrawTextField(gui, name.CutTop(formControlHeight), &d.name)
	widget.DrawHeading(gui, figures.CutTop(headingHeight), "Figure", 16)
	gui.Text(figures.CutBottom(20), figureNote, scene.Regular.At(12), gui.Colours.Quiet, widget.Left)
	d.buildFigureChoices(gui, &figures)

	favourites := body.CutBottom(headingHeight + min(150, math.Round(body.H*0.27)))
	widget.DrawHeading(gui, favourites.CutTop(headingHeight), "Favourite spells", 16)
	d.drawFavouriteSpells(gui, favourites, maxFavouriteSpells, 2)
	drawRating(gui, *body, &d.profile.Rating)
}

// figureNote is shown with the figures that the player can pick.
const figureNote = "Other players see it too."

// buildOverviewRows builds the parts of the overview one above another, for a portrait window.
func (d *Profile) buildOverviewRows(gui *widget.GUI, body *scene.Rect) {
	const pictureHeight, ratingHeight, noRatingHeight, favouriteHeight = 170, 230, 120, 44
	DrawSectionHeading(gui, body, "Name")
	widget.DrawTextField(gui, cutControl(body), &d.name)
	DrawSectionHeading(gui, body, "Figure")
	d.drawFigure(gui, body.CutTop(pictureHeight))
	body.CutTop(controlGap)
	d.buildFigureChoices(gui, body)
	DrawNote(gui, body, figureNote)
	if len(d.profile.Rating.History) == 0 {
		drawRating(gui, body.CutTop(noRatingHeight), &d.profile.Rating)
	} else {
		drawRating(gui, body.CutTop(ratingHeight), &d.profile.Rating)
	}
	DrawSectionHeading(gui, body, "Favourite spells")
	rows := max(2, min(len(d.profile.FavouriteSpells()), maxFavouriteSpells))
	d.drawFavouriteSpells(gui, body.CutTop(float64(rows)*favouriteHeight), rows, 1)
}

// drawFigure draws the player's figure on a stage.
func (d *Profile) drawFigure(gui *widget.GUI, r scene.Rect) {
	gui.Backdrop(gui.Theme.Art().Stages[0], r)
	feet := scene.Point{X: r.Centre().X, Y: r.Bottom() - r.H*0.08}
	placement := puppet.Placement{Feet: feet, Scale: r.H * 0.86 / art.WizardHeight, Facing: 1}
	gui.Clipped(r, func() {
		wizard := tableau.NewWizard(gui, gameui.NamedFigure(gui, d.profile.Figure), 1, art.PoseIdle, nil, placement)
		wizard.DrawShadow(gui, 480)
		wizard.DrawFigure(gui, scene.Shading{})
	})
	gui.Outline(r, 0, 1.4, gui.Shades.Brass)
}

// buildFigureChoices builds a grid with a control for each of the theme's figures, and one for picking none.
func (d *Profile) buildFigureChoices(gui *widget.GUI, area *scene.Rect) {
	names := []string{""}
	for _, figure := range gui.Theme.Art().Named {
		names = append(names, figure.Name)
	}
	var cells []scene.Rect
	if gui.IsPortrait() {
		cells = CutGrid(area, len(names), 7, 48, 2)
	} else {
		columns := max(5, int(math.Ceil(math.Sqrt(float64(len(names))*area.W/area.H))))
		cells = fillGrid(*area, len(names), columns, 2)
	}
	for i, name := range names {
		cell := cells[i]
		id := widget.ID{Name: "figure", N: i}
		zone := widget.Zone{ID: id, Rect: cell, TabOrder: contentTabOrder, Click: func() { d.PickFigure(name) }}
		if name == d.profile.Figure {
			gui.FillBox(cell, widget.ControlShape, gui.Colours.Highlight)
			gui.OutlineBox(cell, widget.ControlShape, 1.4, gui.Colours.Accent)
		} else if gui.IsHovered(id) {
			gui.FillBox(cell, widget.ControlShape, gui.Colours.Highlight)
		}
		disc := cell.Centre().Square(math.Floor(min(cell.W, cell.H) * 0.82))
		if name == "" {
			help := widget.Plain("Take the figure of whatever seat you have.")
			zone.Tooltip = func() { widget.DrawTooltip(gui, cell, help) }
			gui.Shape(scene.Disc, disc, gui.Colours.Field)
			gui.Outline(disc, disc.H/2, 1, gui.Colours.Outline)
			gui.Text(disc, "Any", scene.Regular.At(13), gui.Colours.Text, widget.Centre)
		} else {
			gameui.DrawFigurePortrait(gui, disc, name)
		}
		gui.AddZone(zone)
	}
}

// fillGrid returns count cells that fill an area row by row.
func fillGrid(area scene.Rect, count, columns int, gap float64) []scene.Rect {
	rows := (count + columns - 1) / columns
	step := math.Floor((area.H + gap) / float64(rows))
	return CutGrid(&area, count, columns, step-gap, gap)
}

// maxFavouriteSpells is how many spells the overview lists.
const maxFavouriteSpells = 6

// drawFavouriteSpells draws up to so many of the spells that the player has cast most often, each with a bar.
func (d *Profile) drawFavouriteSpells(gui *widget.GUI, area scene.Rect, shown, columns int) {
	favourites := d.profile.FavouriteSpells()
	if len(favourites) == 0 {
		DrawPlaceholder(gui, area, "The spells that you cast most will be listed here.")
		return
	}
	most := d.profile.Casts(favourites[0])
	cells := fillGrid(area, shown, columns, 2)
	for i, spell := range favourites[:min(shown, len(favourites))] {
		cell := cells[i].Inset(4, 0)
		cell = cell.Centre().Around(cell.W, min(cell.H, 38))
		gameui.AddSpellTooltip(gui, cell, spell)
		gameui.DrawMedal(gui, cell.CutLeft(cell.H).Inset(1, 1), narrate.SpellPicture(spell), true)
		cell = cell.Inset(8, 0)
		casts := d.profile.Casts(spell)
		widget.DrawProgressBar(gui, cell.CutBottom(8).Inset(0, 1), float64(casts)/float64(most))
		gui.Text(cell.CutRight(46), fmt.Sprint(casts), scene.Bold.At(13), gui.Colours.Text, widget.Right)
		font := widget.ShrinkToFit(gui, spells.Name(spell), scene.Regular.At(14), cell.W, minTextSize)
		gui.Text(cell, spells.Name(spell), font, gui.Colours.Text, widget.Left)
	}
}
