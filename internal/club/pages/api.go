package pages

// This file serves the routes with which a program uploads a bot. They take no cookie, and answer in JSON.

import (
	"encoding/json"
	"net/http"
	"strings"
	"time"

	"spellcast/internal/club/store"
	"spellcast/internal/net/botupload"
)

// trialWait is how long a request waits for a trial to end. It is within the web server's limit for a response.
const trialWait = 20 * time.Second

func isForAPI(r *http.Request) bool { return strings.HasPrefix(r.URL.Path, "/"+botupload.Path) }

func serveJSON[Body any](w http.ResponseWriter, status int, body Body) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // It fails only if the client has gone.
}

func serveAPIError(w http.ResponseWriter, refused refusal) {
	if refused.status == http.StatusUnauthorized {
		// If Basic were offered, a browser would ask for a password and remember it.
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	serveJSON(w, refused.status, botupload.Refusal{Reason: refused.Text})
}

// authorise returns the member whom a request's Authorization header names, by a session's token or by his password.
func (s *Site) authorise(w http.ResponseWriter, r *http.Request) (store.MemberID, error) {
	forbidStoring(w)
	if !s.options.Game.IsPrivate(r) {
		return 0, errNotPrivate
	}
	name, password, hasPassword := r.BasicAuth()
	if !hasPassword {
		session, err := s.resume(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))
		return session.Member.ID, err
	}
	// A session that lasts for this check alone puts the password under the same limits as any other.
	token, err := s.options.Accounts.SignIn(s.machineOf(r), name, password)
	if err != nil {
		return 0, err
	}
	session, err := s.resume(token)
	if err != nil {
		return 0, err
	}
	return session.Member.ID, s.options.Accounts.SignOut(session, false)
}

func (s *Site) uploadByAPI(w http.ResponseWriter, r *http.Request) error {
	member, err := s.authorise(w, r)
	if err != nil {
		return err
	}
	entered, err := s.receiveModule(w, r, member, openBody)
	if err != nil {
		return err
	}
	wait := trialWait
	if s.options.Ladder.Workers() == 0 {
		wait = 0
	}
	return s.serveVerdict(w, r, entered, wait)
}

func (s *Site) serveBotByAPI(w http.ResponseWriter, r *http.Request) error {
	member, err := s.authorise(w, r)
	if err != nil {
		return err
	}
	b, err := s.findOwnBot(r, member)
	switch {
	case err != nil:
		return err
	case b.Trial == 0:
		return errNoFight
	default:
		return s.serveVerdict(w, r, b, trialWait)
	}
}

// serveVerdict tells a bot's author how its trial has ended, or that it has not ended after a wait.
func (s *Site) serveVerdict(w http.ResponseWriter, r *http.Request, b store.Bot, wait time.Duration) error {
	trial, err := s.awaitFight(r, b.Trial, wait)
	if err != nil {
		return err
	}
	own, err := s.readReport(trial, b)
	if err != nil {
		return err
	}
	serveJSON(w, http.StatusOK, botupload.Verdict{
		ID:      int64(b.ID),
		Author:  b.Name,
		Version: b.Version,
		State:   botupload.State(trial.Bots[0].State),
		Trial:   trial.ID,
		Workers: s.options.Ladder.Workers(),
		Faults:  own.Faults,
		Stderr:  own.Stderr,
	})
	return nil
}
