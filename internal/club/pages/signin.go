package pages

// This file signs members in and out, and tells who has sent a request.

import (
	"errors"
	"net/http"
	"time"

	"spellcast/internal/club/accounts"
	"spellcast/internal/club/store"
)

const (
	sessionCookie = "spellcast-session"
	// cookieLifetime is how long a browser keeps its session after signing in.
	cookieLifetime = 90 * 24 * time.Hour
)

var (
	// errNotSignedIn leads a browser to the sign-in page.
	errNotSignedIn = refusal{status: http.StatusUnauthorized, Text: "You are not signed in."}
	errGuest       = refusal{
		status: http.StatusForbidden, Heading: "For members", Text: "A guest cannot enter a bot. Sign up in the game.",
	}
	errNotPrivate = refusal{
		status:  http.StatusForbidden,
		Heading: "Not encrypted",
		Text: "The club takes no password or sign-in over this link, since it cannot tell that it is encrypted. " +
			"Use the club's https:// address. If this is it, the organiser has yet to set up the club's proxy.",
	}
)

// A signInPage holds the form for a name and a password.
type signInPage struct {
	// IsOffered is false if the link is not private, and the page has no form.
	IsOffered bool
	// Name is what the visitor has typed, and Problem is why he is not signed in.
	Name, Problem string
}

func (s *Site) serveSignIn(w http.ResponseWriter, r *http.Request) error {
	return s.renderSignIn(w, r, noProblem)
}

func (s *Site) renderSignIn(w http.ResponseWriter, r *http.Request, problem refusal) error {
	page := signInPage{IsOffered: s.options.Game.IsPrivate(r), Name: r.PostForm.Get("name"), Problem: problem.Text}
	if !page.IsOffered {
		page.Problem = errNotPrivate.Text
	}
	forbidStoring(w)
	return render(w, problem.status, "signin", s.newFrame(r, "Sign in", "Sign in to enter a bot."), page)
}

func (s *Site) signIn(w http.ResponseWriter, r *http.Request) error {
	if !s.options.Game.IsPrivate(r) {
		return errNotPrivate
	}
	if err := parseForm(w, r); err != nil {
		return err
	}
	token, err := s.options.Accounts.SignIn(s.machineOf(r), r.PostForm.Get("name"), r.PostForm.Get("password"))
	if problem, isRefusal := asRefusal(err); isRefusal {
		return s.renderSignIn(w, r, problem)
	}
	if err != nil {
		return err
	}
	s.setSessionCookie(w, r, token, int(cookieLifetime.Seconds()))
	redirect(w, r, "ladder/mine")
	return nil
}

func (s *Site) signOut(w http.ResponseWriter, r *http.Request) error {
	session, err := s.sessionOf(w, r)
	if err == nil {
		err = s.options.Accounts.SignOut(session, false)
	}
	if _, isRefusal := asRefusal(err); err != nil && !isRefusal {
		return err
	}
	s.setSessionCookie(w, r, "", -1)
	redirect(w, r, "ladder")
	return nil
}

// setSessionCookie sets the cookie, or removes it if maxAge is negative. The cookie names no path, so a browser keeps
// it for the folder of the address that has set it. That is the ladder's, under whatever path a proxy gives the club.
func (s *Site) setSessionCookie(w http.ResponseWriter, r *http.Request, token string, maxAge int) {
	forbidStoring(w)
	http.SetCookie(w, &http.Cookie{
		Name:     sessionCookie,
		Value:    token,
		MaxAge:   maxAge,
		HttpOnly: true,
		Secure:   s.options.Game.IsHTTPS(r),
		SameSite: http.SameSiteLaxMode,
	})
}

// forbidStoring keeps a response that depends on who has asked for it out of every cache.
func forbidStoring(w http.ResponseWriter) { w.Header().Set("Cache-Control", "no-store") }

// sessionOf returns the member's session in a request's cookie, or a refusal. It makes the response private.
func (s *Site) sessionOf(w http.ResponseWriter, r *http.Request) (store.Session, error) {
	forbidStoring(w)
	cookie, err := r.Cookie(sessionCookie)
	if err != nil || !s.options.Game.IsPrivate(r) {
		return store.Session{}, errNotSignedIn
	}
	return s.resume(cookie.Value)
}

// resume returns the session that has a token, or a refusal unless it is the session of a member who is not banned.
func (s *Site) resume(token string) (store.Session, error) {
	session, err := s.options.Accounts.Resume(token)
	switch {
	case errors.Is(err, accounts.ErrSignedOut):
		return store.Session{}, errNotSignedIn
	case err == nil && session.Member.Kind != store.Registered:
		return store.Session{}, errGuest
	default:
		return session, err
	}
}
