package pages

import (
	"bytes"
	"embed"
	"html/template"
	"net/http"
	"strconv"
	"strings"
	"sync"
)

//go:embed templates/*.html
var templateFiles embed.FS

// templates holds a template for each page, and those for the parts that pages share.
var templates = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"date": formatDate, "spanClass": spanClass, "countOf": countOf}
	return template.Must(template.New("").Funcs(functions).ParseFS(templateFiles, "templates/*.html"))
})

// A frame holds what surrounds the content of every page.
type frame struct {
	ClubName           string
	Title, Description string
	// Root is the address of the browser game relative to the page. It ends in a slash.
	Root string
	// Section is the first segment of the page's path.
	Section   string
	HasLadder bool
	// StyleVersion changes whenever the style sheet does.
	StyleVersion string
	// PreviewURL is the absolute address of the picture for a shared link. It is empty if the club's is not known.
	PreviewURL string
}

func (s *Site) newFrame(r *http.Request, title, description string) frame {
	f := frame{
		ClubName:     s.options.ClubName,
		Title:        title,
		Description:  description,
		Root:         rootOf(r),
		Section:      firstSegment(r.URL.Path),
		HasLadder:    s.options.HasLadder,
		StyleVersion: staticFiles()[styleName]().version,
	}
	if s.options.URL != "" {
		f.PreviewURL = s.options.URL + "static/stage-library.jpg"
	}
	return f
}

// rootOf returns the address of the browser game, relative to the page that is asked for.
func rootOf(r *http.Request) string {
	if depth := strings.Count(r.URL.EscapedPath(), "/") - 1; depth > 0 {
		return strings.Repeat("../", depth)
	}
	return "./"
}

// redirect sends the visitor on to a path within the site, which has no slash before it.
func redirect(w http.ResponseWriter, r *http.Request, path string) {
	w.Header().Set("Location", rootOf(r)+path) // http.Redirect would lose a path that a proxy has removed.
	w.WriteHeader(http.StatusSeeOther)
}

// render answers with a page. It writes nothing if the template fails.
func render[Content any](w http.ResponseWriter, status int, name string, f frame, content Content) error {
	data := struct {
		frame
		Content Content
	}{f, content}
	var page bytes.Buffer
	if err := templates().ExecuteTemplate(&page, name+".html", data); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Length", strconv.Itoa(page.Len()))
	w.WriteHeader(status)
	_, _ = page.WriteTo(w) // It fails only if the visitor has gone.
	return nil
}
