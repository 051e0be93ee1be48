//go:build !js

package sound

import (
	"errors"
	"time"

	"github.com/ebitengine/oto/v3"
	"github.com/hajimehoshi/ebiten/v2/audio"

	"spellcast/internal/media/pcm"
)

const (
	// probeTimeout is how long ProbeDevice waits for the device.
	probeTimeout = 3 * time.Second
	// latency is how much sound is buffered between the mixer and the device.
	latency = 60 * time.Millisecond
)

// ProbeDevice opens the audio device. It returns an error if that fails or takes more than a few seconds.
//
// Call it only in a process that does nothing else; see [ProbeCommand]. A process can try to open the device only once,
// the attempt can hang, and a failed attempt through Ebitengine would end the window.
func ProbeDevice() error {
	result := make(chan error, 1)
	go func() {
		_, err := openDriver()
		if err == nil {
			err = checkDeviceExists()
		}
		result <- err
	}()
	select {
	case err := <-result:
		return err
	case <-time.After(probeTimeout): // the process must end even if its parent is no longer waiting
		return errors.New("the audio device does not answer")
	}
}

// openDriver opens the audio device with oto, the driver beneath Ebitengine, and waits until the device is ready.
func openDriver() (*oto.Context, error) {
	driver, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate:   pcm.Rate,
		ChannelCount: 2,
		Format:       oto.FormatFloat32LE,
	})
	if err != nil {
		return nil, err
	}
	<-ready
	return driver, driver.Err()
}

// An outputMixer mixes the cues and the music into the one stream that the device plays.
type outputMixer = pcm.Mixer

// An outputStream is a player of oto or of Ebitengine. It must stay reachable for as long as it is to be heard.
type outputStream interface{ Play() }

// openOutput starts sending the mixer's stream to the audio device. [Options.CanResume] explains the two routes.
func openOutput(mixer *pcm.Mixer, canResume bool) (outputStream, error) {
	if canResume || isVMGuest { // a host program receives only the sound that goes through Ebitengine
		return openEbitengineOutput(mixer)
	}
	return openDriverOutput(mixer)
}

func openEbitengineOutput(mixer *pcm.Mixer) (outputStream, error) {
	stream, err := audio.NewContext(pcm.Rate).NewPlayerF32(mixer)
	if err != nil {
		return nil, err
	}
	stream.SetBufferSize(latency)
	stream.Play()
	return stream, nil
}

func openDriverOutput(mixer *pcm.Mixer) (outputStream, error) {
	driver, err := openDriver()
	if err != nil {
		return nil, err
	}
	stream := driver.NewPlayer(mixer)
	stream.SetBufferSize(int(latency.Seconds()*pcm.Rate) * pcm.FrameSize)
	stream.Play()
	return stream, nil
}
