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

// An ear is an audio device of the test's own, which keeps all that is played on it.
type ear struct {
	t         *testing.T
	env, tape string
	daemon    *exec.Cmd
}

func newEar(t *testing.T) *ear {
	t.Helper()
	for _, program := range []string{"pulseaudio", "parec"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip("sound cannot be tested without " + program)
		}
	}
	dir, _ := os.MkdirTemp("", "ear") //nolint:usetesting // a socket's path must be short
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	socket := filepath.Join(dir, "socket")
	e := &ear{t: t, env: "PULSE_SERVER=unix:" + socket, tape: filepath.Join(dir, "tape")}
	e.daemon = exec.Command("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no", "--disable-shm",
		"-L", "module-null-sink sink_name=ear format=float32le rate=48000 norewinds=1", "-L", "module-native-protocol-unix auth-anonymous=1 socket="+socket)
	e.daemon.Env = []string{"HOME=" + dir, "XDG_RUNTIME_DIR=" + dir}
	process.Start(t, e.daemon)
	process.Eventually(t, "the device", func() bool { _, err := os.Stat(socket); return err == nil })
	recorder := exec.Command("parec", "--device=ear.monitor", "--format=float32le", "--rate=48000", "--latency-msec=30", "--raw", e.tape)
	recorder.Env = append([]string{e.env}, e.daemon.Env...)
	process.Start(t, recorder)
	return e
}

func (e *ear) heard() pcm.Clip {
	data, _ := os.ReadFile(e.tape)
	clip := make(pcm.Clip, len(data)/pcm.FrameSize)
	_ = binary.Read(bytes.NewReader(data), binary.LittleEndian, clip)
	return clip
}

// loudest returns the greatest strength that a pitch has had.
func (e *ear) loudest(hertz float64) (most float64) {
	for window := range slices.Chunk(e.heard(), 2400) {
		if len(window) == 2400 {
			most = max(most, audiotest.Amplitude(window, hertz))
		}
	}
	return most
}

// toneFile is half a second of one pitch at a quarter of full strength, as a WAV file at 22,050 Hz.
func toneFile(hertz float64) []byte {
	data, _ := binary.Append([]byte("RIFF\x00\x00\x00\x00WAVEfmt "), binary.LittleEndian, []uint32{16, 1<<16 | 1, 22050, 44100, 16<<16 | 2})
	data = binary.LittleEndian.AppendUint32(append(data, "data"...), 22050)
	for i := range 11025 {
		data = binary.LittleEndian.AppendUint16(data, uint16(int16(8192*math.Sin(2*math.Pi*hertz*float64(i)/22050))))
	}
	return data
}

func save(t *testing.T, path string, data []byte) {
	t.Helper()
	_ = os.MkdirAll(filepath.Dir(path), 0o750)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func (e *ear) sit(home string, args ...string) *sitter {
	s := newSitter(e.t)
	cmd := process.CommandIn(e.t, home, args...)
	cmd.Env = append(cmd.Env, e.env)
	s.Launch(cmd, 1280, 800)
	s.awaitSlot(duel.Left, duel.Nothing)
	return s
}

// holds reports whether a recording has some of a clip in it, sample for sample, at that gain.
func holds(recording, clip pcm.Clip, gain float32) bool {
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
	e, home := newEar(t), t.TempDir()
	save(t, filepath.Join(home, "settings.toml"), []byte("volume = 50"))
	s := e.sit(home, "play")
	for letter := range strings.FieldsSeq("s k") {
		from := len(e.heard())
		process.Eventually(t, "the cue for "+letter, func() bool {
			s.Do("key " + letter + " sleep 0.4")
			return holds(e.heard()[from:], pick, 0.25)
		})
	}
}

func TestOfSeveralWindowsOnlyOnePlaysASharedEvent(t *testing.T) {
	r := openRoom(t)
	e := newEar(t)
	r.env = e.env
	save(t, filepath.Join(r.home, "settings.toml"), []byte("animation = 'off'\nvolume = 100\ntheme = 'tones'"))
	save(t, filepath.Join(r.home, "themes/tones/sounds/stab.wav"), toneFile(5000))
	save(t, filepath.Join(r.home, "themes/tones/sounds/missile.wav"), toneFile(7000))
	r.start("host", "--windows", "4", "--seats", "5", "--seed", "7")
	r.awaitWindows()
	for seat, letters := range strings.Fields("ww ww ww ks") {
		r.play(seat, letters)
	}
	process.Eventually(t, "the stab", func() bool { return e.loudest(5000) > 0.2 })
	time.Sleep(time.Second)
	// Several would be louder or softer, as they fell in or out of step, and would last longer.
	if most := e.loudest(5000); math.Abs(most-0.25) > 0.015 {
		t.Errorf("it is heard at %.3f", most)
	}

	// Whichever window that was, the last to act is heard once the others have gone.
	for seat := range 3 {
		r.play(seat, "ww")
		r.close(four[seat])
	}
	r.play(3, "wd")
	process.Eventually(t, "the Missile", func() bool { return e.loudest(7000) > 0.2 })
}

func TestLosingTheAudioDeviceCostsNoDuel(t *testing.T) {
	for _, how := range []string{"play", "join", "join --hackfest"} {
		t.Run(how, func(t *testing.T) {
			r, args := openRoom(t), strings.Fields(how)
			e, records := newEar(t), r.home
			if args[0] == "join" {
				records = t.TempDir()
				addr, _ := process.ServeIn(t, records, "--bot", "apprentice")
				args = append(args, addr)
			}
			s := e.sit(r.home, args...)
			process.Eventually(t, "a sound", func() bool {
				s.Do("type --delay 100 ww")
				return e.loudest(660) > 0.005
			})
			_, first := s.Select(".*Spellcast")
			process.Kill(e.daemon)
			if how != "join --hackfest" { // whose seat cannot be taken back, so its window must not end
				process.Eventually(t, "the window ending", func() bool { return !slices.Contains(r.processes(""), first.Pid) })
				s.PlaceWindow(1280, 800)
			}
			time.Sleep(time.Second)
			s.Do("type --delay 100 sf")
			s.awaitSlot(duel.Right, duel.Fingers)
			s.Do("key Return")
			process.Eventually(t, "the turn", func() bool { return strings.Contains(process.Transcript(t, records), "Turn 1: Blue SF") })
		})
	}
}

func TestWithNoAudioDeviceTheGameSaysSoOnce(t *testing.T) {
	s, cmd := newSitter(t), process.Command(t, "play")
	s.Launch(cmd, 1280, 800)
	s.awaitSlot(duel.Left, duel.Nothing)
	said, _ := cmd.Stderr.(*process.Log)
	process.Eventually(t, "a word about it", func() bool { return said.String() != "" })
	s.Do("type --delay 100 sf")
	if s.awaitSlot(duel.Right, duel.Fingers); said.String() != "spellcast: There is no audio device, so the game is silent.\n" {
		t.Error(said)
	}
}
