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

// linuxFiles lays out the Linux archive: the program, with the menu entry and icons that install.sh puts in place.
func linuxFiles(program []byte, _ version, notices file) ([]file, error) {
	files := []file{
		executableFile("spellcast", program),
		executableFile("install.sh", installer),
		regularFile("spellcast.desktop", desktopEntry),
		notices,
	}
	for _, size := range []int{16, 24, 32, 48, 64, 128, 256, 512} {
		icon, err := iconPNG(size, defaultIconMargin)
		if err != nil {
			return nil, err
		}
		files = append(files, regularFile(fmt.Sprintf("icons/hicolor/%dx%[1]d/apps/spellcast.png", size), icon))
	}
	return files, nil
}
