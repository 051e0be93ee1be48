package widget

import "spellcast/ui/internal/scene"

// A Cache holds the marks and zones of one part of a screen, so that an animation elsewhere does not force that
// part to be built again for every frame. The zero value is an empty cache.
type Cache[K comparable] struct {
	// version is the GUI's version when the cache was filled.
	version int
	key     K
	// hovered is the control that was under the pointer then.
	hovered ID
	marks   []scene.Mark
	zones   zoneList
}

// Build adds the cached marks and zones to the GUI. If the key has changed, [GUI.Invalidate] has been called or the
// pointer has entered or left one of its controls since the cache was filled, it calls build instead and caches what
// that adds. The key must hold everything in this part of the screen that changes with time alone.
func (c *Cache[K]) Build(gui *GUI, key K, build func()) {
	if c.version == gui.version && c.key == key && !c.isHoverOutdated(gui) {
		gui.Marks = append(gui.Marks, c.marks...)
		gui.zones = append(gui.zones, c.zones...)
		return
	}
	firstMark, firstZone := len(gui.Marks), len(gui.zones)
	build()
	c.version = gui.version
	if gui.needsAnotherPass {
		c.version = 0 // The next pass must not get the marks that it is meant to correct.
	}
	c.key = key
	c.hovered = gui.hovered
	c.marks = append(c.marks[:0], gui.Marks[firstMark:]...)
	c.zones = append(c.zones[:0], gui.zones[firstZone:]...)
}

// isHoverOutdated reports whether the pointer has entered or left one of the cached controls.
func (c *Cache[K]) isHoverOutdated(gui *GUI) bool {
	return c.hovered != gui.hovered && (c.zones.find(c.hovered) != nil || c.zones.find(gui.hovered) != nil)
}
