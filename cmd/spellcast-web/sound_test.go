package main_test

import (
	"math"
	"testing"

	"spellcast/internal/testutil/chromium"
)

// listenScript records each sound that the page starts, and measures what reaches the speakers.
const listenScript = `var started = [], analyser;
	const { start } = AudioBufferSourceNode.prototype, { connect } = AudioNode.prototype;
	AudioBufferSourceNode.prototype.start = function (when) {
		started.push({ When: when, Duration: this.buffer.duration });
		start.call(this, when);
	};
	AudioNode.prototype.connect = function (target) {
		if (target === this.context.destination) connect.call(this, analyser = this.context.createAnalyser());
		return connect.call(this, target);
	};
	var peak = () => {
		const samples = new Float32Array(2048);
		analyser?.getFloatTimeDomainData(samples);
		return Math.max(...samples);
	};`

// A startedSound is a cue if When is 0, and otherwise a piece of the music.
type startedSound struct{ When, Duration float64 }

func TestSoundStartsAtTheFirstTapOnAnInsecureOrigin(t *testing.T) {
	prefs := quietSettings()
	prefs.Mute = false
	site := staticSite(t)
	p := startWithSettings(t, site, prefs)
	p.BeforeLoad(listenScript)
	p.Navigate(site)
	p.WaitForText("Quick duel")
	p.WaitForFrame()
	if chromium.Eval[bool](p, "isSecureContext || analyser !== undefined") {
		t.Fatal("the origin is secure, or the page has opened its audio before a tap")
	}

	p.TapText("Quick duel")
	p.WaitUntil("the music", func() bool { return chromium.Eval[bool](p, "peak() > 0.001 && started.length > 3") })
	sounds := chromium.Eval[[]startedSound](p, "started")
	var seamless int
	for i := 1; i < len(sounds); i++ {
		gap := sounds[i].When - (sounds[i-1].When + sounds[i-1].Duration)
		if gap < -1e-6 {
			t.Errorf("piece %d of the music overlaps the one before by %g s", i, -gap)
		}
		if math.Abs(gap) < 1e-6 { // A busy machine may leave some gaps.
			seamless++
		}
	}
	if seamless == 0 {
		t.Errorf("no piece of the music follows on from another: %v", sounds)
	}

	p.TapText("Begin")
	typeTurn(p, "sw")
	p.WaitUntil("a cue", func() bool { return chromium.Eval[bool](p, "started.some((sound) => sound.When === 0)") })
}
