//go:build !darwin

package input

// These are the names of the shortcuts that differ between systems.
const (
	FullscreenKeys = "F11"
	PasteKeys      = "Ctrl+V"
)
