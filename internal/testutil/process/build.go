package process

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"spellcast/internal/bot/sandbox"
)

// executableExtension is needed by Windows, and no other system minds it.
const executableExtension = ".exe"

var (
	buildMu sync.Mutex
	// binaries holds the path of each program that has been built, by its package. Each is in a directory of its own.
	binaries = map[string]string{}
)

// Binary builds the game as it is shipped, the first time that it is called, and returns the program's path.
// A test package that calls it must call [Main] from its TestMain, and a tool must call [RemoveBinary].
func Binary(tb TB) string {
	tb.Helper()
	return buildOnce(tb, "spellcast/cmd/spellcast", executableExtension)
}

// ClubBinary is like [Binary], but for spellcast-club.
func ClubBinary(tb TB) string {
	tb.Helper()
	return buildOnce(tb, "spellcast/cmd/spellcast-club", executableExtension)
}

// Module is like [Binary], but builds the package with an import path as a WebAssembly module for the sandbox.
func Module(tb TB, pkg string) string {
	tb.Helper()
	return buildOnce(tb, pkg, ".wasm", "GOOS=wasip1", "GOARCH=wasm")
}

func buildOnce(tb TB, pkg, extension string, env ...string) string {
	tb.Helper()
	buildMu.Lock()
	defer buildMu.Unlock()
	if binaries[pkg] == "" {
		dir, err := os.MkdirTemp("", "spellcast-test-")
		if err != nil {
			tb.Fatalf("%v", err)
		}
		path := filepath.Join(dir, filepath.Base(pkg)+extension)
		build := exec.Command("go", "build", "-o", path, pkg)
		build.Env = append(append(os.Environ(), "CGO_ENABLED=0"), env...)
		if out, err := build.CombinedOutput(); err != nil {
			tb.Fatalf("%v\n%s", err, out)
		}
		binaries[pkg] = path
	}
	return binaries[pkg]
}

// RemoveBinary deletes the programs that [Binary], [ClubBinary] and [Module] have built.
func RemoveBinary() {
	buildMu.Lock()
	defer buildMu.Unlock()
	for _, path := range binaries {
		_ = os.RemoveAll(filepath.Dir(path))
	}
	clear(binaries)
}

// Main runs a package's tests, given its *testing.M, and then removes the programs that they built.
// It lets the tests run modules in the sandbox, with a cache of their own.
func Main(m interface{ Run() int }) {
	sandbox.RunIfChild()
	cache, err := os.MkdirTemp("", "spellcast-cache-")
	if err != nil {
		panic(err)
	}
	_ = os.Setenv(sandbox.CacheVariable, cache) // The name and the value are valid.
	m.Run()
	_ = os.RemoveAll(cache)
	RemoveBinary()
}
