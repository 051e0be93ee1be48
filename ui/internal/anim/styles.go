package anim

import (
	"image/color"
	"math"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/internal/game/spells"
	"spellcast/themes"
	"spellcast/ui/internal/scene"
)

// A look is how one family of spells travels and how it lands.
type look struct {
	colour     color.NRGBA
	fly, lands func(brush)
}

func lookOf(s duel.Spell, c *themes.Palette) look {
	return map[narrate.Family]look{
		narrate.Missile:       {c.Accent, brush.dart, brush.burst},
		narrate.Stab:          {c.Text, brush.knife, brush.slashes},
		narrate.Lightning:     {c.Lightning, brush.bolt, brush.burst},
		narrate.Fireball:      {c.Fire, brush.comet, brush.blast},
		narrate.Wounds:        {c.Danger, brush.dart, brush.slashes},
		narrate.FingerOfDeath: {c.Mind, brush.beam, brush.implosion},
		narrate.FireStorm:     {c.Fire, brush.embers, brush.embers},
		narrate.IceStorm:      {c.Ice, brush.sleet, brush.sleet},
		narrate.Shield:        {c.Ward, brush.motes, brush.bubble},
		narrate.CounterSpell:  {c.Good, brush.motes, brush.hexagon},
		narrate.Mirror:        {c.Ice, brush.motes, brush.mirror},
		narrate.Dispel:        {c.Text, brush.motes, brush.ripples},
		narrate.Blight:        {c.Blight, brush.comet, brush.fumes},
		narrate.Healing:       {c.Good, brush.motes, brush.crosses},
		narrate.Summons:       {c.Clap, brush.motes, brush.circle},
		narrate.Mind:          {c.Mind, brush.spiral, brush.stars},
		narrate.Boon:          {c.Accent, brush.motes, brush.glitter},
	}[narrate.FamilyOf(s)]
}

// emblem draws the picture of a spell's family: at the head of its flight, or over a caster from whom nothing flies.
func (b brush) emblem(s duel.Spell) {
	size, at, opacity := math.Round(b.unit)*4, b.along(b.flown), min(1, 5*b.flown, 6*(1-b.flown))
	switch family := narrate.FamilyOf(s); {
	case family == narrate.Stab:
		return
	case b.from == b.to, spells.IsStorm(s), family == narrate.Lightning, family == narrate.FingerOfDeath:
		t := (b.flown*flight + b.after*linger) / (flight + linger)
		side := math.Copysign(b.from.W*0.55, b.arena.Centre().X-b.from.Centre().X)
		at, opacity = b.from.Centre().Add(side, -b.from.H*(0.1+0.2*t)), min(1, 6*t, 4*(1-t))
	}
	b.Picture(string(narrate.FamilyOf(s)), at.Square(size).Within(b.arena), scene.Fade(scene.White, opacity))
}

func (b brush) cast(e duel.Cast) {
	look := lookOf(e.Spell, b.Colours)
	b.colour = look.colour
	if e.Returned {
		// It reaches the mirror half way through its flight, and comes back.
		glass := b
		if glass.after = share(b.flown+b.after, 0.3, 1); glass.after > 0 && glass.after < 1 {
			glass.colour = b.Colours.Ice
			glass.mirror()
		}
		if b.flown *= 2; b.flown >= 1 {
			b.from, b.to, b.flown = b.to, b.from, b.flown-1
		}
	}
	defer b.emblem(e.Spell)
	switch {
	case spells.IsStorm(e.Spell) && e.Failure != "":
		b.to = b.from
		b.fizzle("")
	case b.flown < 1 && b.from == b.to && !spells.IsStorm(e.Spell):
		// A spell on oneself has nowhere to fly, so it lands at once and stays longer.
		if b.after = b.flown * 0.4; e.Failure == "" {
			look.lands(b)
		}
	case b.flown < 1:
		look.fly(b)
	case e.Failure != "":
		b.fizzle(e.Failure)
	default:
		if b.from == b.to && !spells.IsStorm(e.Spell) {
			b.after = 0.4 + b.after*0.6
		}
		look.lands(b)
	}
}

func (b brush) blow(e duel.Attacked) {
	if b.colour = b.Colours.Danger; b.flown < 1 {
		return
	}
	if e.Failure != "" {
		b.fizzle(e.Failure)
	} else {
		b.slashes()
	}
}

// fizzle shows a spell or a blow coming to nothing, against the shield that stopped it if one did.
func (b brush) fizzle(cause duel.Cause) {
	if by := cause.Spell(); by == duel.Shield || by == duel.Protection || by == duel.CounterSpell {
		ward := b
		ward.colour, ward.after = b.Colours.Ward, 0.3+0.7*b.after
		ward.bubble()
	}
	edge := b.to.Centre()
	if b.from.X != b.to.X {
		edge.X += b.to.W * 0.55 * (b.from.X - b.to.X) / max(b.from.X-b.to.X, b.to.X-b.from.X)
	}
	b.to, b.colour = edge.Square(b.to.W/2), scene.Mix(b.colour, b.Colours.Quiet, 0.5)
	b.burst()
}

func (b brush) fall() {
	b.colour = b.Colours.Quiet
	b.fumes()
}
