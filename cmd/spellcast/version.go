package main

import "runtime/debug"

// release is the version of a packaged program. It is empty unless the linker has set it, as scripts/release has it do.
var release string

// version returns what --version prints: the release if there is one, or else the version that Go has recorded.
func version() string {
	if release != "" {
		return release
	}
	// In a git clone, Go takes the module's version from the tag or the commit, with "+dirty" if files have changed.
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" && build.Main.Version != "(devel)" {
		return build.Main.Version
	}
	return "unknown (built from source, with no commit recorded)"
}
