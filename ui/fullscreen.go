package ui

// A fullscreenSync keeps the window and the full-screen setting in agreement, whichever of them changes. On macOS the
// window changes by itself: the system handles its green button, and Ctrl+Cmd+F in its Window menu.
type fullscreenSync struct {
	// isFullscreen and setFullscreen read and change the state of the real window.
	isFullscreen  func() bool
	setFullscreen func(bool)
	// lastSetting and lastState are the setting and the window's state at the previous update.
	lastSetting, lastState bool
}

// update applies a change of the setting to the window, or else a change of the window to the setting. It goes by
// changes and not by disagreement, because a window may take a moment to obey.
func (s *fullscreenSync) update(setting *bool) {
	state := s.isFullscreen()
	if *setting != s.lastSetting {
		s.setFullscreen(*setting)
	} else if state != s.lastState {
		*setting = state
	}
	s.lastSetting = *setting
	s.lastState = state
}
