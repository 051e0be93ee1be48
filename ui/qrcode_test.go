package ui_test

import (
	"image"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"spellcast/internal/testutil/process"
	"spellcast/netclient"
)

func TestTheQRCodeOnTheScreenDecodesToTheLink(t *testing.T) {
	if _, err := exec.LookPath("zbarimg"); err != nil {
		t.Skip("a QR code cannot be read without zbarimg")
	}
	// Only the link names this host. The server listens on the loopback.
	addr, _ := process.Serve(t, "--seats", "3", "--web", ":0", "--web-url", "http://192.168.100.200:2006/")
	rival, err := netclient.Dial(t.Context(), addr, netclient.Options{Name: "Red"})
	if err != nil {
		t.Fatal(err)
	}
	defer rival.Close()
	link := (<-rival.Updates()).(netclient.Seated).Link

	w, _ := launchIn(t, stillHome(t), "join", addr)
	path := filepath.Join(t.TempDir(), "window.png")
	expectCodeAt := func(size image.Point) {
		w.Resize(size.X, size.Y)
		process.Eventually(t, "the link to be read at "+size.String(), func() bool {
			w.Save(path, w.StablePicture(image.Rectangle{Max: size}))
			// The command fails if it finds no code.
			out, _ := exec.Command("zbarimg", "--quiet", "--raw", "--nodbus", path).Output()
			return strings.TrimSpace(string(out)) == link
		})
	}
	for _, size := range []image.Point{{1280, 800}, {900, 480}, {1350, 850}} {
		expectCodeAt(size)
	}

	// In portrait, a guest reaches the code by a button at the top of the room.
	inviteButton := image.Pt(195, 78)
	w.Resize(390, 844)
	process.Eventually(t, "the portrait room", func() bool { return w.Pixel(image.Pt(100, 160)).B > 100 })
	w.Click(inviteButton)
	for _, size := range []image.Point{{390, 844}, {360, 640}} {
		expectCodeAt(size)
	}
}
