package sound

import (
	"testing"

	"spellcast/sound/internal/synth"
	"spellcast/themes"
)

// A record or another server can tell of a wizard who attacks as a monster does, and no sound is named for that.
func TestACueWithNoSoundIsSilent(t *testing.T) {
	p := &performer{cues: synth.Cues()}
	for cue, heard := range map[string]bool{"goblin": true, "wizard": false} {
		if clip := p.clip(request{Options: Options{Theme: themes.Default()}, cue: cue}); (len(clip) > 0) != heard {
			t.Errorf("%s has %d frames", cue, len(clip))
		}
	}
}
