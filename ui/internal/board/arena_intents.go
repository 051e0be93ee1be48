package board

import (
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"spellcast/duel"
	"spellcast/internal/game/hands"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/game/threats"
	"spellcast/ui/internal/gameui"
	"spellcast/ui/internal/scene"
	"spellcast/ui/internal/stage"
	"spellcast/ui/internal/widget"
)

const (
	// minIntentHeight is the height of the lowest landscape stage on which a badge shows a monster's victim.
	minIntentHeight = 150
	// maxIntentArrows is the most monsters whose attacks on the player are drawn as arrows. More would hide the stage.
	maxIntentArrows = 3
	// minBadgeHeight is the height of the smallest badge that shows a victim.
	minBadgeHeight = 22
	// These are the widths of such a badge, in heights. A narrow one leaves out the sword.
	fullBadgeAspect, narrowBadgeAspect = 2.5, 1.8
)

// An intent is what a monster is likely to do in this turn.
type intent struct {
	monster stage.PlacedBeing
	// victim is Nobody for an elemental, which hits everyone, and for a monster whose victim cannot be guessed.
	victim duel.ID
	// takesOrders is true if the monster's master can give it another victim.
	takesOrders bool
	// isAtPlayer is true if the player is likely to be hit.
	isAtPlayer bool
}

// intentOf guesses a monster's attack from public facts, or reads it from the player's plan if that is in sight. It
// returns false if the monster will not attack.
func (f *arenaFrame) intentOf(placed stage.PlacedBeing) (intent, bool) {
	view, monster := &f.model.view, placed.Being
	public, attacks := threats.IntentOf(view, monster)
	if !attacks {
		return intent{}, false
	}
	guess := intent{monster: placed, victim: public.Victim, takesOrders: public.TakesOrders}
	if monster.Kind.IsElemental() {
		guess.isAtPlayer = f.model.player() != nil && f.model.player().State == duel.Alive
		return guess, true
	}
	isConfused := hands.MindSpellIn(monster, view.Now().Turn).Spell == duel.Confusion
	for _, field := range f.fields.list {
		if aim := field.Aim; aim != nil && aim.From.Being == monster.ID && !isConfused {
			if aim.To.Being == duel.Nobody || aim.To.Hand != duel.NoHand { // A badge cannot show a hand.
				return intent{}, false
			}
			guess.victim = aim.To.Being
		}
	}
	guess.isAtPlayer = guess.victim == view.You && view.You != duel.Nobody
	return guess, true
}

// intents returns the intent of each monster that gets a badge. There are none while a lesson's coach points out a
// turn, since the pointer's label needs the same place.
func (f *arenaFrame) intents() []intent {
	if f.model.options.solution() != nil {
		return nil
	}
	var intents []intent
	for _, placed := range f.beings {
		if guess, ok := f.intentOf(placed); ok {
			intents = append(intents, guess)
		}
	}
	return intents
}

// drawIntents draws a badge over each monster, and an arrow from each that is likely to attack the player.
func (f *arenaFrame) drawIntents() {
	intents := f.intents()
	arrows := 0
	for _, guess := range intents {
		if guess.isAtPlayer {
			arrows++
		}
	}
	badges, showsVictims := f.placeBadges(intents)
	for i, guess := range intents {
		if guess.isAtPlayer && showsVictims && arrows <= maxIntentArrows && guess.victim != duel.Nobody {
			f.arrowTo(badges[i].Centre(), guess.victim).drawDashed(f.gui, 2, f.gui.Colours.Danger)
		}
		// A line joins a raised badge to its monster.
		if body := guess.monster.Body; body.Y-badges[i].Bottom() > badges[i].H/2 {
			f.gui.Line(2, f.gui.Colours.Text, badges[i].Centre(), scene.Point{X: body.Centre().X, Y: body.Y})
		}
	}
	for i, guess := range intents {
		f.drawBadge(guess, badges[i], showsVictims)
	}
}

// placeBadges returns the place of each intent's badge. The badges show the victims only if they then keep apart.
func (f *arenaFrame) placeBadges(intents []intent) (badges []scene.Rect, showsVictims bool) {
	const compactSide = 16
	height := math.Round(min(30, max(minBadgeHeight, f.area.H/11)))
	if f.gui.IsPortrait() {
		badges, showsVictims = f.staggerBadges(intents, fullBadgeAspect, min(height, 26))
		if !showsVictims {
			badges, showsVictims = f.staggerBadges(intents, narrowBadgeAspect, minBadgeHeight)
		}
	} else {
		showsVictims = f.area.H >= minIntentHeight
		for _, guess := range intents {
			badge := f.badgeOver(guess.monster.Body, math.Round(height*fullBadgeAspect), height)
			showsVictims = showsVictims && !overlapsAny(badge, badges)
			badges = append(badges, badge)
		}
	}
	if showsVictims {
		return badges, true
	}
	badges = nil
	for _, guess := range intents {
		badges = append(badges, f.badgeOver(guess.monster.Body, compactSide, compactSide))
	}
	return badges, false
}

// badgeOver returns the usual place for a monster's badge of that size.
func (f *arenaFrame) badgeOver(body scene.Rect, width, height float64) scene.Rect {
	centre := scene.Point{X: math.Round(body.Centre().X), Y: math.Round(body.Y - height*0.6)}
	if centre.Y-height/2 < f.area.Y { // There is no room over a giant, so the badge goes beside his head.
		centre.X += math.Round(math.Copysign(width/2+body.W*0.22, body.Centre().X-f.area.Centre().X))
	}
	return centre.Around(width, height).Within(f.area.Inset(4, 4))
}

