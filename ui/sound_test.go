package ui_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/media/pcm"
	"spellcast/internal/testutil/audiotest"
	"spellcast/internal/testutil/process"
)

// An audioRecorder is a private PulseAudio server, with a device that records all that is played on it.
type audioRecorder struct {
	t                  testing.TB
	env, recordingPath string
	daemon             *exec.Cmd
}

func newAudioRecorder(t testing.TB) *audioRecorder {
	t.Helper()
	for _, program := range []string{"pulseaudio", "parec"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip("sound cannot be tested without " + program)
		}
	}
	dir, _ := os.MkdirTemp("", "pulse") //nolint:usetesting // a socket's path must be short
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	socket := filepath.Join(dir, "socket")
	audio := &audioRecorder{t: t, env: "PULSE_SERVER=unix:" + socket, recordingPath: filepath.Join(dir, "recording")}
	audio.daemon = exec.Command("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no",
		"--disable-shm",
		"-L", "module-null-sink sink_name=test format=float32le rate=48000 norewinds=1",
		"-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket)
	audio.daemon.Env = []string{"HOME=" + dir, "XDG_RUNTIME_DIR=" + dir}
	process.Start(t, audio.daemon)
	process.Eventually(t, "the device", func() bool {
		_, err := os.Stat(socket)
		return err == nil
	})
	recorder := exec.Command("parec", "--device=test.monitor", "--format=float32le", "--rate=48000",
		"--latency-msec=30", "--raw", audio.recordingPath)
	recorder.Env = append([]string{audio.env}, audio.daemon.Env...)
	process.Start(t, recorder)
	return audio
}

func (audio *audioRecorder) recording() pcm.Clip {
	data, _ := os.ReadFile(audio.recordingPath)
	clip := make(pcm.Clip, len(data)/pcm.FrameSize)
	_ = binary.Read(bytes.NewReader(data), binary.LittleEndian, clip)
	return clip
}

// maxAmplitude returns the greatest amplitude that a pitch has had, in windows of 50 ms.
func (audio *audioRecorder) maxAmplitude(hertz float64) (peak float64) {
	for window := range slices.Chunk(audio.recording(), 2400) {
		if len(window) == 2400 {
			peak = max(peak, audiotest.Amplitude(window, hertz))
		}
	}
	return peak
}

// toneFile returns a 16-bit mono WAV file at 22,050 Hz: half a second of one pitch, at a quarter of full amplitude.
func toneFile(hertz float64) []byte {
	formatChunk := []uint32{16, 1<<16 | 1, 22050, 44100, 16<<16 | 2}
	data, _ := binary.Append([]byte("RIFF\x00\x00\x00\x00WAVEfmt "), binary.LittleEndian, formatChunk)
	data = binary.LittleEndian.AppendUint32(append(data, "data"...), 22050)
	for i := range 11025 {
		data = binary.LittleEndian.AppendUint16(data, uint16(int16(8192*math.Sin(2*math.Pi*hertz*float64(i)/22050))))
	}
	return data
}

func (audio *audioRecorder) launch(t *testing.T, home string, args ...string) *windowDriver {
	t.Helper()
	w := newWindowDriver(t)
	cmd := process.CommandIn(t, home, args...)
	cmd.Env = append(cmd.Env, audio.env)
	w.Launch(cmd, 1280, 800)
	w.waitForSlot(duel.Left, duel.Nothing)
	return w
}

// containsClip reports whether a recording has some of a clip in it, sample for sample, at that gain.
func containsClip(recording, clip pcm.Clip, gain float32) bool {
	same := func(a, b [2]float32) bool { return math.Abs(float64(a[0]-b[0]*gain)) < 1e-4 }
	for part := clip[200:700]; len(recording) >= len(part); recording = recording[1:] {
		if slices.EqualFunc(recording[:len(part)], part, same) {
			return true
		}
	}
	return false
}

