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

//go:embed pages
var pageFiles embed.FS

var pages = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"number":  func(i int) int { return i + 1 },
		"percent": func(share float64) string { return fmt.Sprintf("%.1f", 100*share) },
	}).ParseFS(pageFiles, "pages/*.html"))
})

// A Site is a folder for a tournament's results: results.json, index.html, and each duel's record and page.
type Site struct{ folder string }

const (
	resultsFile = "results.json"
	indexFile   = "index.html"
	styleFile   = "style.css"
	duelFolder  = "duels"
	iconFolder  = "icons"
)

// NewSite makes the folder, and refuses one in which it would write over anything.
func NewSite(folder string) (*Site, error) {
	s := &Site{folder}
	for _, name := range []string{resultsFile, indexFile, styleFile, duelFolder, iconFolder} {
		if _, err := os.Lstat(s.path(name)); err == nil {
			return nil, fmt.Errorf("%s is there already; name another folder, or empty that one", s.path(name))
		}
	}
	style, _ := fs.ReadFile(pageFiles, "pages/"+styleFile) // it is embedded
	if err := s.write(styleFile, append(colours(&themes.Default().Palette), style...)); err != nil {
		return nil, err
	}
	return s, s.addIcons()
}

// Index returns the path of the front page.
func (s *Site) Index() string { return s.path(indexFile) }

func (s *Site) path(name string) string { return filepath.Join(s.folder, filepath.FromSlash(name)) }

func logPath(number, seat int) string {
	return fmt.Sprintf("%s/%04d-w%d.log", duelFolder, number, seat+1)
}

func (s *Site) write(name string, data []byte) error {
	path := s.path(name)
	// Unlike the game's other files, these are meant to be shown.
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	if err == nil {
		err = fsutil.WriteAtomic(path, data, false)
	}
	if err != nil {
		return fmt.Errorf("%s cannot be written: %w", path, fsutil.UnwrapPath(err))
	}
	_ = os.Chmod(path, 0o644) // some disks have no modes
	return nil
}

func writePage[T Results | story](s *Site, name, template string, data T) error {
	var page bytes.Buffer
	if err := pages().ExecuteTemplate(&page, template, data); err != nil {
		return err
	}
	return s.write(name, page.Bytes())
}

func (s *Site) publish(r Results) error {
	text, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	if err := s.write(resultsFile, append(text, '\n')); err != nil {
		return err
	}
	return writePage(s, indexFile, indexFile, r)
}

func (s *Site) addDuel(d *Duel, m *match.Match) error {
	stem := fmt.Sprintf("%s/%04d", duelFolder, d.Number)
	d.Record, d.Page = stem+".jsonl", stem+".html"
	if err := s.write(d.Record, m.Record().Bytes()); err != nil {
		return err
	}
	return writePage(s, d.Page, "duel.html", tell(*d, m.Entries()))
}

func (s *Site) addIcons() error {
	names := []string{narrate.BeingPicture(1, duel.Wizard), narrate.BeingPicture(2, duel.Wizard)}
	for kind := duel.Goblin; kind <= duel.IceElemental; kind++ {
		names = append(names, kind.String())
	}
	for g := range duel.Unseen {
		names = append(names, narrate.GesturePicture(g, duel.Left), narrate.GesturePicture(g, duel.Right))
	}
	for _, name := range names {
		var file bytes.Buffer
		picture, err := themes.Default().Picture(name, 96, 96)
		if err == nil {
			err = png.Encode(&file, picture)
		}
		if err == nil {
			err = s.write(iconFolder+"/"+name+".png", file.Bytes())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// colours gives the style sheet those of the game's own theme.
func colours(p *themes.Palette) []byte {
	css := []byte(":root {\n")
	all := map[string]color.NRGBA{
		"background": p.Background, "panel": p.Panel, "field": p.Field, "highlight": p.Highlight, "edge": p.Edge, "outline": p.Outline,
		"text": p.Text, "quiet": p.Quiet, "accent": p.Accent, "good": p.Good, "danger": p.Danger, "badge": p.Badge, "on-badge": p.OnBadge,
		"fingers": p.Fingers, "palm": p.Palm, "snap": p.Snap, "wave": p.Wave, "digit": p.Digit, "clap": p.Clap, "stab": p.Stab,
		"wizard-1": p.Wizards[0], "wizard-2": p.Wizards[1],
	}
	for _, key := range slices.Sorted(maps.Keys(all)) {
		css = fmt.Appendf(css, "  --%s: #%02x%02x%02x;\n", key, all[key].R, all[key].G, all[key].B)
	}
	return append(css, "}\n"...)
}
