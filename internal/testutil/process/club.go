package process

import (
	"os"
	"os/exec"
	"strings"
)

// ClubCommand returns spellcast-club with those arguments, and a new home directory.
func ClubCommand(tb TB, args ...string) *exec.Cmd {
	tb.Helper()
	cmd := exec.Command(ClubBinary(tb), args...)
	cmd.Env = append(os.Environ(), "SPELLCAST_HOME="+tb.TempDir())
	return cmd
}

// ServeClub starts spellcast-club on a data folder and a free port of the loopback, and returns the URL of its page.
func ServeClub(tb TB, dataDir string, args ...string) (url string, cmd *exec.Cmd) {
	tb.Helper()
	cmd = ClubCommand(tb, append([]string{"--data", dataDir, "--web", ":0"}, args...)...)
	url, ok := strings.CutPrefix(FirstLine(tb, cmd), "web on ")
	if !ok {
		tb.Fatalf("spellcast-club printed %q", url)
	}
	return url, cmd
}
