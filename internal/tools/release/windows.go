package main

import (
	"bytes"
	"errors"
	"image"

	"github.com/tc-hib/winres"
	winversion "github.com/tc-hib/winres/version"
)

// layWindows adds the resources to the linked program, so no object file for them need ever be in the checkout.
//
// It stays a console program: one linked with -H windowsgui prints nothing in a terminal, which does not wait for it either.
// After a double click, Ebitengine frees the console that Windows made, as the program starts.
func layWindows(program []byte, v version, notices file) ([]file, error) {
	var sizes []image.Image
	for _, size := range []int{16, 20, 24, 32, 40, 48, 64, 256} {
		picture, err := drawIcon(size, 1.0/32)
		if err != nil {
			return nil, err
		}
		sizes = append(sizes, picture)
	}
	icon, err := winres.NewIconFromImages(sizes)
	if err != nil {
		return nil, err
	}
	n := v.numbers()
	info := winversion.Info{FileVersion: [4]uint16{n[0], n[1], n[2]}, ProductVersion: [4]uint16{n[0], n[1], n[2]}}
	var resources winres.ResourceSet
	if err := errors.Join(
		resources.SetIcon(winres.ID(1), icon),
		info.Set(winversion.LangDefault, winversion.ProductName, "Spellcast"),
		info.Set(winversion.LangDefault, winversion.FileDescription, "Spellcast"), // what the taskbar and the firewall call it
		info.Set(winversion.LangDefault, winversion.OriginalFilename, "spellcast.exe"),
		info.Set(winversion.LangDefault, winversion.ProductVersion, string(v)),
		info.Set(winversion.LangDefault, winversion.FileVersion, string(v)),
	); err != nil {
		return nil, err
	}
	resources.SetVersionInfo(info)
	// Ebitengine asks for this awareness too, but a manifest's has the last word.
	resources.SetManifest(winres.AppManifest{Compatibility: winres.Win10AndAbove, DPIAwareness: winres.DPIPerMonitorV2})

	var exe bytes.Buffer
	err = resources.WriteToEXE(&exe, bytes.NewReader(program))
	return []file{executable("spellcast.exe", exe.Bytes()), notices}, err
}
