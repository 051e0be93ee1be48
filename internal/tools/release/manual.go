package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"regexp"

	"spellcast/internal/sys/fsutil"
)

var (
	// linkPattern matches a Markdown link to a local file. Its group is the path, without any #fragment.
	linkPattern = regexp.MustCompile(`\]\(([^\s):#]+)(?:#[^)]*)?\)`)
	// examplePattern captures a path under the top directory examples/, as a command line in the manual has it.
	examplePattern = regexp.MustCompile(`(?:^|[^\w/]|\./)(examples/[\w./-]*\w)`)
)

// collectManual returns README.md and every file that it refers to, directly or through other pages. So an archive has
// no dead link, and no stray file.
func collectManual(source fs.FS) ([]file, error) {
	c := manualCollector{source: source, seen: map[string]bool{}}
	err := c.add("README.md")
	return c.files, err
}

// A manualCollector gathers the files of the manual by following their references, depth first.
type manualCollector struct {
	source fs.FS
	seen   map[string]bool
	files  []file
}

// add collects the file at root, or every file under root if that is a directory.
func (c *manualCollector) add(root string) error {
	return fs.WalkDir(c.source, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s, which cannot be read: %w", name, fsutil.UnwrapPath(err))
		}
		if entry.IsDir() || c.seen[name] {
			return nil
		}
		return c.addFile(name)
	})
}

// addFile collects one file, and then all that it refers to. An error gives the chain of pages that led to the file
// at fault, as in "README.md names docs/a.md names docs/b.png, which cannot be read".
func (c *manualCollector) addFile(name string) error {
	c.seen[name] = true
	data, err := fs.ReadFile(c.source, name)
	if err != nil {
		return err
	}
	// A script is recognised by its first line, since a checkout on Windows has no file modes.
	if bytes.HasPrefix(data, []byte("#!")) {
		c.files = append(c.files, executableFile(name, data))
	} else {
		c.files = append(c.files, regularFile(name, data))
	}
	for _, reference := range references(name, string(data)) {
		if err := c.add(reference); err != nil {
			return fmt.Errorf("%s names %w", name, err)
		}
	}
	return nil
}

// references returns the paths, from the module's root, of the examples and the linked files that a Markdown page
// names. It returns nil for any other kind of file.
func references(page, text string) []string {
	if path.Ext(page) != ".md" {
		return nil
	}
	var paths []string
	for _, match := range examplePattern.FindAllStringSubmatch(text, -1) {
		paths = append(paths, match[1])
	}
	for _, match := range linkPattern.FindAllStringSubmatch(text, -1) {
		paths = append(paths, path.Join(path.Dir(page), match[1]))
	}
	return paths
}
