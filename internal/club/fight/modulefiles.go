package fight

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

const moduleExtension = ".wasm"

// moduleFiles keeps a file for each module that a Pool's workers are using, or have used lately.
type moduleFiles struct {
	dir string

	mu sync.Mutex
	// uses has an entry for each digest whose file is whole.
	uses map[string]*moduleUse
}

type moduleUse struct {
	fights     int
	releasedAt time.Time
}

func newModuleFiles(dir string) *moduleFiles {
	return &moduleFiles{dir: dir, uses: map[string]*moduleUse{}}
}

func modulePath(dir, digest string) string { return filepath.Join(dir, digest+moduleExtension) }

// acquire writes a module's file if need be, and keeps the file until release is called.
func (m *moduleFiles) acquire(club Club, digest string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.uses[digest] == nil {
		module, err := club.Module(digest)
		if err != nil {
			return fmt.Errorf("cannot read module %s: %w", digest, err)
		}
		if err := os.MkdirAll(m.dir, 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(modulePath(m.dir, digest), module, 0o600); err != nil {
			return err
		}
		m.uses[digest] = &moduleUse{}
	}
	m.uses[digest].fights++
	return nil
}

func (m *moduleFiles) release(digest string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.uses[digest].fights--
	m.uses[digest].releasedAt = time.Now()
}

// removeUnused removes the file of every module that no fight has used for a time, and any that an earlier run left.
func (m *moduleFiles) removeUnused(age time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	files, _ := os.ReadDir(m.dir) // There is no folder until a module has been used.
	for _, file := range files {
		digest, isModule := strings.CutSuffix(file.Name(), moduleExtension)
		use := m.uses[digest]
		if isModule && (use == nil || use.fights == 0 && time.Since(use.releasedAt) >= age) {
			delete(m.uses, digest)
			_ = os.Remove(modulePath(m.dir, digest)) // The next call tries again.
		}
	}
}
