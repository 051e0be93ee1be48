// Package notices collects the licences of the libraries and fonts in a program, which must be distributed with it.
package notices

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"spellcast/internal/sys/fsutil"
	"spellcast/internal/tools/gocmd"
)

// FileName is the name of the file that holds the notices.
const FileName = "NOTICES.txt"

// Preamble is the first line of that file.
const Preamble = "Spellcast contains the libraries and fonts below. Each notice is for the work that it names.\n"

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

// Collect returns the text of the notices for main packages on a platform: the licences of Go, and of every other
// module that any of the packages imports there.
func Collect(ctx context.Context, platform gocmd.Platform, mainPackages ...string) ([]byte, error) {
	standard, err := standardLibrary(ctx, platform)
	if err != nil {
		return nil, err
	}
	modules, err := usedModules(ctx, platform, mainPackages)
	if err != nil {
		return nil, err
	}
	text := []byte(Preamble)
	for _, lib := range slices.Concat([]library{standard}, modules) {
		section, err := lib.notices()
		if err != nil {
			return nil, err
		}
		text = append(text, section...)
	}
	return text, nil
}

// standardLibrary returns Go itself, whose source is the directory that has its licence.
func standardLibrary(ctx context.Context, platform gocmd.Platform) (library, error) {
	settings, err := platform.Run(ctx, "env", "GOVERSION", "GOROOT")
	if err != nil {
		return library{}, err
	}
	version, root, _ := strings.Cut(settings, "\n")
	if filepath.Base(root) == "libexec" { // Homebrew moves the licence from GOROOT to its parent.
		if _, err := os.Stat(filepath.Join(root, "LICENSE")); err != nil {
			root = filepath.Dir(root)
		}
	}
	return library{path: "Go", version: version, source: os.DirFS(root)}, nil
}

// usedModules returns the other modules that main packages import on a platform, in the order of their paths.
func usedModules(ctx context.Context, platform gocmd.Platform, mainPackages []string) ([]library, error) {
	const lineFormat = "{{with .Module}}{{if not .Main}}" +
		"{{.Path}}\t{{.Version}}\t{{.Dir}}\t{{$.ImportPath}}{{end}}{{end}}"
	list, err := platform.Run(ctx, append([]string{"list", "-deps", "-f", lineFormat}, mainPackages...)...)
	if err != nil {
		return nil, err
	}
	used := map[string]library{}
	for line := range strings.SplitSeq(list, "\n") {
		fields := strings.Split(line, "\t")
		if len(fields) != 4 {
			continue
		}
		module := fields[0]
		packageDir := path.Clean("." + strings.TrimPrefix(fields[3], module))
		used[module] = library{
			path:     module,
			version:  fields[1],
			source:   os.DirFS(fields[2]),
			packages: append(used[module].packages, packageDir),
		}
	}
	return slices.SortedFunc(maps.Values(used), func(a, b library) int { return strings.Compare(a.path, b.path) }), nil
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
