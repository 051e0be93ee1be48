package compat

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"

	"spellcast/internal/testutil/process"
)

// releaseDir holds the files of the first release. It is absolute, since some tests change the working directory.
var releaseDir, _ = filepath.Abs(filepath.Join("testdata", "914f524"))

func TestMain(m *testing.M) { process.Main(m) }

// releasedPath returns the path of one of the release's files, given its slash-separated name.
func releasedPath(name string) string {
	return filepath.Join(releaseDir, filepath.FromSlash(name))
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func writeFile(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

// copyReleasedDir returns a temporary copy of one of the release's directories, which a test may change.
func copyReleasedDir(t *testing.T, name string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(releasedPath(name))); err != nil {
		t.Fatal(err)
	}
	return dir
}

// output runs a command in the time zone in which the release ran, and returns its standard output. The test fails
// unless the command succeeds and writes nothing to its standard error.
func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	cmd.Env = append(cmd.Env, "TZ=UTC")
	stdout, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		t.Fatalf("%v: %v\n%s%s", cmd.Args[1:], err, stdout, &stderr)
	}
	return string(stdout)
}

// decodeStrictly decodes JSON into v, and fails the test if v has no field for one of the keys.
func decodeStrictly[T any](t *testing.T, data []byte, v *T) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(v); err != nil {
		t.Fatal(err)
	}
}

// jsonLeaves returns each number, string, boolean and null in a JSON document, by a path such as ".duels[0].winner".
func jsonLeaves(t *testing.T, data []byte) map[string]any {
	t.Helper()
	var document any
	decodeStrictly(t, data, &document)
	leaves := map[string]any{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, child := range value {
				walk(path+"."+key, child)
			}
		case []any:
			for i, child := range value {
				walk(fmt.Sprintf("%s[%d]", path, i), child)
			}
		default:
			leaves[path] = value
		}
	}
	walk("", document)
	return leaves
}

// checkKeepsValues checks that every key of released is in current, with the same value. Current may have more keys.
func checkKeepsValues(t *testing.T, released, current map[string]any) {
	t.Helper()
	for key, want := range released {
		if got, ok := current[key]; !ok || !reflect.DeepEqual(got, want) {
			t.Errorf("%s is %#v, but the release wrote %#v", key, got, want)
		}
	}
}

// This test guards the other tests against a search and replace, a formatter, or a conversion of line endings.
func TestReleasedFilesAreUnchanged(t *testing.T) {
	const want = "31ac4b5891131c2473d4c22c54d4cf0064bd6be4172b457232477581a04b5a5e"
	hash := sha256.New()
	err := fs.WalkDir(os.DirFS(releaseDir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == "README.md" {
			return err
		}
		_, err = fmt.Fprintf(hash, "%x  %s\n", sha256.Sum256(readFile(t, releasedPath(name))), name)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprintf("%x", hash.Sum(nil)); got != want {
		t.Errorf("the files in %s have the checksum %s; restore them from git", releaseDir, got)
	}
}
