package pages_test

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"spellcast/internal/club/store"
	"spellcast/internal/testutil/clubtest"
)

const formType = "application/x-www-form-urlencoded"

// A visitor keeps cookies and follows redirects, as a browser does.
type visitor struct {
	t      *testing.T
	base   string
	client *http.Client
	// header is sent with each request.
	header http.Header
	// id and session are set if the visitor is a member.
	id      store.MemberID
	session string
}

func newVisitor(t *testing.T, base string) *visitor {
	t.Helper()
	jar, err := cookiejar.New(nil)
	must(t, err)
	return &visitor{t: t, base: base, client: &http.Client{Jar: jar}, header: http.Header{}}
}

// signUp makes a member in the hall, and signs him in on the pages at an address.
func signUp(t *testing.T, c *clubtest.Club, base, name string) *visitor {
	t.Helper()
	v := newVisitor(t, base)
	v.session = c.SignUp(name).Session()
	member, err := c.Store().MemberNamed(name)
	must(t, err)
	v.id = member.ID
	v.signIn(name, clubtest.Password).want(t, http.StatusOK, "Signed in as "+name)
	return v
}

func (v *visitor) send(method, path, contentType string, body io.Reader) response {
	v.t.Helper()
	request, err := http.NewRequestWithContext(v.t.Context(), method, v.base+path, body)
	must(v.t, err)
	request.Header = v.header.Clone()
	request.Header.Set("Content-Type", contentType)
	answer, err := v.client.Do(request)
	must(v.t, err)
	return readResponse(v.t, answer)
}

func (v *visitor) get(path string) response {
	v.t.Helper()
	return v.send(http.MethodGet, path, "", nil)
}

func (v *visitor) post(path string, form url.Values) response {
	v.t.Helper()
	return v.send(http.MethodPost, path, formType, strings.NewReader(form.Encode()))
}

func (v *visitor) signIn(name, password string) response {
	v.t.Helper()
	return v.post("ladder/sign-in", url.Values{"name": {name}, "password": {password}})
}

func (v *visitor) upload(module []byte) response {
	v.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("module", "bot.wasm")
	must(v.t, err)
	_, err = file.Write(module)
	must(v.t, err)
	must(v.t, form.Close())
	return v.send(http.MethodPost, "ladder/mine", form.FormDataContentType(), &body)
}

// stopAtRedirects makes the visitor return a redirect in place of following it.
func (v *visitor) stopAtRedirects() {
	v.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
}
