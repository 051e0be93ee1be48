//go:build unix

package ui_test

import (
	"bytes"
	"path/filepath"
	"syscall"
	"testing"

	"spellcast/duel"
	"spellcast/internal/settings/settingsfile"
	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

// These are X's codes for the keys in those places on a US keyboard.
const (
	keyW, keyS, keyZ, keyComma = "25 ", "39 ", "52 ", "59 "

	keypadHome, keypadRight, keypadDelete, keypadEnd, numLock = "79 ", "85 ", "91 ", "87 ", "77 "
)

// pressInTurn presses keys, and after each waits for its effect to show, so that no two fall in one tick.
func (w *windowDriver) pressInTurn(keys ...string) {
	w.t.Helper()
	for _, key := range keys {
		before := w.StablePicture(wholeWindow)
		w.Do("key " + key)
		process.Eventually(w.t, "the effect of key "+key, func() bool {
			return !bytes.Equal(before.Pix, w.Picture(wholeWindow).Pix)
		})
	}
}

// expectChat fails unless the next line of chat that the rival hears has that text.
func (r *rival) expectChat(t *testing.T, want string) {
	t.Helper()
	var heard netclient.Heard
	process.Eventually(t, "a line of chat", func() (ok bool) {
		select {
		case update := <-r.Updates():
			heard, ok = update.(netclient.Heard)
		default:
		}
		return ok
	})
	if heard.Chat.Text != want {
		t.Fatalf("the window said %q, not %q", heard.Chat.Text, want)
	}
}

// launchWithRival starts a duel between the window and a rival, and waits for its first turn.
func launchWithRival(t *testing.T) (*windowDriver, *rival) {
	t.Helper()
	addr, _ := process.Serve(t)
	w, _ := launchIn(t, stillHome(t), "join", addr, "--name", "Ann")
	r := joinAsRival(t, addr)
	w.waitForSlot(duel.Left, duel.Nothing)
	return w, r
}

func TestGesturesCanBeTypedOnAnyLayout(t *testing.T) {
	for layout, keys := range map[string]string{
		"fr":         keyZ + keyS,
		"ru":         keyW + keyS,
		"gr":         keyW + keyS,
		"il":         keyW + keyS,            // The key in W's place types an apostrophe.
		"us(dvorak)": keyW + keyComma + "47", // The key in W's place types a comma, which is no gesture.
	} {
		t.Run(layout, func(t *testing.T) {
			w, cmd := launchIn(t, t.TempDir(), "play")
			w.waitForSlot(duel.Left, duel.Nothing)
			w.Do("key Shift_L") // The layout belongs to the device that was used last.
			w.Run("setxkbmap", layout)

			// The window is stopped meanwhile, so that all the keys reach it in one tick, as on a busy machine.
			_ = cmd.Process.Signal(syscall.SIGSTOP)
			w.Do("key " + keys)
			_ = cmd.Process.Signal(syscall.SIGCONT)
			w.waitForSlot(duel.Left, duel.Wave)
			w.waitForSlot(duel.Right, duel.Snap)
		})
	}
}

func TestTheKeypadEditsTextWhileNumLockIsOff(t *testing.T) {
	w, r := launchWithRival(t)
	w.pressInTurn("t", "a b c", keypadHome, keypadRight, keypadDelete, keypadEnd, numLock+keypadHome)
	w.Do("key d KP_Enter")
	r.expectChat(t, "ac7d")
}

// Xlib's own input method is the one that every machine has. It withholds keys and commits text as the others do,
// but it reports no composition.
func TestAnInputMethodWritesChatAndLeavesGesturesAlone(t *testing.T) {
	sequences := filepath.Join(t.TempDir(), "Compose")
	writeFile(t, sequences, []byte("<s> <a> : \"さ\"\n<w> <a> : \"わ\"\n<t> <a> : \"た\"\n"))
	t.Setenv("XCOMPOSEFILE", sequences)
	t.Setenv("XMODIFIERS", "@im=local")
	t.Setenv("LC_ALL", "C.UTF-8")
	w, r := launchWithRival(t)

	w.Do("key w")
	w.waitForSlot(duel.Left, duel.Wave)
	w.pressInTurn("t", "a", "s a", "w a")
	w.Do("key Return")
	r.expectChat(t, "aさわ")
	w.Do("key s")
	w.waitForSlot(duel.Right, duel.Snap)
}

func TestF11SwitchesTheFullscreenSetting(t *testing.T) {
	home := t.TempDir()
	w, _ := launchIn(t, home, "play")
	w.waitForSlot(duel.Left, duel.Nothing)
	for _, want := range []bool{true, false} {
		w.Do("key F11")
		isSaved := func() bool { return settingsfile.Peek(home).Fullscreen == want }
		process.Eventually(t, "the setting to change", isSaved)
	}
}
