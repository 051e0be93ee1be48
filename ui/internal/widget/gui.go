// Package widget is an immediate-mode GUI toolkit. A [Screen] is built afresh whenever anything changes: it draws
// on a [GUI], and adds a [Zone] for each part that responds to input. The GUI routes input events to those zones.
//
// The result of a build is a list of [scene.Mark] values, so nothing in this package needs a display.
package widget

import (
	"time"

	"spellcast/themes"
	"spellcast/ui/internal/input"
	"spellcast/ui/internal/scene"
)

// A Screen is a page or a dialog. Its concrete type must be comparable, and is usually a pointer.
type Screen interface {
	// Build draws the screen and adds its zones. It may be called more than once for one frame.
	Build(gui *GUI)
	// Key handles a keyboard event that the focused control did not use, and reports whether it used the event.
	Key(gui *GUI, event input.Event) bool
}

// A Measurer measures text.
type Measurer interface {
	// Width returns the width of one line of text, in points.
	Width(text string, font scene.Font) float64
}

// A GUI holds the current scene and its zones, and the state of the pointer, the keyboard focus and the open menu.
// Set its Measurer and Bounds, and call [GUI.SetTheme] and [GUI.Invalidate], before the first build.
type GUI struct {
	scene.Scene
	Measurer
	// Colours is the palette of the current theme.
	Colours *themes.Palette
	// Shades holds the colours that are derived from that palette.
	Shades Shades
	// Bounds is the whole window.
	Bounds scene.Rect
	// FontVersion increases whenever the fonts change. Text that was measured before must be measured again.
	FontVersion int
	// ScaleAt returns how many pixels a point would get if the player chose that percentage as the size of everything.
	// It is nil if there is no real window.
	ScaleAt func(percent int) float64
	// IsArtLoading is true while the latest frame lacks art that is still being rasterised.
	IsArtLoading bool
	// Now is the time of the build in progress, or of the event that is being handled.
	Now time.Time
	// Motion holds the player's settings for animation.
	Motion Motion
	// HelpContext says which version of their help tooltips give. Each build starts with it empty, and a screen may
	// set it for itself and the screens above it.
	HelpContext string

	idle idleClock
	// isBuildingCoveredPage is true while a screen is being built that another screen will cover.
	isBuildingCoveredPage bool
	// version counts the calls of Invalidate.
	version int
	// topScreen is the screen that gets the keys.
	topScreen Screen
	zones     zoneList
	// rebuildAt is the earliest time that the last build passed to WakeAt, or zero.
	rebuildAt time.Time
	// needsAnotherPass is set during a build by a widget that has just learnt its own size.
	needsAnotherPass bool

	pointer scene.Point
	wheel   wheelAccumulator
	// usingMouse is true if the mouse was used more recently than the keyboard.
	usingMouse bool
	// isTouch is true if the pointer was last a finger. A finger counts as the mouse for usingMouse.
	isTouch bool
	touch   touchState
	// hovered is the control under the pointer.
	hovered ID
	// pressed is the control on which the mouse button went down, until the button is released.
	pressed ID
	// focus is the control from which Tab moves on. That control gets keys only while focusActive is true.
	focus ID
	// focusActive is false after a mouse press or a menu, so that Enter then goes to the screen.
	focusActive bool
	// composition is shown at the caret of the text field that has the focus.
	composition input.Composition
	// menu is the open menu, or nil.
	menu *Menu
}

// SetTheme sets the theme, and with it the colours.
func (gui *GUI) SetTheme(theme *themes.Theme) {
	gui.Theme = theme
	gui.Colours = &theme.Palette
	gui.Shades = deriveShades(gui.Colours)
}

// Build makes the scene from one or more screens. The last screen lies on top and gets the keys.
func (gui *GUI) Build(screens ...Screen) {
	if top := screens[len(screens)-1]; top != gui.topScreen {
		gui.topScreen = top
		gui.Focus(ID{})
		gui.menu = nil
		gui.pressed = ID{}
		gui.touch = touchState{}
	}
	if len(screens) == 1 {
		gui.idle.uncoveredSeconds = gui.idle.seconds
	}
	// What lies under the pointer is known only once the zones exist, so a change in it needs a second pass.
	for range 2 {
		gui.Marks = gui.Marks[:0]
		gui.Clip = gui.Bounds
		gui.zones = gui.zones[:0]
		gui.rebuildAt = time.Time{}
		gui.HelpContext = ""
		gui.needsAnotherPass = false
		gui.Fill(gui.Bounds, 0, gui.Colours.Background)
		for i, screen := range screens {
			gui.isBuildingCoveredPage = i < len(screens)-1
			screen.Build(gui)
		}
		if changed := gui.updateMenuAndHover(); !changed && !gui.needsAnotherPass {
			break
		}
	}
	drawOverlays(gui)
}

