package board

import (
	"fmt"
	"hash/fnv"
	"math"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/stage"
	"spellcast/ui/internal/widget"
)

// arena is the component between the lanes that holds the stage. Over the stage it shows where the plan is aimed and
// whom the monsters are likely to attack, and it lets the player aim by clicking.
type arena struct {
	model *model
	stage *stage.Stage
	// duels counts the duels that have begun at this table.
	duels  int
	bubble placedBubble
}

// An arenaFrame is the arena as it is in one build.
type arenaFrame struct {
	model *model
	gui   *widget.GUI
	area  scene.Rect
	// beings lists everyone on the stage, from the back to the front.
	beings []stage.PlacedBeing
	// fields is empty while the plan is hidden.
	fields planFields
	// isTooCrowdedToAim is true if a finger could not tell the targets apart. Only the fields' menus then aim.
	isTooCrowdedToAim bool
	// isUnderBanner is true if a banner lies across the top of a portrait layout's stage.
	isUnderBanner bool
}

// reset sets a new stage for a duel that has begun. The scenery follows from the wizards' names, so that all the
// windows at a table begin with the same, and it changes for each rematch.
func (a *arena) reset() {
	const maxScenery = 1 << 16
	hash := fnv.New32a()
	for _, wizard := range a.model.view.Wizards() {
		_, _ = hash.Write([]byte(wizard.Name)) // Writing to a hash cannot fail.
	}
	a.stage = stage.New(&a.model.timeline)
	a.stage.Scenery = int(hash.Sum32() % maxScenery)
	if !a.model.options.isReplay() {
		a.stage.Scenery += a.duels
	}
	a.duels++
}

// build builds the stage and what lies over it. While a turn plays out, a click on the stage skips the animation.
func (a *arena) build(gui *widget.GUI, layout *Layout) {
	m, area := a.model, layout.Arena
	// The figures come with the table's description, which follows the past events. No others are rasterised meanwhile.
	if m.link.catchingUp && m.presence.table.ID == 0 {
		widget.DrawStageFrame(gui, area)
		return
	}
	a.stage.Lineup = m.options.Lineup
	stageFrame := a.stage.Frame(gui, area)
	frame := arenaFrame{model: m, gui: gui, area: area, beings: stageFrame.Beings()}
	if m.showsPlan() {
		frame.fields = m.fields
	}
	frame.isTooCrowdedToAim = layout.IsPortrait && frame.doTargetsCollide()
	frame.isUnderBanner = layout.IsPortrait && (&banner{model: m}).isShown(gui, layout)
	gui.Clipped(area.Inset(2, 2), func() {
		if m.timeline.IsPlaying() {
			gui.AddZone(widget.Zone{ID: widget.ID{Name: "skip"}, Rect: area, Click: m.timeline.Skip})
		}
		for _, placed := range frame.beings {
			frame.addBeingZone(placed)
			if gui.IsHovered(beingID(placed.Being.ID)) {
				stageFrame.Highlighted = placed.Being.ID
			}
		}
		stageFrame.Draw()
		firstLabel := len(gui.Marks)
		if !m.timeline.IsPlaying() {
			frame.drawAims()
			frame.drawIntents()
		}
		stageFrame.DrawLabels()
		frame.drawSpeech(&a.bubble, firstLabel)
	})
	widget.DrawStageFrame(gui, area)
	if m.scrollback > 0 {
		height := buttonHeight(gui)
		rect := scene.Point{X: area.Centre().X, Y: area.Bottom() - 8 - height/2}.Around(190, height)
		widget.DrawButton(gui, rect, widget.Button{
			Label:    "Back to the present turn",
			Chosen:   true,
			Click:    func() { m.scrollback = 0 },
			TabOrder: tabSlots,
		})
	}
}

// body returns the rectangle that a being fills on the stage. It is empty if the being is not there.
func (f *arenaFrame) body(being duel.ID) scene.Rect {
	for _, placed := range f.beings {
		if placed.Being.ID == being {
			return placed.Body
		}
	}
	return scene.Rect{}
}