func TestEveryGestureIsHeardAsTheSameCueAtTheSavedVolume(t *testing.T) {
	wav, err := os.ReadFile("../sound/testdata/pick.wav")
	if err != nil {
		t.Fatal(err)
	}
	pick, err := pcm.Decode(wav)
	if err != nil {
		t.Fatal(err)
	}
	audio, home := newAudioRecorder(t), t.TempDir()
	writeFile(t, filepath.Join(home, "settings.toml"), []byte("volume = 50\nmusic-volume = 0"))
	w := audio.launch(t, home, "play")
	for letter := range strings.FieldsSeq("s k") {
		from := len(audio.recording())
		process.Eventually(t, "the cue for "+letter, func() bool {
			w.Do("key " + letter + " sleep 0.4")
			return containsClip(audio.recording()[from:], pick, 0.25)
		})
	}
}

func TestOfSeveralWindowsOnlyOnePlaysASharedEvent(t *testing.T) {
	desk := newSharedDesktop(t)
	audio := newAudioRecorder(t)
	desk.audioEnv = audio.env
	const settings = "animation = 'off'\nvolume = 100\nmusic-volume = 0\ntheme = 'tones'"
	writeFile(t, filepath.Join(desk.home, "settings.toml"), []byte(settings))
	writeFile(t, filepath.Join(desk.home, "themes/tones/sounds/stab.wav"), toneFile(5000))
	writeFile(t, filepath.Join(desk.home, "themes/tones/sounds/missile.wav"), toneFile(7000))
	desk.start("host", "--windows", "4", "--seats", "5", "--seed", "7")
	desk.waitForWindows()
	for seat, letters := range strings.Fields("ww ww ww ks") {
		desk.playTurn(seat, letters)
	}
	process.Eventually(t, "the stab", func() bool { return audio.maxAmplitude(5000) > 0.2 })
	time.Sleep(time.Second)
	// If several windows played the cue, it would be louder or softer as they fell in or out of phase.
	if peak := audio.maxAmplitude(5000); math.Abs(peak-0.25) > 0.015 {
		t.Errorf("it is heard at %.3f", peak)
	}

	// Whichever window played it, the last window takes over once the others have closed.
	for seat := range 3 {
		desk.playTurn(seat, "ww")
		desk.closeWindow(playerNames[seat])
	}
	desk.playTurn(3, "wd")
	process.Eventually(t, "the Missile", func() bool { return audio.maxAmplitude(7000) > 0.2 })
}

func TestLosingTheAudioDeviceCostsNoDuel(t *testing.T) {
	for _, how := range []string{"play", "join", "join --hackfest"} {
		t.Run(how, func(t *testing.T) {
			desk, args := newSharedDesktop(t), strings.Fields(how)
			audio, records := newAudioRecorder(t), desk.home
			if args[0] == "join" {
				records = t.TempDir()
				addr, _ := process.ServeIn(t, records, "--bot", "apprentice")
				args = append(args, addr)
			}
			w := audio.launch(t, desk.home, args...)
			process.Eventually(t, "a sound", func() bool {
				w.Do("type --delay 100 ww")
				return audio.maxAmplitude(660) > 0.005
			})
			_, first := w.Select(".*Spellcast")
			process.Kill(audio.daemon)
			if how != "join --hackfest" { // A hackfest seat cannot be taken back, so its window must not end.
				process.Eventually(t, "the window to end", func() bool {
					return !slices.Contains(desk.processes(""), first.Pid)
				})
				w.PlaceWindow(1280, 800)
			}
			time.Sleep(time.Second)
			w.Do("type --delay 100 sf")
			w.waitForSlot(duel.Right, duel.Fingers)
			w.Do("key Return")
			process.Eventually(t, "the turn", func() bool {
				return strings.Contains(process.Transcript(t, records), "Turn 1: Blue SF")
			})
		})
	}
}

func TestWithNoAudioDeviceTheGameSaysSoOnce(t *testing.T) {
	w, cmd := newWindowDriver(t), process.Command(t, "play")
	w.Launch(cmd, 1280, 800)
	w.waitForSlot(duel.Left, duel.Nothing)
	stderr, _ := cmd.Stderr.(*process.Log)
	process.Eventually(t, "a message on standard error", func() bool { return stderr.String() != "" })
	w.Do("type --delay 100 sf")
	w.waitForSlot(duel.Right, duel.Fingers)
	if stderr.String() != "spellcast: There is no audio device, so the game is silent.\n" {
		t.Error(stderr)
	}
}