// updateMenuAndHover brings the open menu and the hovered control into line with the zones that have just been
// built. It reports whether the menu closed, because its control has gone, or the hovered control changed.
func (gui *GUI) updateMenuAndHover() (changed bool) {
	if gui.menu != nil {
		owner := gui.Find(gui.menu.owner)
		if owner != nil && owner.Menu != nil {
			gui.menu.layOut(gui, owner.Rect)
		} else {
			gui.menu = nil
			gui.Invalidate()
			changed = true
		}
	}
	var hovered ID
	if zone := gui.zones.topmostAt(gui.pointer, (*Zone).isControl); zone != nil && gui.menu == nil && gui.isHovering() {
		hovered = zone.ID
	}
	if hovered != gui.hovered {
		gui.hovered = hovered
		changed = true
	}
	return changed
}

// drawOverlays draws what lies above every screen: the open menu, or else the focus ring and any tooltip.
func drawOverlays(gui *GUI) {
	if gui.menu != nil {
		gui.menu.draw(gui)
		return
	}
	focused := gui.focusedZone()
	if focused != nil && (!gui.isTouch || focused.field != nil) {
		gui.OutlineBox(focused.Rect.Inset(-3, -3), scene.Cut(7), 2, gui.Colours.Text)
	}
	if explained := gui.explainedZone(); explained != nil && explained.hasTooltip() {
		explained.Tooltip()
	}
}

// explainedZone returns the zone whose tooltip the player has asked for, or nil.
func (gui *GUI) explainedZone() *Zone {
	switch {
	case gui.isTouch && !gui.touch.keepsTooltip:
		return nil
	case gui.isTouch || gui.usingMouse:
		return gui.zones.topmostAt(gui.pointer, (*Zone).hasTooltip)
	default:
		return gui.focusedZone()
	}
}

// IsPortrait reports whether the window is as narrow as an upright phone, for which each screen has a second layout.
func (gui *GUI) IsPortrait() bool { return IsPortrait(gui.Bounds) }

// The sizes of window that the portrait layouts are made for, in points.
const (
	MinPortraitWidth  = 360
	MaxPortraitWidth  = 700
	MinPortraitHeight = 640
)

// IsPortrait reports whether a window with those bounds gets the portrait layouts.
func IsPortrait(bounds scene.Rect) bool { return bounds.W < MaxPortraitWidth+1 && !bounds.Empty() }

// Invalidate records that something other than the time has changed, so that every [Cache] is out of date.
func (gui *GUI) Invalidate() { gui.version++ }

// Version returns a number that changes with each call of [GUI.Invalidate].
func (gui *GUI) Version() int { return gui.version }

// WakeAt asks for another build at time t, even if nothing else happens. The request lasts until the next build.
func (gui *GUI) WakeAt(t time.Time) {
	if gui.rebuildAt.IsZero() || t.Before(gui.rebuildAt) {
		gui.rebuildAt = t
	}
}

// IsRebuildDue reports whether a time that the last build passed to [GUI.WakeAt] has come.
func (gui *GUI) IsRebuildDue() bool { return !gui.rebuildAt.IsZero() && !gui.Now.Before(gui.rebuildAt) }

// AddZone adds a zone above the existing ones. The zone is cut to the current clip, and dropped if nothing is left.
func (gui *GUI) AddZone(zone Zone) {
	const tolerance = 0.01
	visible := zone.Rect.Intersect(gui.Clip)
	zone.isClipped = visible.W < zone.Rect.W-tolerance || visible.H < zone.Rect.H-tolerance
	zone.Rect = visible
	if !zone.Rect.Empty() {
		gui.zones = append(gui.zones, zone)
	}
}

// Find returns the first zone with the given ID. It returns nil if there is none, or if the ID is zero.
func (gui *GUI) Find(id ID) *Zone { return gui.zones.find(id) }

// IsHovered reports whether the pointer is on a control, or the control's menu is open.
func (gui *GUI) IsHovered(id ID) bool {
	return id == gui.hovered || (gui.menu != nil && gui.menu.owner == id)
}

// IsUsingMouse reports whether the mouse was used more recently than the keyboard.
func (gui *GUI) IsUsingMouse() bool { return gui.usingMouse }

// Pointer returns where the mouse is.
func (gui *GUI) Pointer() scene.Point { return gui.pointer }

// Menu returns the open menu, or nil.
func (gui *GUI) Menu() *Menu { return gui.menu }
