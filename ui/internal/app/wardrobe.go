package app

import (
	"context"
	"fmt"
	"slices"
	"time"

	"spellcast/internal/game/narrate"
	"spellcast/themes"
	"spellcast/ui/internal/screens"
)

// dressingTime is how long the first frame waits for the player's theme. A slower one comes when it is ready.
const dressingTime = 400 * time.Millisecond

// A wardrobe is the state of the theme that is worn.
type wardrobe struct {
	// wanted is the ID or the path that was last asked for, and asked counts the askings, so that a slow load cannot undo a later one.
	wanted string
	asked  int
	// chosen is the last that the player picked. It goes into the settings only once it has loaded.
	chosen string
	// changed is sent to when the files of the theme on show have, until unwatch is called.
	changed <-chan struct{}
	unwatch context.CancelFunc
	// told is the trouble that the player was last told of, and notice the words for it.
	told, notice string
	// settings is the dialog that shows the themes, if it has been opened.
	settings *screens.Settings
}

// wear loads a theme in the background, and then puts it on.
func (a *App) wear(name string) { a.send(a.fetch(name)) }

// wearFirst is wear, but waits a little.
func (a *App) wearFirst(name string) {
	fetched := make(chan func(), 1)
	go func(fetch func() func()) { fetched <- fetch() }(a.fetch(name))
	select {
	case putOn := <-fetched:
		putOn()
	case <-time.After(dressingTime):
		a.send(func() func() { return <-fetched })
	}
}

func (a *App) fetch(name string) func() (putOn func()) {
	w := &a.wardrobe
	w.wanted = name
	w.asked++
	asked := w.asked
	return func() func() {
		theme, err := themes.ShelfIn(a.desktop.Home).Load(name)
		ctx, unwatch := context.WithCancel(a.alive)
		var changed <-chan struct{}
		if err == nil {
			changed, _ = theme.Watch(ctx) // where the system will watch no more, it only has to be chosen again
		}
		return func() {
			if asked != w.asked || err != nil {
				unwatch()
			} else {
				if w.unwatch != nil {
					w.unwatch()
				}
				w.changed, w.unwatch = changed, unwatch
				if a.Stage.SetTheme(theme); name == w.chosen {
					a.Prefs.Theme, a.Override.Theme = name, ""
				}
			}
			if asked == w.asked {
				w.wanted = a.Stage.Theme.ID // the one to load again when its files change
				a.tellOfTrouble(theme, err)
			}
		}
	}
}

// tellOfTrouble gives one notice for all that is wrong, and does not repeat it when the theme is saved again.
func (a *App) tellOfTrouble(theme *themes.Theme, err error) {
	var trouble, all string
	if err != nil {
		trouble, all = screens.ErrorText(err), err.Error()
	} else if faults := theme.Faults(); len(faults) > 0 {
		all = fmt.Sprint(faults)
		if trouble = fmt.Sprintf("In the theme %s, %v", theme.Name, faults[0]); len(faults) > 1 {
			trouble += fmt.Sprintf(" There is more: \"spellcast theme check\" lists all %s.", narrate.Count(len(faults), "problem"))
		}
	}
	if w := &a.wardrobe; all != w.told || all == "" {
		a.toast.Remove(w.notice)
		w.told, w.notice = all, trouble
		a.Toast(trouble)
	}
}

func (a *App) watchWardrobe() {
	select {
	case <-a.wardrobe.changed:
		a.wear(a.wardrobe.wanted)
	default:
	}
}

func (a *App) choose(id string) {
	a.wardrobe.chosen, a.wardrobe.told = id, ""
	a.wear(id)
}

// Install installs the themes that have been dropped on the window, and wears the last. One that fails stops no other.
func (a *App) Install(paths []string) {
	a.sendVital(func() func() {
		var ids []string
		var failures []error
		for _, path := range paths {
			if id, err := themes.ShelfIn(a.desktop.Home).Install(path); err != nil {
				failures = append(failures, err)
			} else {
				ids = append(ids, id)
			}
		}
		return func() {
			if n := len(ids); n > 0 {
				text := fmt.Sprintf("The theme %s is installed. Settings has the others.", ids[0])
				if n > 1 {
					text = fmt.Sprintf("%d themes are installed. Settings has them all.", n)
				}
				a.Toast(text)
				a.choose(ids[n-1])
				a.fillGallery()
			}
			if len(failures) > 0 {
				a.Toast(screens.ErrorText(failures[0]))
			}
			if len(failures) > 1 {
				a.Toast(fmt.Sprintf("Nor can %d more.", len(failures)-1))
			}
		}
	})
}

func (a *App) openSettings() {
	d := &screens.Settings{Prefs: &a.Prefs, ChooseTheme: a.choose, Muted: a.muted, NoDevice: &a.deaf, PlaySample: func() { a.play("pick", false) }}
	d.SetMuted = func(mute bool) { a.Prefs.Mute, a.Override.Mute = mute, false }
	d.Done = func() {
		a.close()
		a.wardrobe.settings = nil
	}
	a.wardrobe.settings = d
	a.open(d)
	a.fillGallery()
}

// fillGallery shows the settings dialog every theme, each as soon as it has loaded.
func (a *App) fillGallery() {
	d, shelf := a.wardrobe.settings, themes.ShelfIn(a.desktop.Home)
	var load func(i int, ids []string) func()
	load = func(i int, ids []string) func() {
		theme, err := shelf.Load(ids[i])
		return func() {
			if d.Themes = append(slices.Clip(d.Themes[:min(i, len(d.Themes))]), screens.ThemeCard{ID: ids[i], Theme: theme, Err: err}); i+1 < len(ids) && d == a.wardrobe.settings {
				a.send(func() func() { return load(i+1, ids) })
			}
		}
	}
	if d != nil {
		a.send(func() func() { return load(0, shelf.IDs()) })
	}
}
