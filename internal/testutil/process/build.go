package process

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
)

var (
	buildMu sync.Mutex
	// binaries holds the path of each program that has been built, by its name. Each is in a directory of its own.
	binaries = map[string]string{}
)

// Binary builds the game as it is shipped, the first time that it is called, and returns the program's path.
// A test package that calls it must call [Main] from its TestMain, and a tool must call [RemoveBinary].
func Binary(tb TB) string {
	tb.Helper()
	return buildOnce(tb, "spellcast")
}

// ClubBinary is like [Binary], but for spellcast-club.
func ClubBinary(tb TB) string {
	tb.Helper()
	return buildOnce(tb, "spellcast-club")
}

func buildOnce(tb TB, name string) string {
	tb.Helper()
	buildMu.Lock()
	defer buildMu.Unlock()
	if binaries[name] == "" {
		dir, err := os.MkdirTemp("", "spellcast-test-")
		if err != nil {
			tb.Fatalf("%v", err)
		}
		path := filepath.Join(dir, name+".exe") // Windows needs the extension, and no other system minds it.
		build := exec.Command("go", "build", "-o", path, "spellcast/cmd/"+name)
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		if out, err := build.CombinedOutput(); err != nil {
			tb.Fatalf("%v\n%s", err, out)
		}
		binaries[name] = path
	}
	return binaries[name]
}

// RemoveBinary deletes the programs that [Binary] and [ClubBinary] have built.
func RemoveBinary() {
	buildMu.Lock()
	defer buildMu.Unlock()
	for _, path := range binaries {
		_ = os.RemoveAll(filepath.Dir(path))
	}
	clear(binaries)
}

// Main runs a package's tests, given its *testing.M, and then removes the programs that they built.
func Main(m interface{ Run() int }) {
	m.Run()
	RemoveBinary()
}
