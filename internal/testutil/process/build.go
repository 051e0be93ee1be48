package process

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

// binaryName has the extension that Windows needs. No other system minds it.
const binaryName = "spellcast.exe"

var (
	buildMu sync.Mutex
	// buildDir holds the program. It is empty until the program has been built.
	buildDir string
)

// Binary builds the program as it is shipped, the first time that it is called, and returns the program's path.
// A test package that calls it must call [Main] from its TestMain, and a tool must call [RemoveBinary].
func Binary(tb TB) string {
	tb.Helper()
	buildMu.Lock()
	defer buildMu.Unlock()
	if buildDir == "" {
		dir, err := os.MkdirTemp("", "spellcast-test-")
		if err != nil {
			tb.Fatalf("%v", err)
		}
		build := exec.Command("go", "build", "-o", filepath.Join(dir, binaryName), "spellcast/cmd/spellcast")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		if out, err := build.CombinedOutput(); err != nil {
			tb.Fatalf("%v\n%s", err, out)
		}
		buildDir = dir
	}
	return filepath.Join(buildDir, binaryName)
}

// RemoveBinary deletes the program that [Binary] built, if it built one.
func RemoveBinary() {
	buildMu.Lock()
	defer buildMu.Unlock()
	if buildDir != "" {
		_ = os.RemoveAll(buildDir)
		buildDir = ""
	}
}

// Main runs a package's tests, given its *testing.M, and then removes the program that they built.
func Main(m interface{ Run() int }) {
	m.Run()
	RemoveBinary()
}