// staggerBadges places badges on a narrow stage. It raises any that would cover another badge, a face or a hand's
// marker, and reports whether every badge has found a place.
func (f *arenaFrame) staggerBadges(intents []intent, aspect, height float64) (badges []scene.Rect, fits bool) {
	const maxRows, gap = 3, 3
	for _, guess := range intents {
		obstacles := slices.Concat(badges, f.badgeObstacles(guess.monster.Being.ID))
		badge := f.badgeOver(guess.monster.Body, math.Round(height*aspect), height)
		for row := 1; overlapsAny(badge, obstacles); row++ {
			badge.Y -= height + gap
			if row == maxRows || badge.Y < f.area.Y+gap {
				return nil, false
			}
		}
		badges = append(badges, badge)
	}
	return badges, true
}

// badgeObstacles returns what a monster's badge must not cover: the hands' markers, and the other beings' faces.
func (f *arenaFrame) badgeObstacles(monster duel.ID) []scene.Rect {
	var obstacles []scene.Rect
	for _, hand := range f.markedHands() {
		obstacles = append(obstacles, f.handMarker(hand))
	}
	for _, placed := range f.beings {
		if body := placed.Body; placed.Being.ID != monster {
			obstacles = append(obstacles, body.CutTop(body.H*0.45).Inset(placed.Body.W*0.3, 0))
		}
	}
	return obstacles
}

// drawBadge draws a monster's damage and, if there is room, its likely victim. The badge is red if that is the player.
func (f *arenaFrame) drawBadge(guess intent, badge scene.Rect, showsVictim bool) {
	gui, monster := f.gui, guess.monster.Being
	gameui.AddPhraseTooltip(gui, badge, f.describeIntent(guess))
	damage := strconv.Itoa(monster.Kind.MaxHP())
	fill, edge, ink := gui.Colours.Background, gui.Colours.Outline, gui.Colours.Text
	if guess.isAtPlayer {
		fill, edge, ink = gui.Shades.Alarm, gui.Colours.Danger, gui.Shades.OnAlarm
	}
	switch {
	case !showsVictim && guess.isAtPlayer:
		gameui.DrawDamageBurst(gui, badge, monster.Kind.MaxHP())
		return
	case !showsVictim:
		gui.Shape(scene.Disc, badge, fill)
		gui.Text(badge, damage, scene.Bold.At(11), ink, widget.Centre)
		return
	}
	widget.DrawPlate(gui, badge, fill, edge)
	inside := badge.Inset(badge.H*0.28, badge.H*0.12)
	face := inside.CutRight(inside.H)
	if badge.W > math.Round(badge.H*narrowBadgeAspect) {
		gui.FitSprite(gui.Theme.Art().Effects.Lone("sword"), inside.CutLeft(inside.H*0.8), ink, scene.Shading{})
	}
	gui.Text(inside, damage, scene.Bold.At(math.Round(badge.H*0.56)), ink, widget.Centre)
	f.drawVictim(guess, face, ink)
}

// drawVictim draws the face of a monster's likely victim, or a word if that is everyone or cannot be guessed.
func (f *arenaFrame) drawVictim(guess intent, face scene.Rect, ink color.NRGBA) {
	gui, victim := f.gui, f.model.view.Being(guess.victim)
	switch {
	case guess.monster.Being.Kind.IsElemental():
		gui.Text(face.Inset(-3, 0), "all", scene.Bold.At(12), ink, widget.Centre)
	case victim == nil:
		gui.Text(face, "?", scene.Bold.At(15), ink, widget.Centre)
	case victim.Kind == duel.Wizard:
		f.model.options.Lineup.DrawPortrait(gui, face, victim.ID)
	default:
		gui.Shape(scene.Disc, face, gameui.SideColour(gui, victim.Master))
		initial := strings.ToUpper(victim.Kind.String()[:1])
		gui.Text(face, initial, scene.Bold.At(12), gui.Colours.Background, widget.Centre)
	}
}

// describeIntent puts a badge into words.
func (f *arenaFrame) describeIntent(guess intent) narrate.Phrase {
	narrator, monster := f.model.narrator(), guess.monster.Being
	name, damage := narrator.Name(monster.ID), narrate.HarmFigure(monster.Kind.MaxHP())
	switch {
	case monster.Kind.IsElemental():
		return narrate.Format("{} hits everyone for {}.", name, damage).Capitalised()
	case guess.victim == duel.Nobody:
		return narrate.Format("{} hits for {}, but has no likely victim.", name, damage).Capitalised()
	}
	victim := narrator.Name(guess.victim)
	switch {
	case !rulesets.Of(&f.model.view).HasStandingVictims() || guess.victim != monster.StandingVictim:
		return narrate.Format("{} is likely to attack {}, for {}.", name, victim, damage).Capitalised()
	case guess.takesOrders:
		return narrate.Format("{} attacks {}, for {}, until it gets another order.", name, victim, damage).Capitalised()
	default:
		return narrate.Format("{} goes on attacking {}, for {}.", name, victim, damage).Capitalised()
	}
}
