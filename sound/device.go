package sound

import "strings"

// ProbeCommand is the command-line argument with which a [Player] runs its executable to test the audio device. The
// program must respond by calling [ProbeDevice], and must exit with status 0 only if that succeeds.
const ProbeCommand = "try-sound"

// IsDeviceLost reports whether an error from Ebitengine's RunGame means that the audio device was lost. A process has
// only one window, so the program can then carry on only by starting a new process. It returns false for a nil error.
func IsDeviceLost(err error) bool {
	// Ebitengine has no error type for this, so the text is all that identifies it.
	return err != nil && (strings.Contains(err.Error(), "audio: ") || strings.Contains(err.Error(), "oto: "))
}
