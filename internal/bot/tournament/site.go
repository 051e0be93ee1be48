package tournament

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"image/color"
	"image/png"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"spellcast/duel"
	"spellcast/internal/game/match"
	"spellcast/internal/game/narrate"
	"spellcast/internal/sys/fsutil"
	"spellcast/themes"
)

// pageFiles holds the style sheet and the templates. index.html is given a Results, and duel.html a duelPage.
//
//go:embed pages
var pageFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	funcs := template.FuncMap{
		"number":  func(index int) int { return index + 1 },
		"percent": func(share float64) string { return fmt.Sprintf("%.1f", 100*share) },
	}
	return template.Must(template.New("").Funcs(funcs).ParseFS(pageFiles, "pages/*.html"))
})

// A Site is a directory that holds a tournament's results as static web pages, with results.json and each duel's
// record. Its methods name files by slash-separated paths from that directory.
type Site struct{ dir string }

// The files and directories at the top of a site.
const (
	resultsFile = "results.json"
	indexFile   = "index.html"
	styleFile   = "style.css"
	duelDir     = "duels"
	iconDir     = "icons"
)

// iconSize is the width and height of an icon in pixels.
const iconSize = 96

// NewSite creates a site in dir, with its style sheet and icons. It fails if it would write over anything.
func NewSite(dir string) (*Site, error) {
	s := &Site{dir: dir}
	for _, name := range []string{resultsFile, indexFile, styleFile, duelDir, iconDir} {
		if _, err := os.Lstat(s.path(name)); err == nil {
			return nil, fmt.Errorf("%s is there already; name another folder, or empty that one", s.path(name))
		}
	}
	style, _ := fs.ReadFile(pageFiles, "pages/"+styleFile) // The file is embedded, so it can be read.
	if err := s.write(styleFile, append(paletteCSS(&themes.Default().Palette), style...)); err != nil {
		return nil, err
	}
	return s, s.writeIcons()
}

// Index returns the path of the front page.
func (s *Site) Index() string { return s.path(indexFile) }

// path returns the operating system's path of a file in the site.
func (s *Site) path(name string) string { return filepath.Join(s.dir, filepath.FromSlash(name)) }

// duelStem returns the name of a duel's files, without their endings.
func duelStem(number int) string { return fmt.Sprintf("%s/%04d", duelDir, number) }

// logName returns the name of the file for the standard error of the bot in seat 0 or 1 of a duel.
func logName(number, seat int) string { return fmt.Sprintf("%s-w%d.log", duelStem(number), seat+1) }

// write replaces a file of the site atomically.
func (s *Site) write(name string, data []byte) error {
	path := s.path(name)
	if err := writePublicFile(path, data); err != nil {
		return fmt.Errorf("%s cannot be written: %w", path, fsutil.UnwrapPath(err))
	}
	return nil
}

// writePublicFile writes a file, and any missing directories, for everyone to read.
// Unlike the game's other files, a site is meant to be shown.
func writePublicFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := fsutil.WriteAtomic(path, data, false); err != nil {
		return err
	}
	_ = os.Chmod(path, 0o644) // Some file systems have no modes.
	return nil
}

// writePage executes a template, and writes the result to the site under a name.
func writePage[T Results | duelPage](s *Site, name, templateName string, data T) error {
	var page bytes.Buffer
	if err := templates().ExecuteTemplate(&page, templateName, data); err != nil {
		return err
	}
	return s.write(name, page.Bytes())
}

// publish writes results.json and the front page.
func (s *Site) publish(results Results) error {
	text, err := json.MarshalIndent(results, "", "  ")
	if err != nil {
		return err
	}
	if err := s.write(resultsFile, append(text, '\n')); err != nil {
		return err
	}
	return writePage(s, indexFile, "index.html", results)
}

// addDuel writes the record and the page of a finished match, and sets d.Record and d.Page to their names.
func (s *Site) addDuel(d *Duel, m *match.Match) error {
	d.Record = duelStem(d.Number) + ".jsonl"
	d.Page = duelStem(d.Number) + ".html"
	if err := s.write(d.Record, m.Record().Bytes()); err != nil {
		return err
	}
	return writePage(s, d.Page, "duel.html", newDuelPage(*d, m.Entries()))
}

// writeIcons writes the default theme's pictures of the two wizards, the monsters and the gestures.
func (s *Site) writeIcons() error {
	names := []string{narrate.BeingPicture(1, duel.Wizard), narrate.BeingPicture(2, duel.Wizard)}
	for kind := duel.Goblin; kind <= duel.IceElemental; kind++ {
		names = append(names, kind.String())
	}
	for gesture := range duel.Unseen {
		names = append(names, narrate.GesturePicture(gesture, duel.Left), narrate.GesturePicture(gesture, duel.Right))
	}
	for _, name := range names {
		picture, err := themes.Default().Picture(name, iconSize, iconSize)
		if err != nil {
			return err
		}
		var file bytes.Buffer
		if err := png.Encode(&file, picture); err != nil {
			return err
		}
		if err := s.write(iconDir+"/"+name+".png", file.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

// paletteCSS returns a CSS rule that defines the colours of a palette as the variables that the style sheet uses.
func paletteCSS(p *themes.Palette) []byte {
	variables := map[string]color.NRGBA{
		"background": p.Background,
		"panel":      p.Panel,
		"field":      p.Field,
		"highlight":  p.Highlight,
		"edge":       p.Edge,
		"outline":    p.Outline,
		"text":       p.Text,
		"quiet":      p.Quiet,
		"accent":     p.Accent,
		"good":       p.Good,
		"danger":     p.Danger,
		"badge":      p.Badge,
		"on-badge":   p.OnBadge,
		"fingers":    p.Fingers,
		"palm":       p.Palm,
		"snap":       p.Snap,
		"wave":       p.Wave,
		"digit":      p.Digit,
		"clap":       p.Clap,
		"stab":       p.Stab,
		"wizard-1":   p.Wizards[0],
		"wizard-2":   p.Wizards[1],
	}
	css := []byte(":root {\n")
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		colour := variables[name]
		css = fmt.Appendf(css, "  --%s: #%02x%02x%02x;\n", name, colour.R, colour.G, colour.B)
	}
	return append(css, "}\n"...)
}
