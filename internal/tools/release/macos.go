package main

import (
	_ "embed"
	"fmt"
	"strings"
)

var (
	//go:embed parts/Info.plist
	infoPlist string
	//go:embed parts/macos-launcher.sh
	macOSLauncher []byte
)

// macOSBundle is the folder that holds everything in the application bundle.
const macOSBundle = "Spellcast.app/Contents/"

// macOSFiles lays out the macOS archive: an application bundle, and a script that runs its program from a terminal.
// The archive must hold only one copy of the program. macOS ties the permission to use the local network to the UUID
// of an executable, which two copies would share.
func macOSFiles(program []byte, v version, notices file) ([]file, error) {
	icon, err := encodeICNS()
	if err != nil {
		return nil, err
	}
	n := v.numbers()
	plist := strings.ReplaceAll(infoPlist, "@VERSION@", fmt.Sprintf("%d.%d.%d", n[0], n[1], n[2]))
	return []file{
		regularFile(macOSBundle+"Info.plist", []byte(plist)),
		executableFile(macOSBundle+"MacOS/spellcast", program),
		regularFile(macOSBundle+"Resources/spellcast.icns", icon),
		// The bundle has its own copy of the notices, since it is often all that a user keeps.
		regularFile(macOSBundle+"Resources/"+notices.path, notices.data),
		executableFile("spellcast", macOSLauncher),
		notices,
	}, nil
}
