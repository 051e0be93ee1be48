package external

import "spellcast/internal/bot"

// NewModuleSpec returns the spec of the WebAssembly module in a file, which plays under a name.
func NewModuleSpec(name, path string) bot.Spec {
	spec, _ := NewSpec(name, `"`+path+`"`, "")
	return spec
}
