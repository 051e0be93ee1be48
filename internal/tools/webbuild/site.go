// Package webbuild makes the browser build: the game as WebAssembly, and the page that loads it. The build is a flat
// folder of static files. Every file that the page loads has a hash of its contents in its name, and so can be cached
// for ever.
package webbuild

import (
	"bytes"
	"context"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"html/template"
	"path"
	"strings"

	"spellcast/assets"
	"spellcast/internal/sys/webdir"
	"spellcast/internal/tools/gocmd"
	"spellcast/internal/tools/icon"
	"spellcast/internal/tools/notices"
)

var (
	//go:embed page/index.html
	pageTemplate string
	//go:embed page/loader.js
	loaderScript []byte
	//go:embed page/unpack.js
	unpackScript []byte
	//go:embed page/style.css
	styleSheet []byte
)

const (
	pageName = "index.html"
	// hashBytes is how many bytes of a file's SHA-256 go into its name.
	hashBytes = 8
	// iconSize is the side of the page's icon in pixels, which is large enough for a phone's home screen.
	iconSize = 180
)

// A File is one file of the browser build.
type File struct {
	Name string
	Data []byte
}

// A Site is all the files of the browser build. The page comes last, after everything that it refers to.
type Site []File

// pageFields holds what the page's template fills in. Most fields are the names of files.
type pageFields struct {
	Policy                             string
	Icon, Logo, Style                  string
	GoSupport, Storage, Loader, Unpack string
	Parts                              []pagePart
}

// A pagePart describes a [part] to the loader, which cannot rely on a host to state its size.
type pagePart struct {
	Name     string
	Encoding encoding
	Size     int
}

// NewSite returns the files that run a WebAssembly program in a browser.
func NewSite(ctx context.Context, program []byte, compression Compression) (Site, error) {
	iconPNG, err := icon.PNG(iconSize, icon.DefaultMargin)
	if err != nil {
		return nil, err
	}
	logo, err := assets.Themes.ReadFile("themes/default/screens/logo.svg")
	if err != nil {
		return nil, err
	}
	goSupport, err := goSupportScript(ctx)
	if err != nil {
		return nil, err
	}
	storage, err := storageScript(ctx)
	if err != nil {
		return nil, err
	}
	licences, err := notices.Collect(ctx, gocmd.Browser, MainPackage)
	if err != nil {
		return nil, err
	}
	parts, err := pack(ctx, program, compression)
	if err != nil {
		return nil, err
	}

	site := Site{{Name: notices.FileName, Data: licences}}
	fields := pageFields{
		Policy:    webdir.ContentSecurityPolicy,
		Icon:      site.addHashed("icon.png", iconPNG),
		Logo:      site.addHashed("logo.svg", logo),
		Style:     site.addHashed("style.css", styleSheet),
		GoSupport: site.addHashed("go.js", goSupport),
		Storage:   site.addHashed("storage.js", storage),
		Loader:    site.addHashed("loader.js", loaderScript),
		Unpack:    site.addHashed("unpack.js", unpackScript),
	}
	for _, p := range parts {
		name := site.addHashed(p.name, p.data)
		fields.Parts = append(fields.Parts, pagePart{Name: name, Encoding: p.encoding, Size: len(p.data)})
	}
	var page bytes.Buffer
	if err := template.Must(template.New(pageName).Parse(pageTemplate)).Execute(&page, fields); err != nil {
		return nil, err
	}
	return append(site, File{Name: pageName, Data: page.Bytes()}), nil
}

// addHashed adds a file, with the hash of its data put before the extension of its name, and returns that new name.
func (s *Site) addHashed(name string, data []byte) string {
	extension := path.Ext(name)
	sum := sha256.Sum256(data)
	hashed := fmt.Sprintf("%s-%x%s", strings.TrimSuffix(name, extension), sum[:hashBytes], extension)
	*s = append(*s, File{Name: hashed, Data: data})
	return hashed
}

// Size returns what a first visit downloads, which is the total length of all the files but the notices.
func (s Site) Size() int {
	size := 0
	for _, f := range s {
		if f.Name != notices.FileName {
			size += len(f.Data)
		}
	}
	return size
}
