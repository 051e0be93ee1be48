package themes

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

// debounceDelay is how long the files must be quiet before a change is reported. An editor can take several steps to
// save a file.
const debounceDelay = 120 * time.Millisecond

// Watch returns a channel that receives a value whenever the files of the theme or of its ancestors have changed, until
// ctx is cancelled. It watches directories, so it also sees a file that is saved by renaming another over it.
//
// The channel is nil for a theme that is wholly built in. Watch returns an error if the system cannot watch files, as
// in a browser.
func (t *Theme) Watch(ctx context.Context) (<-chan struct{}, error) {
	w := &themeWatcher{changed: make(chan struct{}, 1)}
	for _, l := range t.layers {
		if !l.isBuiltIn() {
			w.themePaths = append(w.themePaths, l.path)
			w.themeDirs = append(w.themeDirs, l.dirs...)
		}
	}
	if len(w.themePaths) == 0 {
		return nil, nil
	}
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	for _, dir := range w.themeDirs {
		_ = notifier.Add(dir) // a directory that has just been removed shows as a change in its parent
	}
	for _, path := range w.themePaths {
		_ = notifier.Add(filepath.Dir(path)) // to see a whole theme being replaced
	}
	go w.run(ctx, notifier)
	return w.changed, nil
}

// A themeWatcher turns file system events into notice that a theme has changed.
type themeWatcher struct {
	themePaths []string // the directory or zip file of each layer
	themeDirs  []string // the directories whose files belong to a layer
	changed    chan struct{}
}

// run reports changes until ctx is cancelled, and then closes the notifier.
func (w *themeWatcher) run(ctx context.Context, notifier *fsnotify.Watcher) {
	defer func() { _ = notifier.Close() }()
	var debounce <-chan time.Time
	for {
		select {
		case event := <-notifier.Events:
			if w.affectsTheme(event) {
				w.watchNewDirs(notifier, event)
				debounce = time.After(debounceDelay)
			}
		case <-notifier.Errors: // some events were lost, so assume a change
			debounce = time.After(debounceDelay)
		case <-debounce:
			select {
			case w.changed <- struct{}{}:
			default: // an earlier change has not been received yet
			}
		case <-ctx.Done():
			return
		}
	}
}

// watchNewDirs starts to watch a directory that an event has created, with the directories that are already in it.
func (w *themeWatcher) watchNewDirs(notifier *fsnotify.Watcher, event fsnotify.Event) {
	if !event.Has(fsnotify.Create) {
		return
	}
	_ = filepath.WalkDir(event.Name, func(path string, entry fs.DirEntry, _ error) error {
		if entry == nil || !entry.IsDir() { // The entry is nil if the path has been removed again.
			return nil
		}
		if isJunkFile(entry.Name()) || len(w.themeDirs) >= maxThemeFiles {
			return filepath.SkipDir
		}
		_ = notifier.Add(path) // a directory that has just been removed shows as a change in its parent
		if !slices.Contains(w.themeDirs, path) {
			w.themeDirs = append(w.themeDirs, path)
		}
		return nil
	})
}

func (w *themeWatcher) affectsTheme(event fsnotify.Event) bool {
	if event.Op == fsnotify.Chmod || isJunkFile(filepath.Base(event.Name)) {
		return false
	}
	return slices.Contains(w.themePaths, event.Name) || slices.Contains(w.themeDirs, filepath.Dir(event.Name))
}
