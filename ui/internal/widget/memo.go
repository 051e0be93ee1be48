package widget

import "spellcast/ui/internal/scene"

// A Cache keeps a part of a screen that time alone does not change, so that an
// animation elsewhere need not build it again for every frame.
type Cache[K comparable] struct {
	edition int
	key     K
	marks   []scene.Mark
	zones   []Zone
}

// Build calls build, unless nothing but time has passed since it last did and
// the key, which must hold all that time changes in this part, is the same.
func (m *Cache[K]) Build(s *GUI, key K, build func()) {
	if m.edition == s.edition && m.key == key {
		s.Marks, s.zones = append(s.Marks, m.marks...), append(s.zones, m.zones...)
		return
	}
	marks, zones := len(s.Marks), len(s.zones)
	build()
	m.edition, m.key = s.edition, key
	m.marks, m.zones = append(m.marks[:0], s.Marks[marks:]...), append(m.zones[:0], s.zones[zones:]...)
}

// Invalidate says that something other than the time is different, so that no Memo holds. It must precede the first Build.
func (s *GUI) Invalidate() { s.edition++ }

// Version counts the calls of Changed.
func (s *GUI) Version() int { return s.edition }
