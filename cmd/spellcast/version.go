package main

import "runtime/debug"

// release is the version of a packaged program. scripts/release has the linker set it.
var release string

// version says what this program was built from, as far as the build has recorded that.
func version() string {
	if release != "" {
		return release
	}
	// In a clone, Go gives the module the name of its tag or its commit, with "+dirty" if files have changed since.
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" && build.Main.Version != "(devel)" {
		return build.Main.Version
	}
	return "unknown (built from source, with no commit recorded)"
}
