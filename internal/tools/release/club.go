package main

// This file lays out spellcast-club in each system's archive, where it finds the same browser build as the game.

import (
	"bytes"
	_ "embed"
)

//go:embed parts/spellcast-club.service
var systemdUnit []byte

func linuxClubFiles(program []byte) []file {
	return []file{executableFile("spellcast-club", program), regularFile("spellcast-club.service", systemdUnit)}
}

func windowsClubFiles(program []byte) []file {
	return []file{executableFile("spellcast-club.exe", program)}
}

// macOSClubFiles puts the club in the game's bundle, with a script like the game's that runs it from a terminal.
func macOSClubFiles(program []byte) []file {
	launcher := bytes.ReplaceAll(macOSLauncher, []byte("spellcast"), []byte("spellcast-club"))
	return []file{
		executableFile(macOSBundle+"MacOS/spellcast-club", program),
		executableFile("spellcast-club", launcher),
	}
}
