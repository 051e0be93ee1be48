package main

import (
	"bytes"
	"context"
	"debug/buildinfo"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"spellcast/internal/sys/fsutil"
)

var (
	licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|unlicense|copying)(-[\w-]+)?(\.txt|\.md)?$`)
	noticeName  = regexp.MustCompile(`(?i)^(notices?|patents|copyright)(\.txt|\.md)?$`)
)

// goFonts holds a package for each Go font. Their licence is not that of their module.
const goFonts = "golang.org/x/image/font/gofont"

// A library is somebody else's code in the program.
type library struct {
	path, version string
	source        fs.FS
	// packages are the folders of its source that the program uses.
	packages []string
}

// notices returns the licences of Go and of every module that the program itself says it was linked with.
func notices(ctx context.Context, t target, program []byte) ([]byte, error) {
	info, err := buildinfo.Read(bytes.NewReader(program))
	if err != nil {
		return nil, err
	}
	goSource, err := goRoot(ctx, t)
	if err != nil {
		return nil, err
	}
	used, err := usedModules(ctx, t)
	if err != nil {
		return nil, err
	}
	libraries := []library{{path: "Go", version: info.GoVersion, source: goSource}}
	for _, module := range info.Deps {
		l, ok := used[module.Path]
		if !ok {
			return nil, fmt.Errorf("%s is in the program, but go list does not say where its source is", module.Path)
		}
		l.path, l.version = module.Path, module.Version
		libraries = append(libraries, l)
	}

	text := []byte("Spellcast contains the libraries and fonts below. Each notice is for the work that it names.\n")
	for _, l := range libraries {
		section, err := l.notices()
		if err != nil {
			return nil, err
		}
		text = append(text, section...)
	}
	return text, nil
}

// goRoot returns the folder that has Go's own licence.
func goRoot(ctx context.Context, t target) (fs.FS, error) {
	root, err := output(goFor(ctx, t, "env", "GOROOT"))
	if filepath.Base(root) == "libexec" { // Homebrew moves the licence up
		if _, err := os.Stat(filepath.Join(root, "LICENSE")); err != nil {
			root = filepath.Dir(root)
		}
	}
	return os.DirFS(root), err
}

// usedModules returns the source and the packages of each module that a target imports, by its path.
func usedModules(ctx context.Context, t target) (map[string]library, error) {
	const line = "{{with .Module}}{{.Path}}\t{{.Dir}}\t{{$.ImportPath}}{{end}}"
	list, err := output(goFor(ctx, t, "list", "-deps", "-f", line, mainPackage))
	used := map[string]library{}
	for line := range strings.SplitSeq(list, "\n") {
		if fields := strings.Split(line, "\t"); len(fields) == 3 {
			module, dir, pkg := fields[0], fields[1], fields[2]
			used[module] = library{source: os.DirFS(dir), packages: append(used[module].packages, path.Clean("."+strings.TrimPrefix(pkg, module)))}
		}
	}
	return used, err
}

func (l library) notices() (string, error) {
	names, err := l.noticeFiles()
	if err != nil {
		return "", fmt.Errorf("%s %s cannot be read: %w", l.path, l.version, err)
	}
	if !slices.ContainsFunc(names, licenceName.MatchString) {
		return "", fmt.Errorf("%s %s is in the program, but has no licence file", l.path, l.version)
	}
	var text strings.Builder
	for _, name := range names {
		data, err := fs.ReadFile(l.source, name)
		if err != nil {
			return "", fmt.Errorf("%s %s lacks a notice: %w", l.path, l.version, err)
		}
		rule := strings.Repeat("=", 80)
		fmt.Fprintf(&text, "\n%s\n%s %s: %s\n%[1]s\n\n%[5]s\n", rule, l.path, l.version, name, strings.Trim(fsutil.DecodeText(data), "\n"))
	}
	return text.String(), nil
}

// noticeFiles looks in the packages that are used and the folders above them, since code
// that a module has taken from elsewhere keeps its licence beside it.
func (l library) noticeFiles() (names []string, err error) {
	folders := map[string]bool{".": true}
	for _, pkg := range l.packages {
		for dir := pkg; !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	for dir := range folders {
		entries, err := fs.ReadDir(l.source, dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if name := entry.Name(); !entry.IsDir() && (licenceName.MatchString(name) || noticeName.MatchString(name)) {
				names = append(names, path.Join(dir, name))
			}
		}
		if path.Join(l.path, dir) == goFonts {
			names = append(names, path.Join(dir, "ttfs/README"))
		}
	}
	slices.Sort(names)
	return names, nil
}
