package anim

import (
	"image/color"

	"spellcast/duel"
	"spellcast/internal/game/narrate"
	"spellcast/themes"
)

// A spellStyle says how the spells of one family are drawn. A storm has only drawParticle, and every other family has
// only drawFlight and drawLanding.
type spellStyle struct {
	colour       color.NRGBA
	drawFlight   func(flight)
	drawLanding  func(landing)
	drawParticle func(stormParticle)
}

// styleOf returns the style of a spell's family, in the colours of a palette.
func styleOf(spell duel.Spell, palette *themes.Palette) spellStyle {
	styles := map[narrate.Family]spellStyle{
		narrate.Missile:       {colour: palette.Accent, drawFlight: drawDart, drawLanding: drawBurst},
		narrate.Stab:          {colour: palette.Text, drawFlight: drawKnife, drawLanding: drawSlashes},
		narrate.Lightning:     {colour: palette.Lightning, drawFlight: drawBolt, drawLanding: drawBurst},
		narrate.Fireball:      {colour: palette.Fire, drawFlight: drawComet, drawLanding: drawExplosion},
		narrate.Wounds:        {colour: palette.Danger, drawFlight: drawDart, drawLanding: drawSlashes},
		narrate.FingerOfDeath: {colour: palette.Mind, drawFlight: drawBeam, drawLanding: drawImplosion},
		narrate.FireStorm:     {colour: palette.Fire, drawParticle: drawEmber},
		narrate.IceStorm:      {colour: palette.Ice, drawParticle: drawSleet},
		narrate.Shield:        {colour: palette.Ward, drawFlight: drawSparkTrail, drawLanding: drawBubble},
		narrate.CounterSpell:  {colour: palette.Good, drawFlight: drawSparkTrail, drawLanding: drawHexagon},
		narrate.Mirror:        {colour: palette.Ice, drawFlight: drawSparkTrail, drawLanding: drawMirror},
		narrate.Dispel:        {colour: palette.Text, drawFlight: drawSparkTrail, drawLanding: drawRipples},
		narrate.Blight:        {colour: palette.Blight, drawFlight: drawComet, drawLanding: drawFumes},
		narrate.Healing:       {colour: palette.Good, drawFlight: drawSparkTrail, drawLanding: drawCrosses},
		narrate.Summons:       {colour: palette.Clap, drawFlight: drawSparkTrail, drawLanding: drawSummoningRings},
		narrate.Mind:          {colour: palette.Mind, drawFlight: drawSpiral, drawLanding: drawCirclingStars},
		narrate.Boon:          {colour: palette.Accent, drawFlight: drawSparkTrail, drawLanding: drawGlitter},
	}
	return styles[narrate.FamilyOf(spell)]
}
