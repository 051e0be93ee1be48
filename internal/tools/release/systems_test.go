package main

import (
	"bytes"
	"debug/pe"
	"encoding/binary"
	"encoding/xml"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tc-hib/winres"
	winversion "github.com/tc-hib/winres/version"

	"spellcast/internal/tools/gocmd"
	"spellcast/internal/tools/webbuild"
)

var testNotices = regularFile("NOTICES.txt", []byte("notices"))

func findFile(t *testing.T, files []file, path string) file {
	t.Helper()
	i := slices.IndexFunc(files, func(f file) bool { return f.path == path })
	if i < 0 {
		t.Fatalf("there is no %s", path)
	}
	return files[i]
}

func TestInstallingOnLinux(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("install.sh is for Linux")
	}
	files, err := linuxFiles([]byte("the program"), "v1", testNotices)
	must(t, err)
	files = append(files, siteFiles(webbuild.Site{{Name: "index.html"}}, systems[0].webDir)...)
	root := t.TempDir()
	for _, f := range underDir("my downloads", files) {
		if path := filepath.Join(root, f.path); f.mode.IsDir() {
			must(t, os.Mkdir(path, f.mode))
		} else {
			must(t, os.WriteFile(path, f.data, f.mode))
		}
	}
	home := filepath.Join(root, `Ann "$5" Lee`)
	// install runs install.sh, and then lists the files in the home with their modes.
	install := func(args ...string) (installed string) {
		cmd := exec.Command(filepath.Join(root, "my downloads", "install.sh"), args...)
		cmd.Env = append(os.Environ(), "HOME="+home, "XDG_DATA_HOME=")
		_, err := gocmd.Output(cmd)
		must(t, err)
		installed, err = gocmd.Output(exec.Command("find", home, "-type", "f", "-printf", `%P %M\n`))
		must(t, err)
		return installed
	}

	installed := install()
	for _, want := range []string{
		".local/bin/spellcast -rwx",
		".local/share/icons/hicolor/48x48/apps/spellcast.png",
		".local/share/spellcast/web/index.html",
	} {
		if !strings.Contains(installed, want) {
			t.Errorf("%s is not among:\n%s", want, installed)
		}
	}
	entry, err := os.ReadFile(filepath.Join(home, ".local/share/applications/spellcast.desktop"))
	must(t, err)
	want := `Exec="` + root + `/Ann \\"\\$5\\" Lee/.local/bin/spellcast"`
	if !bytes.Contains(entry, []byte(want)) || bytes.Count(entry, []byte("Exec=")) != 1 {
		t.Errorf("the entry should have only %s:\n%s", want, entry)
	}
	if left := install("--remove"); left != "" {
		t.Errorf("these are left:\n%s", left)
	}
}

func TestTheWindowsProgramHasItsIconAndVersion(t *testing.T) {
	// A program with no imports has the same sections as ours, and builds in a fraction of the time.
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte("package main\nfunc main() {}"), 0o600))
	targets, err := parseTargets([]string{"windows/amd64"})
	must(t, err)
	cmd := targets[0].platform().Command(t.Context(), "build", "-trimpath", "-ldflags=-s -w", "main.go")
	cmd.Dir = dir
	_, err = gocmd.Output(cmd)
	must(t, err)
	program, err := os.ReadFile(filepath.Join(dir, "main.exe"))
	must(t, err)

	files, err := windowsFiles(program, "v1.2.3-rc1", testNotices)
	must(t, err)
	exe := bytes.NewReader(findFile(t, files, "spellcast.exe").data)
	_, err = pe.NewFile(exe)
	must(t, err)
	resources, err := winres.LoadFromEXE(exe)
	must(t, err)
	_, err = resources.GetIcon(winres.ID(1))
	must(t, err)
	info, err := winversion.FromBytes(resources.Get(winres.RT_VERSION, winres.ID(1), winversion.LangDefault))
	must(t, err)
	table := info.Table().GetMainTranslation()
	if info.FileVersion != [4]uint16{1, 2, 3} || table[winversion.ProductVersion] != "v1.2.3-rc1" {
		t.Error(info.FileVersion, table)
	}
}

func TestTheMacBundleHasWhatItsPlistNames(t *testing.T) {
	files, err := macOSFiles([]byte("the program"), "v1.2.3-rc1", testNotices)
	must(t, err)
	var plist struct {
		Dict struct {
			Items []string `xml:",any"`
		} `xml:"dict"`
	}
	must(t, xml.Unmarshal(findFile(t, files, "Spellcast.app/Contents/Info.plist").data, &plist))
	value := func(key string) string { return plist.Dict.Items[slices.Index(plist.Dict.Items, key)+1] }
	if got := value("CFBundleShortVersionString"); got != "1.2.3" {
		t.Errorf("the version is %s", got)
	}
	program := findFile(t, files, "Spellcast.app/Contents/MacOS/"+value("CFBundleExecutable"))
	if program.mode != 0o755 {
		t.Errorf("the program's mode is %v", program.mode)
	}

	icon := findFile(t, files, "Spellcast.app/Contents/Resources/"+value("CFBundleIconFile")).data
	if string(icon[:4]) != "icns" || int(binary.BigEndian.Uint32(icon[4:])) != len(icon) {
		t.Fatalf("the icon begins with %q", icon[:8])
	}
	const want = "is32:774B s8mk:256B il32:3096B l8mk:1024B " +
		"ic11:32px ic12:64px ic07:128px ic13:256px ic08:256px ic14:512px ic09:512px ic10:1024px"
	if got := describeChunks(icon[8:]); got != want {
		t.Error(got)
	}
}

// describeChunks lists the type of each ICNS chunk, with its width if it is a PNG, and otherwise its size in bytes.
func describeChunks(data []byte) string {
	var chunks []string
	for rest := data; len(rest) > 0; {
		length := binary.BigEndian.Uint32(rest[4:])
		if config, err := png.DecodeConfig(bytes.NewReader(rest[8:length])); err == nil {
			chunks = append(chunks, fmt.Sprintf("%s:%dpx", rest[:4], config.Width))
		} else {
			chunks = append(chunks, fmt.Sprintf("%s:%dB", rest[:4], length-8))
		}
		rest = rest[length:]
	}
	return strings.Join(chunks, " ")
}
