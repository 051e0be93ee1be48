package main

import (
	_ "embed"
	"fmt"
	"strings"
)

//go:embed parts/Info.plist
var infoPlist string

// macOSFiles lays out the macOS archive: an application bundle, and a second copy of the program for terminals.
func macOSFiles(program []byte, v version, notices file) ([]file, error) {
	icon, err := encodeICNS()
	if err != nil {
		return nil, err
	}
	n := v.numbers()
	plist := strings.ReplaceAll(infoPlist, "@VERSION@", fmt.Sprintf("%d.%d.%d", n[0], n[1], n[2]))
	const bundle = "Spellcast.app/Contents/"
	return []file{
		regularFile(bundle+"Info.plist", []byte(plist)),
		executableFile(bundle+"MacOS/spellcast", program),
		regularFile(bundle+"Resources/spellcast.icns", icon),
		// The bundle has its own copy of the notices, since it is often all that a user keeps.
		regularFile(bundle+"Resources/"+notices.path, notices.data),
		// Inside a bundle, Ebitengine changes the working directory to Resources as it starts, which breaks any
		// relative path in a command line. So terminals get a copy of the program outside the bundle.
		executableFile("spellcast", program),
		notices,
	}, nil
}
