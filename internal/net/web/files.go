package web

// This file serves the files of the browser build, which are all in one folder.

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"regexp"
	"time"

	"spellcast/internal/sys/webdir"
)

const (
	indexName = "index.html"
	htmlType  = "text/html; charset=utf-8"
	// stallTimeout is how long a client has to read each 32 KiB of a file. A whole download may take much longer.
	stallTimeout = 30 * time.Second
)

var (
	// plainName matches the name of a file that is in the folder itself, and is not hidden.
	plainName = regexp.MustCompile(`^\w[\w.-]*$`)
	// hashedName matches a name that changes whenever the file's content does.
	hashedName = regexp.MustCompile(`-[0-9a-f]{16}\.\w+$`)
)

// contentTypes does not depend on the system's own list, which other programs change on Windows.
var contentTypes = map[string]string{
	".bin": "application/octet-stream",
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".png": "image/png",
	".svg": "image/svg+xml",
	".txt": "text/plain; charset=utf-8",
}

// openInBuild opens a file of the browser build. It follows no symbolic link out of the folder. The folder is looked
// for each time, so that a build which is made while the server runs is served.
func openInBuild(name string) (*os.File, error) {
	dir, found := webdir.Find()
	if !found || !plainName.MatchString(name) {
		return nil, fs.ErrNotExist
	}
	return os.OpenInRoot(dir, name)
}

// serveFile serves any file but the page.
func serveFile(w http.ResponseWriter, r *http.Request, name string) {
	file, err := openInBuild(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		http.NotFound(w, r)
		return
	}
	if contentType, known := contentTypes[path.Ext(name)]; known {
		w.Header().Set("Content-Type", contentType)
	}
	w.Header().Set("Cache-Control", "no-cache")
	if hashedName.MatchString(name) {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	http.ServeContent(pacedWriter{w}, r, name, info.ModTime(), file)
}

// A pacedWriter gives each write of a response stallTimeout to finish.
type pacedWriter struct{ http.ResponseWriter }

func (w pacedWriter) Write(p []byte) (int, error) {
	_ = http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(stallTimeout))
	return w.ResponseWriter.Write(p)
}

// servePage serves the page, which a browser must revalidate each time because it names the other files.
// Its ETag is a hash, since the files in two archives may have the same time.
func servePage(w http.ResponseWriter, r *http.Request) {
	page, err := readPage()
	if err != nil {
		page = []byte(missingBuildPage)
		w.Header().Set("Content-Security-Policy", missingBuildPolicy())
	}
	w.Header().Set("Content-Type", htmlType)
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(page)))
	http.ServeContent(w, r, indexName, time.Time{}, bytes.NewReader(page))
}

func readPage() ([]byte, error) {
	file, err := openInBuild(indexName)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(file)
}

const missingBuildStyle = `body{max-width:32em;margin:12vh auto;padding:0 20px;background:#17141f;color:#ece6d8;` +
	`font:17px/1.5 system-ui,sans-serif}h1{font:28px/1.25 Georgia,serif;color:#e8c170}` +
	`pre{padding:14px 16px;border-radius:8px;background:#282335}`

// missingBuildPage is served in place of the page if there is no browser build.
const missingBuildPage = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Spellcast</title>
<link rel="icon" href="data:,">
<style>` + missingBuildStyle + `</style>
<h1>The browser game has not been built</h1>
<p>If this is your server, run this command in your clone of Spellcast, and then reload the page.</p>
<pre>` + webdir.BuildCommand + `</pre>
<p>If you were invited, your link already works in Spellcast on the desktop. Paste it into the join screen.</p>
</html>
`

// missingBuildPolicy returns the Content-Security-Policy of missingBuildPage, which allows only its style.
func missingBuildPolicy() string {
	sum := sha256.Sum256([]byte(missingBuildStyle))
	return "default-src 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) +
		"'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
}
