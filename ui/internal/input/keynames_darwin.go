package input

// These are the names of the shortcuts that differ between systems. macOS takes F11 to show the desktop.
const (
	FullscreenKeys = "Ctrl+Cmd+F"
	PasteKeys      = "Cmd+V"
)
