package show

import (
	"image/color"

	"spellcast/duel"
	"spellcast/internal/reading"
	"spellcast/themes"
	"spellcast/ui/internal/scene"
)

// A look is how one family of spells travels and how it lands.
type look struct {
	colour     color.NRGBA
	fly, lands func(brush)
}

func lookOf(s duel.Spell, c *themes.Palette) look {
	switch s {
	case duel.Missile:
		return look{c.Accent, brush.dart, brush.burst}
	case duel.Stab:
		return look{c.Text, brush.knife, brush.slashes}
	case duel.LightningBolt, duel.QuickLightning:
		return look{c.Lightning, brush.bolt, brush.burst}
	case duel.Fireball:
		return look{c.Fire, brush.comet, brush.blast}
	case duel.CauseLightWounds, duel.CauseHeavyWounds:
		return look{c.Danger, brush.dart, brush.slashes}
	case duel.FingerOfDeath:
		return look{c.Mind, brush.beam, brush.implosion}
	case duel.FireStorm:
		return look{c.Fire, brush.embers, brush.embers}
	case duel.IceStorm:
		return look{c.Ice, brush.sleet, brush.sleet}
	case duel.Shield, duel.Protection:
		return look{c.Ward, brush.motes, brush.bubble}
	case duel.CounterSpell:
		return look{c.Good, brush.motes, brush.hexagon}
	case duel.MagicMirror:
		return look{c.Ice, brush.motes, brush.mirror}
	case duel.DispelMagic, duel.RemoveEnchantment, duel.AntiSpell:
		return look{c.Text, brush.motes, brush.ripples}
	case duel.Disease, duel.Poison, duel.Blindness:
		return look{c.Blight, brush.comet, brush.fumes}
	default:
	}
	switch {
	case reading.Healing(s) > 0:
		return look{c.Good, brush.motes, brush.crosses}
	case reading.IsSummons(s):
		return look{c.Clap, brush.motes, brush.circle}
	case reading.IsMind(s):
		return look{c.Mind, brush.spiral, brush.stars}
	default:
		return look{c.Accent, brush.motes, brush.glitter}
	}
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
	switch {
	case reading.IsStorm(e.Spell) && e.Failure != "":
		b.to = b.from
		b.fizzle("")
	case b.flown < 1 && b.from == b.to && !reading.IsStorm(e.Spell):
		// A spell on oneself has nowhere to fly, so it lands at once and stays longer.
		if b.after = b.flown * 0.4; e.Failure == "" {
			look.lands(b)
		}
	case b.flown < 1:
		look.fly(b)
	case e.Failure != "":
		b.fizzle(e.Failure)
	default:
		if b.from == b.to && !reading.IsStorm(e.Spell) {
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
