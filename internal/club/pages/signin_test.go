package pages_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"spellcast/internal/club"
	"spellcast/internal/testutil/clubtest"
)

func TestAMemberSignsInAndOut(t *testing.T) {
	c := clubtest.Start(t, clubtest.WithoutWorkers)
	c.SignUp("Ann")
	v := newVisitor(t, c.URL)
	v.get("ladder/mine").want(t, http.StatusOK, "Sign up in the game")
	refused := v.signIn("Ann", "a wrong one").want(t, http.StatusForbidden, "That is not the password.")
	wantAll(t, refused.body, `value="Ann"`)
	wantNone(t, v.signIn("<i>", "any").want(t, http.StatusNotFound, `is called "<i>"`).body, "<i>")
	v.signIn("Ann", strings.Repeat("x", 20_000)).want(t, http.StatusBadRequest, "too long")

	v.stopAtRedirects()
	cookie, err := http.ParseSetCookie(v.signIn("ann", clubtest.Password).header.Get("Set-Cookie"))
	must(t, err)
	if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Secure {
		t.Errorf("the cookie is %v", cookie)
	}
	own := v.get("ladder/mine").want(t, http.StatusOK, "Signed in as Ann")
	wantAll(t, own.header.Get("Cache-Control"), "no-store")

	v.post("ladder/sign-out", nil).want(t, http.StatusSeeOther)
	v.get("ladder/mine").want(t, http.StatusSeeOther)
	v.header.Set("Cookie", cookie.Name+"="+cookie.Value)
	v.get("ladder/mine").want(t, http.StatusSeeOther)
}

func TestNoPasswordOrSessionIsTakenOverAnUnencryptedLink(t *testing.T) {
	c := clubtest.Start(t, clubtest.WithoutWorkers, func(config *club.Config) { config.TrustProxy = true })
	ann := signUp(t, c, c.URL, "Ann")
	ann.header.Set("X-Forwarded-For", "192.0.2.1")
	ann.header.Set("X-Forwarded-Proto", "http")
	ann.header.Set("Authorization", "Bearer "+ann.session)

	wantNone(t, ann.get("ladder/mine").want(t, http.StatusOK, "https:// address").body, "<form", "Signed in")
	ann.signIn("Ann", clubtest.Password).want(t, http.StatusForbidden, "takes no password")
	ann.upload(clubtest.FakeModule("")).want(t, http.StatusOK, "takes no password")
	ann.post("ladder/api/bots", nil).want(t, http.StatusForbidden, "takes no password")
	ann.post("ladder/fights", url.Values{"first": {"1"}, "second": {"2"}}).want(t, http.StatusOK, "Fight 1")

	ann.header.Set("X-Forwarded-Proto", "https")
	ann.stopAtRedirects()
	wantAll(t, ann.signIn("Ann", clubtest.Password).header.Get("Set-Cookie"), "; Secure")
}

// A browser sends no Sec-Fetch-Site to a plain http address on another machine.
func TestAFormMustComeFromTheClubsOwnPage(t *testing.T) {
	c := clubtest.Start(t, clubtest.WithoutWorkers, func(config *club.Config) { config.URL = "http://club.example/" })
	for origin, want := range map[string]int{
		strings.TrimSuffix(c.URL, "/"): http.StatusSeeOther,
		"http://club.example":          http.StatusSeeOther,
		"http://other.example":         http.StatusForbidden,
		"null":                         http.StatusForbidden,
	} {
		send(t, http.MethodPost, c.URL+"ladder/sign-out", "Origin", origin).want(t, want)
	}

	// Another site has pointed its own name at this machine.
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, c.URL+"ladder/sign-out", nil)
	must(t, err)
	request.Host = "other.example"
	answer, err := http.DefaultTransport.RoundTrip(request)
	must(t, err)
	readResponse(t, answer).want(t, http.StatusMisdirectedRequest)
}
