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
	// link finds a Markdown link to a file, and example a path under examples, as a command line has it.
	link    = regexp.MustCompile(`\]\(([^\s):#]+)(?:#[^)]*)?\)`)
	example = regexp.MustCompile(`\bexamples/[\w./-]*\w`)
)

// manual returns the README and all that it leads to, so that no link is dead in an archive and no stray file gets in.
func manual(source fs.FS) ([]file, error) {
	c := collector{source: source, seen: map[string]bool{}}
	err := c.add("README.md")
	return c.files, err
}

type collector struct {
	source fs.FS
	seen   map[string]bool
	files  []file
}

// add collects a file, or the files of a folder.
func (c *collector) add(root string) error {
	return fs.WalkDir(c.source, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s, which cannot be read: %w", name, fsutil.UnwrapPath(err))
		} else if entry.IsDir() || c.seen[name] {
			return nil
		}
		c.seen[name] = true
		data, err := fs.ReadFile(c.source, name)
		if err != nil {
			return err
		}
		if bytes.HasPrefix(data, []byte("#!")) { // a checkout on Windows has no modes to go by
			c.files = append(c.files, executable(name, data))
		} else {
			c.files = append(c.files, document(name, data))
		}
		for _, other := range references(name, string(data)) {
			if err := c.add(other); err != nil {
				return fmt.Errorf("%s names %w", name, err)
			}
		}
		return nil
	})
}

// references returns the paths, from the root, of what a page names.
func references(page, text string) []string {
	if path.Ext(page) != ".md" {
		return nil
	}
	paths := example.FindAllString(text, -1)
	for _, match := range link.FindAllStringSubmatch(text, -1) {
		paths = append(paths, path.Join(path.Dir(page), match[1]))
	}
	return paths
}
