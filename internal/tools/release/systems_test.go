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
)

var someNotices = document("NOTICES.txt", []byte("notices"))

func find(t *testing.T, all []file, path string) file {
	t.Helper()
	i := slices.IndexFunc(all, func(f file) bool { return f.path == path })
	if i < 0 {
		t.Fatalf("there is no %s", path)
	}
	return all[i]
}

func TestInstallingOnLinux(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("install.sh is for Linux")
	}
	all, err := layLinux([]byte("the program"), "v1", someNotices)
	check(t, err)
	root := t.TempDir()
	for _, f := range inFolder("my downloads", all) {
		if path := filepath.Join(root, f.path); f.mode.IsDir() {
			check(t, os.Mkdir(path, f.mode))
		} else {
			check(t, os.WriteFile(path, f.data, f.mode))
		}
	}
	home := filepath.Join(root, `Ann "$5" Lee`)
	install := func(args ...string) (installed string) {
		cmd := exec.Command(filepath.Join(root, "my downloads", "install.sh"), args...)
		cmd.Env = append(os.Environ(), "HOME="+home, "XDG_DATA_HOME=")
		_, err := output(cmd)
		check(t, err)
		installed, err = output(exec.Command("find", home, "-type", "f", "-printf", `%P %M\n`))
		check(t, err)
		return installed
	}

	installed := install()
	for _, want := range []string{".local/bin/spellcast -rwx", ".local/share/icons/hicolor/48x48/apps/spellcast.png"} {
		if !strings.Contains(installed, want) {
			t.Errorf("%s is not among:\n%s", want, installed)
		}
	}
	entry, err := os.ReadFile(filepath.Join(home, ".local/share/applications/spellcast.desktop"))
	check(t, err)
	if want := `Exec="` + root + `/Ann \\"\\$5\\" Lee/.local/bin/spellcast"`; !bytes.Contains(entry, []byte(want)) || bytes.Count(entry, []byte("Exec=")) != 1 {
		t.Errorf("the entry should have only %s:\n%s", want, entry)
	}
	if left := install("--remove"); left != "" {
		t.Errorf("these are left:\n%s", left)
	}
}

func TestTheWindowsProgramHasItsIconAndVersion(t *testing.T) {
	// A program with no imports has the same sections as ours, and builds in a fraction of the time.
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte("package main\nfunc main() {}"), 0o600))
	targets, err := parseTargets([]string{"windows/amd64"})
	check(t, err)
	cmd := goFor(t.Context(), targets[0], "build", "-trimpath", "-ldflags=-s -w", "main.go")
	cmd.Dir = dir
	_, err = output(cmd)
	check(t, err)
	program, err := os.ReadFile(filepath.Join(dir, "main.exe"))
	check(t, err)

	all, err := layWindows(program, "v1.2.3-rc1", someNotices)
	check(t, err)
	exe := bytes.NewReader(find(t, all, "spellcast.exe").data)
	_, err = pe.NewFile(exe)
	check(t, err)
	resources, err := winres.LoadFromEXE(exe)
	check(t, err)
	_, err = resources.GetIcon(winres.ID(1))
	check(t, err)
	info, err := winversion.FromBytes(resources.Get(winres.RT_VERSION, winres.ID(1), winversion.LangDefault))
	check(t, err)
	if table := info.Table().GetMainTranslation(); info.FileVersion != [4]uint16{1, 2, 3} || table[winversion.ProductVersion] != "v1.2.3-rc1" {
		t.Error(info.FileVersion, table)
	}
}

func TestTheBundleHasWhatItsListNames(t *testing.T) {
	all, err := layMacOS([]byte("the program"), "v1.2.3-rc1", someNotices)
	check(t, err)
	var list struct {
		Dict struct {
			Items []string `xml:",any"`
		} `xml:"dict"`
	}
	check(t, xml.Unmarshal(find(t, all, "Spellcast.app/Contents/Info.plist").data, &list))
	value := func(key string) string { return list.Dict.Items[slices.Index(list.Dict.Items, key)+1] }
	if got := value("CFBundleShortVersionString"); got != "1.2.3" {
		t.Errorf("the version is %s", got)
	}
	if mode := find(t, all, "Spellcast.app/Contents/MacOS/"+value("CFBundleExecutable")).mode; mode != 0o755 {
		t.Errorf("the program's mode is %v", mode)
	}

	icon := find(t, all, "Spellcast.app/Contents/Resources/"+value("CFBundleIconFile")).data
	if string(icon[:4]) != "icns" || int(binary.BigEndian.Uint32(icon[4:])) != len(icon) {
		t.Fatalf("the icon begins with %q", icon[:8])
	}
	var chunks []string
	for rest := icon[8:]; len(rest) > 0; {
		length := binary.BigEndian.Uint32(rest[4:])
		if config, err := png.DecodeConfig(bytes.NewReader(rest[8:length])); err == nil {
			chunks = append(chunks, fmt.Sprintf("%s:%dpx", rest[:4], config.Width))
		} else {
			chunks = append(chunks, fmt.Sprintf("%s:%dB", rest[:4], length-8))
		}
		rest = rest[length:]
	}
	const want = "is32:774B s8mk:256B il32:3096B l8mk:1024B ic11:32px ic12:64px ic07:128px ic13:256px ic08:256px ic14:512px ic09:512px ic10:1024px"
	if got := strings.Join(chunks, " "); got != want {
		t.Error(got)
	}
}
