package main

import (
	_ "embed"
	"fmt"
)

var (
	//go:embed parts/spellcast.desktop
	desktopEntry []byte
	//go:embed parts/install.sh
	installer []byte
)

func layLinux(program []byte, _ version, notices file) ([]file, error) {
	all := []file{executable("spellcast", program), executable("install.sh", installer), document("spellcast.desktop", desktopEntry), notices}
	for _, size := range []int{16, 24, 32, 48, 64, 128, 256, 512} {
		icon, err := iconPNG(size, 1.0/32)
		if err != nil {
			return nil, err
		}
		all = append(all, document(fmt.Sprintf("icons/hicolor/%dx%[1]d/apps/spellcast.png", size), icon))
	}
	return all, nil
}
