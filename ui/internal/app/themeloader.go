package app

import (
	"context"
	"fmt"
	"slices"
	"time"

	"spellcast/internal/game/narrate"
	"spellcast/themes"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/screens"
	"spellcast/ui/internal/widget"
)

// startThemeTimeout is how long the first frame waits for the player's theme. A slower theme is applied later.
const startThemeTimeout = 400 * time.Millisecond

// A themeLoader loads themes in the background, applies them, and reloads the current one when its files change.
type themeLoader struct {
	store backend.Themes
	gui   *widget.GUI
	tasks *tasks
	nav   *navigator
	prefs *preferences

	// latestRequest numbers the loads, so that a slow load cannot undo a later one.
	latestRequest int
	// reloadName is the theme to load when files change: the one being loaded, or else the one in use.
	reloadName string
	// chosen is the theme that the player last picked. It goes into the settings only once it has loaded.
	chosen string

	// changed receives a value when the files of the theme in use change, until stopWatching is called.
	changed      <-chan struct{}
	stopWatching context.CancelFunc

	// reported is the last report of a theme's problems.
	reported problemReport
	// gallery is the settings dialog, which shows a card for each theme. It is nil while that is closed.
	gallery *screens.Settings
}

// choose loads the theme that the player has picked, and makes it the one in the settings.
func (l *themeLoader) choose(id string) {
	l.chosen = id
	l.reported.key = "" // The player hears of its problems again.
	l.tasks.start(l.newLoadTask(id))
}

// loadAtStart loads a theme, and waits briefly so that the first frame can already use it.
func (l *themeLoader) loadAtStart(name string) {
	load := l.newLoadTask(name)
	loaded := make(chan callback, 1)
	go func() { loaded <- load() }()
	select {
	case apply := <-loaded:
		apply()
	case <-time.After(startThemeTimeout):
		l.tasks.start(func() callback { return <-loaded })
	}
}

func (l *themeLoader) reloadIfChanged() {
	select {
	case <-l.changed:
		l.tasks.start(l.newLoadTask(l.reloadName))
	default:
	}
}

// newLoadTask returns a task that loads a theme and applies it. It supersedes every earlier such task.
func (l *themeLoader) newLoadTask(name string) task {
	l.reloadName = name
	l.latestRequest++
	request := l.latestRequest
	return func() callback {
		theme, err := l.store.LoadTheme(name)
		if err != nil {
			return func() {
				if request == l.latestRequest {
					l.finishLoad(reportError(err))
				}
			}
		}
		watchCtx, stopWatching := context.WithCancel(l.tasks.ctx)
		changed := l.store.WatchTheme(watchCtx, theme)
		return func() {
			if request != l.latestRequest {
				stopWatching()
				return
			}
			l.replaceWatch(changed, stopWatching)
			l.gui.SetTheme(theme)
			if name == l.chosen {
				l.prefs.setTheme(name)
			}
			l.finishLoad(reportFaults(theme))
		}
	}
}

func (l *themeLoader) replaceWatch(changed <-chan struct{}, stop context.CancelFunc) {
	if l.stopWatching != nil {
		l.stopWatching()
	}
	l.changed = changed
	l.stopWatching = stop
}

// finishLoad tells the player of a theme's problems. It does not repeat the same problems, which come again every
// time that the theme's author saves a file.
func (l *themeLoader) finishLoad(report problemReport) {
	l.reloadName = l.gui.Theme.ID
	if report.key != "" && report.key == l.reported.key {
		return
	}
	l.nav.removeToast(l.reported.message)
	l.reported = report
	l.nav.showToast(report.message)
}

// A problemReport describes all that is wrong with a theme. The zero value means that nothing is.
type problemReport struct {
	// key identifies the whole set of problems.
	key string
	// message is what the player is shown. It names only the first problem.
	message string
}

func reportError(err error) problemReport {
	return problemReport{key: err.Error(), message: screens.ErrorText(err)}
}

// reportFaults describes the parts of a theme that did not load.
func reportFaults(theme *themes.Theme) problemReport {
	faults := theme.Faults()
	if len(faults) == 0 {
		return problemReport{}
	}
	message := fmt.Sprintf("In the theme %s, %v", theme.Name, faults[0])
	if len(faults) > 1 {
		count := narrate.Count(len(faults), "problem")
		message += fmt.Sprintf(" There is more: \"spellcast theme check\" lists all %s.", count)
	}
	return problemReport{key: fmt.Sprint(faults), message: message}
}

// install installs the themes at those paths, and switches to the last one. A failure does not stop the others.
func (l *themeLoader) install(paths []string) {
	l.tasks.startRequired(func() callback {
		var ids []string
		var failures []error
		for _, path := range paths {
			if id, err := l.store.InstallTheme(path); err != nil {
				failures = append(failures, err)
			} else {
				ids = append(ids, id)
			}
		}
		return func() { l.finishInstall(ids, failures) }
	})
}

// finishInstall tells the player which themes were installed and which were not, and switches to the last.
func (l *themeLoader) finishInstall(ids []string, failures []error) {
	if len(ids) == 1 {
		l.nav.showToast(fmt.Sprintf("The theme %s is installed. Settings has the others.", ids[0]))
	} else if len(ids) > 1 {
		l.nav.showToast(fmt.Sprintf("%d themes are installed. Settings has them all.", len(ids)))
	}
	if len(ids) > 0 {
		l.choose(ids[len(ids)-1])
		l.fillGallery()
	}
	if len(failures) > 0 {
		l.nav.toastError(failures[0])
	}
	if len(failures) > 1 {
		l.nav.showToast(fmt.Sprintf("Nor can %d more.", len(failures)-1))
	}
}

// setGallery names the open settings dialog, and starts to fill in its theme cards. Nil stops the filling.
func (l *themeLoader) setGallery(dialog *screens.Settings) {
	l.gallery = dialog
	l.fillGallery()
}

func (l *themeLoader) fillGallery() {
	if gallery := l.gallery; gallery != nil {
		l.tasks.start(func() callback { return l.loadCard(gallery, l.store.ThemeIDs(), 0) })
	}
}

// loadCard is the task that loads the theme ids[i]. Its callback shows the card and starts on the next theme, so
// the cards appear one at a time.
func (l *themeLoader) loadCard(gallery *screens.Settings, ids []string, i int) callback {
	theme, err := l.store.LoadTheme(ids[i])
	return func() {
		// Cards from index i on are left over from before a theme was installed.
		gallery.Themes = slices.Clip(gallery.Themes[:min(i, len(gallery.Themes))])
		gallery.Themes = append(gallery.Themes, screens.ThemeCard{ID: ids[i], Theme: theme, Err: err})
		if i+1 < len(ids) && gallery == l.gallery {
			l.tasks.start(func() callback { return l.loadCard(gallery, ids, i+1) })
		}
	}
}
