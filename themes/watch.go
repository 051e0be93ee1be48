package themes

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settleTime lets an editor finish saving, which can take it several steps.
const settleTime = 120 * time.Millisecond

// Watch returns a channel that is sent to whenever the theme's files have changed, until the context ends.
// It watches their folders, and so sees a file that is saved by renaming. It is nil for a theme that is all built in.
func (t *Theme) Watch(ctx context.Context) (<-chan struct{}, error) {
	var inside, themes []string
	for _, l := range t.layers {
		if l.where != "" {
			inside, themes = append(inside, l.watched...), append(themes, l.where)
		}
	}
	if themes == nil {
		return nil, nil
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	for _, folder := range inside {
		_ = watcher.Add(folder) // one that has just gone shows in its parent
	}
	for _, where := range themes {
		_ = watcher.Add(filepath.Dir(where))
	}
	changed := make(chan struct{}, 1)
	go func() {
		defer func() { _ = watcher.Close() }()
		var settled <-chan time.Time
		for {
			select {
			case e := <-watcher.Events:
				if e.Op != fsnotify.Chmod && !litter(filepath.Base(e.Name)) && (slices.Contains(themes, e.Name) || slices.Contains(inside, filepath.Dir(e.Name))) {
					settled = time.After(settleTime)
				}
			case <-watcher.Errors: // some events were lost
				settled = time.After(settleTime)
			case <-settled:
				select {
				case changed <- struct{}{}:
				default:
				}
			case <-ctx.Done():
				return
			}
		}
	}()
	return changed, nil
}
