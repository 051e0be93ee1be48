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

// The names of the files that hold a library's licence, and of those that hold its other legal notices.
var (
	licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|unlicense|copying)(-[\w-]+)?(\.txt|\.md)?$`)
	noticeName  = regexp.MustCompile(`(?i)^(notices?|patents|copyright)(\.txt|\.md)?$`)
)

// goFonts is the directory that has a package for each Go font. The fonts' licence is not that of their module, and
// is in ttfs/README.
const goFonts = "golang.org/x/image/font/gofont"

// A library is third-party code that is linked into the program: a module, or Go's standard library.
type library struct {
	path, version string
	source        fs.FS
	// packages lists the directories of source that the program imports.
	packages []string
}

// collectNotices returns the text of NOTICES.txt: the licences of Go, and of every module that the program's build
// information lists.
func collectNotices(ctx context.Context, t target, program []byte) ([]byte, error) {
	info, err := buildinfo.Read(bytes.NewReader(program))
	if err != nil {
		return nil, err
	}
	goSource, err := goRoot(ctx, t)
	if err != nil {
		return nil, err
	}
	used, err := usedModules(ctx, t, mainPackage)
	if err != nil {
		return nil, err
	}
	libraries := []library{{path: "Go", version: info.GoVersion, source: goSource}}
	for _, module := range info.Deps {
		lib, ok := used[module.Path]
		if !ok {
			return nil, fmt.Errorf("%s is in the program, but go list does not say where its source is", module.Path)
		}
		lib.path = module.Path
		lib.version = module.Version
		libraries = append(libraries, lib)
	}

	text := []byte("Spellcast contains the libraries and fonts below. Each notice is for the work that it names.\n")
	for _, lib := range libraries {
		section, err := lib.notices()
		if err != nil {
			return nil, err
		}
		text = append(text, section...)
	}
	return text, nil
}

// goRoot returns the directory that has Go's own licence.
func goRoot(ctx context.Context, t target) (fs.FS, error) {
	root, err := commandOutput(goCommand(ctx, t, "env", "GOROOT"))
	if err != nil {
		return nil, err
	}
	if filepath.Base(root) == "libexec" { // Homebrew moves the licence from GOROOT to its parent.
		if _, err := os.Stat(filepath.Join(root, "LICENSE")); err != nil {
			root = filepath.Dir(root)
		}
	}
	return os.DirFS(root), nil
}

// usedModules returns each module that a main package imports on a target, by module path. Only the source and the
// packages of each library are set.
func usedModules(ctx context.Context, t target, pkg string) (map[string]library, error) {
	const lineFormat = "{{with .Module}}{{.Path}}\t{{.Dir}}\t{{$.ImportPath}}{{end}}"
	list, err := commandOutput(goCommand(ctx, t, "list", "-deps", "-f", lineFormat, pkg))
	if err != nil {
		return nil, err
	}
	used := map[string]library{}
	for line := range strings.SplitSeq(list, "\n") {
		fields := strings.Split(line, "\t")
		if len(fields) != 3 {
			continue
		}
		module := fields[0]
		packageDir := path.Clean("." + strings.TrimPrefix(fields[2], module))
		used[module] = library{source: os.DirFS(fields[1]), packages: append(used[module].packages, packageDir)}
	}
	return used, nil
}

// notices returns the text of each of the library's notice files, under a heading. A library must have a licence.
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
		heading := fmt.Sprintf("%s %s: %s", l.path, l.version, name)
		body := strings.Trim(fsutil.DecodeText(data), "\n")
		fmt.Fprintf(&text, "\n%s\n%s\n%s\n\n%s\n", rule, heading, rule, body)
	}
	return text.String(), nil
}

// noticeFiles returns the sorted paths of the library's licences and notices. It looks in each imported package and
// every directory above it, since code that a module has copied from elsewhere keeps its licence beside it.
func (l library) noticeFiles() ([]string, error) {
	dirs := map[string]bool{".": true}
	for _, pkg := range l.packages {
		for dir := pkg; !dirs[dir]; dir = path.Dir(dir) {
			dirs[dir] = true
		}
	}
	var names []string
	for dir := range dirs {
		entries, err := fs.ReadDir(l.source, dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			name := entry.Name()
			if !entry.IsDir() && (licenceName.MatchString(name) || noticeName.MatchString(name)) {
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
