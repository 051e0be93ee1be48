package main

import (
	"bytes"
	"errors"
	"image"

	"github.com/tc-hib/winres"
	winversion "github.com/tc-hib/winres/version"

	"spellcast/internal/tools/icon"
)

// windowsFiles lays out the Windows archive: the program, with its icon, version and manifest inside it, and the
// notices. Those resources are added after linking, so the checkout needs no object file for them.
//
// The program stays a console program. One linked with -H windowsgui prints nothing in a terminal, and the terminal
// does not wait for it. After a double click, Ebitengine frees the console that Windows made, as the program starts.
func windowsFiles(program []byte, v version, notices file) ([]file, error) {
	var resources winres.ResourceSet
	pictures, err := windowsIcon()
	if err != nil {
		return nil, err
	}
	if err := resources.SetIcon(winres.ID(1), pictures); err != nil {
		return nil, err
	}
	info, err := windowsVersionInfo(v)
	if err != nil {
		return nil, err
	}
	resources.SetVersionInfo(info)
	// Ebitengine asks for the same DPI awareness when it starts, but a manifest takes precedence.
	resources.SetManifest(winres.AppManifest{Compatibility: winres.Win10AndAbove, DPIAwareness: winres.DPIPerMonitorV2})

	var exe bytes.Buffer
	if err := resources.WriteToEXE(&exe, bytes.NewReader(program)); err != nil {
		return nil, err
	}
	return []file{executableFile("spellcast.exe", exe.Bytes()), notices}, nil
}

// windowsIcon returns the game's icon, drawn at each of the sizes that Windows commonly shows.
func windowsIcon() (*winres.Icon, error) {
	var pictures []image.Image
	for _, size := range []int{16, 20, 24, 32, 40, 48, 64, 256} {
		picture, err := icon.Draw(size, icon.DefaultMargin)
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, picture)
	}
	return winres.NewIconFromImages(pictures)
}

// windowsVersionInfo returns the names and the version that Windows shows for the program.
func windowsVersionInfo(v version) (winversion.Info, error) {
	n := v.numbers()
	numbers := [4]uint16{n[0], n[1], n[2]}
	info := winversion.Info{FileVersion: numbers, ProductVersion: numbers}
	err := errors.Join(
		info.Set(winversion.LangDefault, winversion.ProductName, "Spellcast"),
		// The taskbar and the firewall call the program by its description.
		info.Set(winversion.LangDefault, winversion.FileDescription, "Spellcast"),
		info.Set(winversion.LangDefault, winversion.OriginalFilename, "spellcast.exe"),
		info.Set(winversion.LangDefault, winversion.ProductVersion, string(v)),
		info.Set(winversion.LangDefault, winversion.FileVersion, string(v)),
	)
	return info, err
}
