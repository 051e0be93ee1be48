// Package webdir finds the browser build, which is a folder of static files that is kept apart from the program.
package webdir

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
)

// BuildCommand is the command that makes the browser build in a clone.
const BuildCommand = "go tool buildweb"

// InClone is where BuildCommand puts the browser build, relative to the root of the clone.
const InClone = "dist/web"

// EnvVar is the environment variable that names the folder. If it is set, no other place is searched.
const EnvVar = "SPELLCAST_WEB"

// ContentSecurityPolicy lets the page load only its own files, and connect only to its own server.
// The page carries the policy in a meta element, for hosts that send no header.
const ContentSecurityPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; " +
	"img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'"

// IsGamePage reports whether the contents of an index.html are those of a browser build, of any version.
func IsGamePage(page []byte) bool {
	return bytes.Contains(page, []byte(`<meta name="application-name" content="Spellcast">`))
}

// Find returns the folder of the browser build, and reports whether there is one.
func Find() (dir string, found bool) {
	if named := os.Getenv(EnvVar); named != "" {
		_, err := os.Stat(filepath.Join(named, "index.html"))
		return named, err == nil
	}
	return firstBuild(append(installedPlaces(executable()), clonePlaces()...))
}

// firstBuild returns the first of the folders that holds the game's page. Any other site that happens to be beside the
// program may be private, and must not be served.
func firstBuild(dirs []string) (dir string, found bool) {
	for _, dir := range dirs {
		if page, err := os.ReadFile(filepath.Join(dir, "index.html")); err == nil && IsGamePage(page) {
			return dir, true
		}
	}
	return "", false
}

// executable returns the path of the running program with its symbolic links resolved, or "" if that is unknown.
func executable() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	resolved, _ := filepath.EvalSymlinks(path)
	return resolved
}

// installedPlaces lists where the archives and install.sh put the browser build, given the path of the program.
func installedPlaces(program string) []string {
	if program == "" {
		return nil
	}
	dir := filepath.Dir(program)
	return []string{
		filepath.Join(dir, "web"),                             // an unpacked archive for Linux or Windows
		filepath.Join(dir, "..", "Resources", "web"),          // Spellcast.app
		filepath.Join(dir, "..", "share", "spellcast", "web"), // after install.sh
	}
}

// clonePlaces lists where the browser build is in the clone that this program was compiled in. The list is empty
// for a program that was compiled with -trimpath, as those in the archives are.
func clonePlaces() []string {
	_, thisFile, _, _ := runtime.Caller(0)
	if !filepath.IsAbs(thisFile) {
		return nil
	}
	return []string{filepath.Join(filepath.Dir(thisFile), "..", "..", "..", InClone)}
}
