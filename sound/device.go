package sound

import (
	"context"
	"errors"
	"os/exec"
	"strings"
	"time"

	"github.com/ebitengine/oto/v3"
	"github.com/hajimehoshi/ebiten/v2/audio"

	"spellcast/internal/media/pcm"
	"spellcast/internal/sys/detach"
)

const (
	// ProbeCommand is the hidden command that runs Trial.
	ProbeCommand = "try-sound"
	trialTime    = 3 * time.Second
	// latency is how much sound waits between the mixer and the device.
	latency = 60 * time.Millisecond
)

func openDriver() (*oto.Context, error) {
	driver, ready, err := oto.NewContext(&oto.NewContextOptions{SampleRate: pcm.Rate, ChannelCount: 2, Format: oto.FormatFloat32LE})
	if err != nil {
		return nil, err
	}
	<-ready
	return driver, driver.Err()
}

// ProbeDevice opens the audio device, and says whether it could. It is for a process of its own: a
// process can try only once, the try can hang, and a failure in Ebitengine would end the window.
func ProbeDevice() error {
	result := make(chan error, 1)
	go func() {
		_, err := openDriver()
		result <- err
	}()
	select {
	case err := <-result:
		return err
	case <-time.After(trialTime): // so that it ends even if its parent has not waited
		return errors.New("the audio device does not answer")
	}
}

// hasDevice runs Trial in another process, whose complaints nobody sees.
func hasDevice(ctx context.Context, program string) bool {
	trial := exec.CommandContext(ctx, program, ProbeCommand)
	trial.SysProcAttr = detach.SysProcAttr()
	return guest || trial.Run() == nil
}

// connect sends the mixer to the device, and returns what must be kept for as long as it is to play.
// Through the driver itself, losing the device does not end the window.
func connect(mixer *pcm.Mixer, direct bool) (player interface{ Play() }, err error) {
	if direct && !guest {
		driver, err := openDriver()
		if err != nil {
			return nil, err
		}
		p := driver.NewPlayer(mixer)
		p.SetBufferSize(int(latency.Seconds()*pcm.Rate) * pcm.FrameSize)
		p.Play()
		return p, nil
	}
	p, err := audio.NewContext(pcm.Rate).NewPlayerF32(mixer)
	if err != nil {
		return nil, err
	}
	p.SetBufferSize(latency)
	p.Play()
	return p, nil
}

// IsDeviceLost reports whether an error from Ebitengine is that of losing the device. It has no type to tell it by.
func IsDeviceLost(err error) bool {
	return err != nil && (strings.Contains(err.Error(), "audio: ") || strings.Contains(err.Error(), "oto: "))
}
