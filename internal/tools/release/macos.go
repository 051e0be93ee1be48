package main

import (
	_ "embed"
	"fmt"
	"strings"
)

//go:embed parts/Info.plist
var infoPlist string

func layMacOS(program []byte, v version, notices file) ([]file, error) {
	icon, err := icns()
	if err != nil {
		return nil, err
	}
	n := v.numbers()
	plist := strings.ReplaceAll(infoPlist, "@VERSION@", fmt.Sprintf("%d.%d.%d", n[0], n[1], n[2]))
	const bundle = "Spellcast.app/Contents/"
	return []file{
		document(bundle+"Info.plist", []byte(plist)),
		executable(bundle+"MacOS/spellcast", program),
		document(bundle+"Resources/spellcast.icns", icon),
		document(bundle+"Resources/"+notices.path, notices.data), // the bundle is often all that is kept
		// Inside a bundle, Ebitengine changes to the Resources folder as it starts, where a command's relative paths lead nowhere.
		// So terminals get a copy outside it.
		executable("spellcast", program),
		notices,
	}, nil
}
