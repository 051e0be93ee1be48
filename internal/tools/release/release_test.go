package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"spellcast/internal/tools/gocmd"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func checkError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the error is %v, not %q", err, want)
	}
}

// newMapFS returns a file system that holds the texts, by their paths.
func newMapFS(texts map[string]string) fs.FS {
	source := fstest.MapFS{}
	for name, text := range texts {
		source[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return source
}

func TestTargets(t *testing.T) {
	for names, want := range map[string]string{
		"": "[linux/amd64 linux/arm64 windows/amd64 windows/arm64 " +
			"darwin/amd64 darwin/arm64]",
		"macos/arm64 linux linux/amd64": "[linux/amd64 linux/arm64 darwin/arm64]",
	} {
		if got, err := parseTargets(strings.Fields(names)); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%q gives %v (%v)", names, got, err)
		}
	}
}

func TestBadArguments(t *testing.T) {
	t.Chdir(filepath.Join("..", "..", ".."))
	for args, want := range map[string]string{
		"linux linux/386":             `"linux/386" is not a target`,
		"--version ../1":              `"../1" cannot be a version`,
		"--version=":                  `"" cannot be a version`,
		"--version v1 --out go.mod":   "go.mod cannot hold the archives",
		"linux --club-only-for macos": "none of the targets that are built",
		"--sign":                      "unknown flag",
	} {
		checkError(t, run(t.Context(), strings.Fields(args)), want)
	}
}

func TestVersionsAsNumbers(t *testing.T) {
	for v, want := range map[version][3]uint16{
		"v1.22.3-4-gabcdef0": {1, 22, 3},
		"2.1-rc1":            {2, 1, 0},
		"1234567":            {},
		"1.0.99999":          {1, 0, 65535},
	} {
		if got := v.numbers(); got != want {
			t.Errorf("%s is %v", v, got)
		}
	}
}

func TestDescribingACheckout(t *testing.T) {
	dir := t.TempDir()
	_, err := describeCheckout(t.Context(), dir)
	checkError(t, err, "not a git checkout")
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("the rest needs git")
	}

	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	git := func(args string) string {
		options := []string{"-C", dir, "-c", "user.name=test", "-c", "user.email="}
		out, err := gocmd.Output(exec.Command("git", append(options, strings.Fields(args)...)...))
		must(t, err)
		return out
	}
	checkDescription := func(want string) {
		t.Helper()
		if got, err := describeCheckout(t.Context(), dir); err != nil || got != want {
			t.Errorf("the description is %q, not %q (%v)", got, want, err)
		}
	}
	// If the test runs in a git hook, these variables would lead git to the real checkout.
	for variable := range strings.FieldsSeq(git("rev-parse --local-env-vars")) {
		t.Setenv(variable, "")
		must(t, os.Unsetenv(variable))
	}
	git("init")
	_, err = describeCheckout(t.Context(), dir)
	checkError(t, err, "name it with --version")
	git("commit --allow-empty -m one")
	checkDescription(git("rev-parse --short HEAD"))
	git("tag v1.2.0")
	checkDescription("v1.2.0")
	must(t, os.WriteFile(filepath.Join(dir, "new.go"), nil, 0o600))
	checkDescription("v1.2.0-dirty")
}

func TestArchivesAreSortedAndKeepModes(t *testing.T) {
	want := []string{
		"drwxr-xr-x top/ ",
		"drwxr-xr-x top/docs/ ",
		"-rw-r--r-- top/docs/a A",
		"-rw-r--r-- top/docs/b B",
		"-rwxr-xr-x top/run R",
	}
	files := underDir("top", []file{
		executableFile("run", []byte("R")),
		regularFile("docs/b", []byte("B")),
		regularFile("docs/a", []byte("A")),
	})
	var got []string
	addMember := func(name string, info fs.FileInfo, r io.Reader) {
		data, err := io.ReadAll(r)
		must(t, err)
		got = append(got, fmt.Sprintf("%v %s %s", info.Mode(), name, data))
		if !info.ModTime().Equal(fixedTime) {
			t.Errorf("%s is dated %v", name, info.ModTime())
		}
	}

	var data bytes.Buffer
	must(t, tarGzFormat.write(&data, files))
	uncompressed, err := gzip.NewReader(&data)
	must(t, err)
	tarReader := tar.NewReader(uncompressed)
	for header, err := tarReader.Next(); err == nil; header, err = tarReader.Next() {
		addMember(header.Name, header.FileInfo(), tarReader)
	}

	data.Reset()
	must(t, zipFormat.write(&data, files))
	archive, err := zip.NewReader(bytes.NewReader(data.Bytes()), int64(data.Len()))
	must(t, err)
	for _, f := range archive.File {
		r, err := f.Open()
		must(t, err)
		addMember(f.Name, f.FileInfo(), r)
	}
	if !slices.Equal(got, slices.Concat(want, want)) {
		t.Error(strings.Join(got, "\n"))
	}
}

func TestTheManualIsWhatTheReadmeLeadsTo(t *testing.T) {
	source := map[string]string{
		"README.md": "[Bots](docs/bots.md#levels), [Go](https://go.dev/dl/), [below](#limits)",
		"docs/bots.md": "[Back](../README.md) ![](a.png)\n\n" +
			"    python3 examples/bot.py\n    go run ./examples/go. See also assets/examples/shield.duel.",
		"docs/a.png":          "](not-a-link)",
		"docs/draft.md":       "",
		"examples/bot.py":     "#!/usr/bin/env python3",
		"examples/go/main.go": "",
	}
	pages, err := collectManual(newMapFS(source))
	must(t, err)
	var got []string
	for _, page := range pages {
		got = append(got, fmt.Sprintf("%s %o", page.path, page.mode))
	}
	const want = "[README.md 644 docs/bots.md 644 examples/bot.py 755 examples/go/main.go 644 docs/a.png 644]"
	if fmt.Sprint(got) != want {
		t.Error(got)
	}

	delete(source, "docs/a.png")
	_, err = collectManual(newMapFS(source))
	checkError(t, err, "docs/bots.md names docs/a.png, which cannot be read")

	_, err = collectManual(os.DirFS(filepath.Join("..", "..", "..")))
	must(t, err)
}
