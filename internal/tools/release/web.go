package main

import (
	"context"
	"path"

	"spellcast/internal/tools/webbuild"
)

// buildSite makes the browser build, which is the same in every archive.
func buildSite(ctx context.Context, compression webbuild.Compression) (webbuild.Site, error) {
	program, err := webbuild.Compile(ctx, webbuild.MainPackage)
	if err != nil {
		return nil, err
	}
	return webbuild.NewSite(ctx, program, compression)
}

// siteFiles returns the browser build as members of an archive, in the given folder.
func siteFiles(site webbuild.Site, dir string) []file {
	var files []file
	for _, f := range site {
		files = append(files, regularFile(path.Join(dir, f.Name), f.Data))
	}
	return files
}
