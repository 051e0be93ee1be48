package main

import (
	_ "embed"
	"fmt"

	"spellcast/internal/tools/icon"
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
		picture, err := icon.PNG(size, icon.DefaultMargin)
		if err != nil {
			return nil, err
		}
		files = append(files, regularFile(fmt.Sprintf("icons/hicolor/%dx%[1]d/apps/spellcast.png", size), picture))
	}
	return files, nil
}
