package webbuild

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"spellcast/internal/sys/webdir"
	"spellcast/internal/tools/notices"
)

// hashedName matches the name of every file that a build writes, except the page and the notices.
var hashedName = regexp.MustCompile(`^(icon|logo|style|go|storage|loader|unpack|game|code|data)-[0-9a-f]{16}\.[a-z]+$`)

// PrepareFolder creates a folder for the browser build, if need be. It refuses a folder that has some other site's
// page or notices, which the build would replace.
func PrepareFolder(dir string) error {
	pagePath := filepath.Join(dir, pageName)
	if page, err := os.ReadFile(pagePath); err == nil && !webdir.IsGamePage(page) {
		return fmt.Errorf("%s is not Spellcast's page and would be lost, so name another folder", pagePath)
	}
	noticesPath := filepath.Join(dir, notices.FileName)
	if text, err := os.ReadFile(noticesPath); err == nil && !bytes.HasPrefix(text, []byte(notices.Preamble)) {
		return fmt.Errorf("%s is not Spellcast's and would be lost, so name another folder", noticesPath)
	}
	return os.MkdirAll(dir, 0o755)
}

// Write writes the files to a folder, and then removes those of earlier builds. It leaves any other file alone.
func (s Site) Write(dir string) error {
	if err := PrepareFolder(dir); err != nil {
		return err
	}
	for _, f := range s {
		if err := os.WriteFile(filepath.Join(dir, f.Name), f.Data, 0o644); err != nil {
			return err
		}
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		isCurrent := slices.ContainsFunc(s, func(f File) bool { return f.Name == entry.Name() })
		if isCurrent || !hashedName.MatchString(entry.Name()) {
			continue
		}
		if err := os.Remove(filepath.Join(dir, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}
