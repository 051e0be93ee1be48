package synth

import (
	"sync"

	"spellcast/internal/media/pcm"
)

// Cues returns a function for each built-in sound, by the name of its cue. Each function synthesises its sound on the
// first call, which takes at most about a tenth of a second, and then caches it. They are safe for concurrent use.
func Cues() map[string]func() pcm.Clip {
	cues := map[string]func() pcm.Clip{}
	for name, r := range recipes {
		cues[name] = sync.OnceValue(r.synthesise)
	}
	return cues
}

// A recipe describes how to make one sound.
type recipe struct {
	reverb    float64 // the level of the reverberation
	peak      float64 // the largest sample of the finished sound
	addLayers func(*track)
}

func (r recipe) synthesise() pcm.Clip {
	t := newTrack()
	r.addLayers(t)
	return t.render(r.reverb, r.peak)
}

// recipes holds the recipe for each cue. The pleasant sounds keep to the scale of C major, so that they harmonise when
// they are played together.
var recipes = map[string]recipe{
	// The interface, and the end of a duel.
	"pick": {reverb: 0.03, peak: 0.25, addLayers: func(t *track) {
		t.chime(struck(0, 0.09, 1), note(16), wood)
		t.noise(struck(0, 0.02, 0.3), glide(3000, 2000), 1)
	}},
	"your-turn": {reverb: 0.2, peak: 0.3, addLayers: func(t *track) {
		t.arpeggio(struck(0, 0.4, 1), 0.11, harp, 7, 12)
	}},
	"clock-low": {reverb: 0.05, peak: 0.45, addLayers: func(t *track) {
		t.arpeggio(struck(0, 0.08, 1), 0.2, wood, 24, 19, 24, 19)
	}},
	"chat": {reverb: 0.12, peak: 0.3, addLayers: func(t *track) {
		t.tone(struck(0, 0.08, 1), glide(500, 900), 0, 1, 0.2)
		t.tone(struck(0.08, 0.13, 0.8), glide(750, 1350), 0, 1, 0.2)
	}},
	"victory": {reverb: 0.3, peak: 0.6, addLayers: func(t *track) {
		for i, n := range []int{-5, 0, 4, 7} {
			t.tone(shaped(0.12*float64(i), 0.02, 0.25, 0.6), steady(note(n)), 0, 1, 0.6, 0.4, 0.25, 0.12)
		}
		for _, n := range []int{-12, 4, 7, 12} {
			t.tone(shaped(0.5, 0.04, 1.1, 0.45), steady(note(n)), 0.003, 1, 0.6, 0.4, 0.25, 0.12)
		}
		t.arpeggio(struck(0.5, 0.5, 0.2), 0.07, glass, 24, 28, 31, 36)
	}},
	"defeat": {reverb: 0.3, peak: 0.5, addLayers: func(t *track) {
		t.arpeggio(struck(0, 0.7, 0.8), 0.26, harp, 4, 0, -1)
		for _, n := range []int{-15, -8, -3} {
			t.tone(shaped(0.78, 0.08, 0.9, 0.4), steady(note(n)), 0.004, 1, 0.4, 0.15)
		}
	}},

	// What happens to a being.
	"hit": {reverb: 0.06, peak: 0.6, addLayers: func(t *track) {
		t.drum(struck(0, 0.18, 1), 130)
		t.noise(struck(0, 0.09, 0.6), glide(1100, 400), 0.8)
	}},
	"block": {reverb: 0.15, peak: 0.45, addLayers: func(t *track) {
		t.chime(struck(0, 0.35, 1), 620, metal)
		t.drum(struck(0, 0.06, 0.5), 240)
	}},
	"reflection": {reverb: 0.25, peak: 0.45, addLayers: func(t *track) {
		t.chime(struck(0, 0.3, 0.7), note(31), glass)
		t.tone(shaped(0.02, 0.01, 0.35, 0.7), glide(2200, 600), 0.05, 1, 0.2)
	}},
	"death": {reverb: 0.3, peak: 0.55, addLayers: func(t *track) {
		t.drum(struck(0, 0.35, 0.9), 80)
		t.chime(struck(0.04, 1, 0.8), note(-10), bell)
		t.noise(swelling(0, 0.7, 0.15), glide(1200, 250), 2)
	}},

	// The stab, and the families of spells.
	"missile": {reverb: 0.12, peak: 0.4, addLayers: func(t *track) {
		t.tone(shaped(0, 0.01, 0.3, 1), glide(1500, 420), 0, 1, 0.25)
		t.noise(shaped(0, 0.03, 0.3, 0.4), glide(4000, 1200), 3)
	}},
	"stab": {reverb: 0.06, peak: 0.4, addLayers: func(t *track) {
		t.noise(swelling(0, 0.16, 1), glide(2500, 7000), 2.5)
		t.chime(struck(0.08, 0.22, 0.35), 3100, metal)
	}},
	"lightning": {reverb: 0.25, peak: 0.65, addLayers: func(t *track) {
		t.crackle(struck(0, 0.3, 1.2), 45, 4200)
		t.noise(struck(0.1, 0.25, 1), glide(3000, 700), 0.6)
		t.noise(shaped(0.16, 0.06, 0.8, 1), glide(180, 60), 1)
	}},
	"fireball": {reverb: 0.15, peak: 0.65, addLayers: func(t *track) {
		t.noise(swelling(0, 0.5, 0.8), glide(250, 1100), 1)
		t.noise(shaped(0.36, 0.01, 0.5, 1.2), glide(420, 90), 0.7)
		t.crackle(struck(0.38, 0.4, 0.4), 14, 2400)
	}},
	"wounds": {reverb: 0.12, peak: 0.45, addLayers: func(t *track) {
		for i := range 3 {
			t.noise(shaped(0.2+0.07*float64(i), 0.015, 0.1, 1), glide(2800, 900), 3)
		}
		t.tone(swelling(0, 0.4, 0.3), glide(note(-2), note(-4)), 0.01, 1, 0.5, 0.3)
	}},
	"finger-of-death": {reverb: 0.35, peak: 0.65, addLayers: func(t *track) {
		for _, n := range []int{-24, -18, -11} {
			t.tone(shaped(0, 0.38, 1.1, 0.5), glide(note(n), note(n-3)), 0.006, 1, 0.7, 0.5, 0.4, 0.3, 0.2)
		}
		t.noise(shaped(0, 0.36, 0.42, 0.5), glide(500, 4000), 4)
		t.drum(struck(0.38, 0.5, 1.2), 60)
	}},
	"fire-storm": {reverb: 0.2, peak: 0.6, addLayers: func(t *track) {
		t.noise(swelling(0, 1.1, 1), glide(130, 420), 0.7)
		t.noise(swelling(0.1, 0.9, 0.4), glide(1400, 600), 1)
		t.crackle(struck(0.15, 0.85, 0.6), 40, 2000)
	}},
	"ice-storm": {reverb: 0.3, peak: 0.5, addLayers: func(t *track) {
		t.noise(swelling(0, 1.1, 1), glide(700, 1700), 9)
		t.noise(swelling(0.1, 1, 0.6), glide(2600, 1500), 12)
		t.arpeggio(struck(0.25, 0.2, 0.25), 0.08, glass, 40, 36, 43, 38, 45, 40, 36)
	}},
	"shield": {reverb: 0.15, peak: 0.25, addLayers: func(t *track) {
		t.tone(shaped(0, 0.06, 0.36, 1), glide(note(-5), note(0)), 0, 1, 0.4, 0.1)
		t.tone(shaped(0.03, 0.06, 0.33, 0.5), glide(note(2), note(7)), 0, 1)
	}},
	"counter-spell": {reverb: 0.2, peak: 0.4, addLayers: func(t *track) {
		t.noise(shaped(0, 0.12, 0.14, 0.6), glide(800, 3500), 3)
		t.arpeggio(struck(0.13, 0.4, 0.7), 0, metal, 9, 16)
	}},
	"mirror": {reverb: 0.35, peak: 0.35, addLayers: func(t *track) {
		t.arpeggio(shaped(0, 0.02, 0.5, 1), 0.06, glass, 24, 31, 36, 31, 24)
	}},
	"dispel": {reverb: 0.3, peak: 0.4, addLayers: func(t *track) {
		t.noise(shaped(0, 0.05, 0.6, 0.8), glide(7000, 500), 2)
		t.arpeggio(struck(0, 0.25, 0.4), 0.06, wood, 28, 24, 19, 14, 9, 4)
	}},
	"blight": {reverb: 0.12, peak: 0.4, addLayers: func(t *track) {
		for i := range 9 {
			pitch := 170 + 230*t.rng.Float64()
			t.tone(shaped(0.06*float64(i), 0.01, 0.09, 1), glide(pitch, pitch*2), 0, 1, 0.2)
		}
		t.noise(swelling(0.1, 0.6, 0.18), glide(5000, 3500), 1.5)
	}},
	"cure": {reverb: 0.3, peak: 0.35, addLayers: func(t *track) {
		t.arpeggio(struck(0, 0.55, 1), 0.07, harp, 0, 4, 7, 12, 16)
	}},
	"summons": {reverb: 0.3, peak: 0.45, addLayers: func(t *track) {
		t.chime(shaped(0, 0.02, 0.8, 1), note(-17), metal)
		t.tone(swelling(0, 0.5, 0.4), glide(note(-12), note(7)), 0.015, 1, 0.5, 0.3, 0.2)
	}},
	"mind": {reverb: 0.3, peak: 0.35, addLayers: func(t *track) {
		t.tone(swelling(0, 0.7, 1), glide(note(14), note(20)), 0.06, 1, 0.1)
		t.tone(swelling(0.04, 0.7, 0.7), glide(note(21), note(13)), 0.045, 1)
	}},
	"boon": {reverb: 0.3, peak: 0.35, addLayers: func(t *track) {
		t.arpeggio(struck(0, 0.25, 1), 0.04, wood, 19, 21, 24, 26, 28, 31, 33, 36)
		t.noise(swelling(0, 0.5, 0.12), glide(5000, 9000), 2)
	}},

	// The monsters.
	"goblin": {reverb: 0.08, peak: 0.4, addLayers: func(t *track) {
		for i := range 3 {
			pitch := 520 - 45*float64(i)
			t.growl(shaped(0.1*float64(i), 0.012, 0.1, 1), glide(pitch, pitch*0.8), glide(1300, 900), 60)
		}
	}},
	"ogre": {reverb: 0.1, peak: 0.5, addLayers: func(t *track) {
		t.growl(shaped(0, 0.02, 0.14, 0.7), glide(150, 170), glide(400, 650), 35)
		t.growl(shaped(0.15, 0.03, 0.3, 1), glide(165, 105), glide(700, 450), 35)
	}},
	"troll": {reverb: 0.15, peak: 0.55, addLayers: func(t *track) {
		t.growl(shaped(0, 0.2, 0.6, 1), glide(78, 108), glide(330, 950), 23)
		t.noise(swelling(0, 0.55, 0.15), glide(1400, 2200), 2)
	}},
	"giant": {reverb: 0.25, peak: 0.65, addLayers: func(t *track) {
		t.drum(struck(0, 0.3, 1), 70)
		t.drum(struck(0.24, 0.3, 1), 62)
		t.growl(shaped(0.2, 0.15, 0.7, 0.9), glide(62, 46), glide(380, 220), 14)
	}},
	"fire-elemental": {reverb: 0.15, peak: 0.5, addLayers: func(t *track) {
		t.growl(swelling(0, 0.55, 0.5), glide(190, 290), glide(600, 1500), 45)
		t.noise(shaped(0, 0.06, 0.55, 0.9), glide(1100, 450), 0.8)
		t.crackle(struck(0, 0.5, 0.7), 22, 3200)
	}},
	"ice-elemental": {reverb: 0.3, peak: 0.45, addLayers: func(t *track) {
		t.crackle(struck(0, 0.18, 0.9), 16, 6500)
		t.arpeggio(struck(0.05, 0.45, 0.6), 0.09, glass, 35, 29, 23)
	}},
}
