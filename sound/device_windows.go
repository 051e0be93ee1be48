package sound

import (
	"errors"

	"golang.org/x/sys/windows"
)

// checkDeviceExists returns an error if Windows has no audio device. Opening the driver does not tell, because oto
// then discards the sound and reports success.
func checkDeviceExists() error {
	count, _, _ := windows.NewLazySystemDLL("winmm.dll").NewProc("waveOutGetNumDevs").Call()
	if uint32(count) == 0 {
		return errors.New("there is no audio device")
	}
	return nil
}