// addBeingZone gives a being its tooltip, and lets a click on it aim a spell or a monster, if any can reach it.
func (f *arenaFrame) addBeingZone(placed stage.PlacedBeing) {
	m, gui, id, body := f.model, f.gui, placed.Being.ID, placed.Body
	zone := widget.Zone{
		ID:      beingID(id),
		Rect:    f.beingTarget(placed),
		Tooltip: func() { gameui.DrawPhraseTooltip(gui, body, describeBeing(m, m.shownView().Being(id))...) },
		Click:   f.aimOnClick(duel.Target{Being: id}),
	}
	if placed.Being.Kind != duel.Wizard && placed.Being.State == duel.Alive {
		zone.TabOrder = tabLanes
	}
	gui.AddZone(zone)
}

// beingTarget returns the part of the stage in which a click reaches a being.
func (f *arenaFrame) beingTarget(placed stage.PlacedBeing) scene.Rect {
	target := placed.Body.Inset(placed.Body.W*f.zoneInset(placed), 0)
	if f.isTooCrowdedToAim {
		return target
	}
	return f.enlargedInPortrait(target)
}

// enlargedInPortrait makes a target on the stage of a portrait layout large enough for a finger.
func (f *arenaFrame) enlargedInPortrait(target scene.Rect) scene.Rect {
	if !f.gui.IsPortrait() {
		return target
	}
	return enlargedForFinger(target).Within(f.area.Inset(2, 2))
}

// doTargetsCollide reports whether two beings' or two markers' targets overlap, or a marker covers a being's middle.
func (f *arenaFrame) doTargetsCollide() bool {
	const tolerance = 0.01
	var markers, beings []scene.Rect
	for _, hand := range f.markedHands() {
		target := f.enlargedInPortrait(f.handMarker(hand))
		if overlapsAny(target.Inset(tolerance, tolerance), markers) {
			return true
		}
		markers = append(markers, target)
	}
	for _, placed := range f.beings {
		target := f.beingTarget(placed)
		if overlapsAny(target.Inset(tolerance, tolerance), beings) || overlapsAny(target.Centre().Square(8), markers) {
			return true
		}
		beings = append(beings, target)
	}
	return false
}

// zoneInset returns the share of its width that a being's zone leaves out on each side, so that in a crowd it reaches
// no further than half way to the nearest neighbour.
func (f *arenaFrame) zoneInset(placed stage.PlacedBeing) float64 {
	const minInset = 0.1
	body := placed.Body
	inset := minInset
	for _, other := range f.beings {
		if distance := math.Abs(other.Body.Centre().X - body.Centre().X); distance > 0 {
			inset = max(inset, 0.5-distance/(body.W+other.Body.W))
		}
	}
	return inset
}

// describeBeing returns the paragraphs of a being's tooltip: its name and health, any standing order, and then its
// chips.
func describeBeing(m *model, being *duel.Being) []narrate.Phrase {
	narrator, rules := narrate.Narrator{View: m.shownView()}, rulesets.Of(m.shownView())
	fullHP := rules.StartingHP(being.Kind) // A monster's attack does as much damage as its full health.
	health := fmt.Sprintf(": %d of %d hit points.", m.timeline.HP(being), fullHP)
	if limit := rules.MaxHP(being.Kind); limit > fullHP {
		health = fmt.Sprintf(": %s, and can be healed to %d.", narrate.Count(m.timeline.HP(being), "hit point"), limit)
		if m.timeline.HP(being) == limit {
			health = fmt.Sprintf(": %d hit points, which is the most.", limit)
		}
	}
	switch {
	case being.State != duel.Alive:
		health = fmt.Sprintf(": %v.", being.State)
	case being.Kind.IsElemental():
		health += fmt.Sprintf(" Hits everyone for %d.", fullHP)
	case being.Kind != duel.Wizard:
		health += fmt.Sprintf(" Hits for %d.", fullHP)
	}
	summary := narrate.Format("{}"+health, narrator.Name(being.ID)).Capitalised()
	paragraphs := []narrate.Phrase{summary}
	if order := narrator.StandingOrder(being); order != nil {
		paragraphs = append(paragraphs, order)
	}
	return append(paragraphs, chipDescriptions(chipsOf(m, being))...)
}
