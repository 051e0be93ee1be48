package pages_test

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"

	"spellcast/internal/club"
	"spellcast/internal/club/store"
	"spellcast/internal/game/match"
	"spellcast/internal/game/record"
	"spellcast/internal/testutil/clubtest"
)

// unzip returns the files of an export by their names.
func unzip(t *testing.T, r response) map[string]string {
	t.Helper()
	archive, err := zip.NewReader(strings.NewReader(r.body), int64(len(r.body)))
	must(t, err)
	files := map[string]string{}
	for _, file := range archive.File {
		data, err := fs.ReadFile(archive, file.Name)
		must(t, err)
		files[file.Name] = string(data)
	}
	return files
}

func TestAnExportHoldsEachRecordAndThePublicAccount(t *testing.T) {
	const name = "Zoë O'Hara.."
	c := clubtest.Start(t)
	zoe, bob := c.SignUp(name), c.SignUp("Bob")
	won := zoe.Beat(bob, clubtest.RatedSlow)
	lost := bob.Beat(zoe, clubtest.RatedLive)
	damaged := zoe.Beat(bob, clubtest.Slow)
	must(t, c.Store().Write(func(q store.Queries) error { return q.AddMoves(damaged.ID, 0, "nonsense\n") }))

	export := get(t, c.URL+"members/"+url.PathEscape(name)+"/duels.zip", http.StatusOK)
	_, parameters, err := mime.ParseMediaType(export.header.Get("Content-Disposition"))
	if err != nil || parameters["filename"] != name+" duels.zip" {
		t.Errorf("the export is named %q: %v", parameters["filename"], err)
	}
	files := unzip(t, export)
	if len(files) != 3 {
		t.Errorf("the export has %d files", len(files))
	}
	for _, id := range []int{won.ID, lost.ID} {
		download := get(t, fmt.Sprint(c.URL, "duels/", id, "/record"), http.StatusOK)
		_, parameters, err := mime.ParseMediaType(download.header.Get("Content-Disposition"))
		must(t, err)
		fileName := parameters["filename"]
		isPlain := regexp.MustCompile(`^[\pL\d-]+\.jsonl$`).MatchString(fileName)
		if !isPlain || files["duels/"+fileName] != download.body {
			t.Errorf("the export lacks the record %q", fileName)
		}
		played, err := record.Parse([]byte(download.body))
		must(t, err)
		replayed, err := match.Replay(played, func(*match.Match, record.Input) bool { return true })
		if err != nil || !replayed.Over() {
			t.Errorf("duel %d does not replay to its end: %v", id, err)
		}
	}

	var compact strings.Builder
	must(t, json.NewEncoder(&compact).Encode(json.RawMessage(files["member.json"])))
	wantAll(t, compact.String(), `"name":"`+name, `"rules":"classic"`, `"wins":1,"draws":0,"losses":1`,
		`"history":[{"duel":1,`, `"before":1500,"after":1662},{"duel":2,`, `"unreadableDuels":[3]`)
	wantNone(t, compact.String(), "argon2", zoe.Session())
	wantAll(t, get(t, fmt.Sprint(c.URL, "duels/", damaged.ID), http.StatusInternalServerError).text(), "went wrong")
}

// A stalledWriter is a visitor who reads nothing until resume is closed.
type stalledWriter struct {
	http.ResponseWriter
	onWrite func()
	resume  chan struct{}
}

func (w stalledWriter) Write(data []byte) (int, error) {
	w.onWrite()
	<-w.resume
	return w.ResponseWriter.Write(data)
}

func TestASlowExportHoldsUpOnlyItsOwnMachine(t *testing.T) {
	c := clubtest.Start(t)
	fill(t, c, 1)
	c.Stop()
	running, err := club.Open(c.Config)
	must(t, err)
	defer func() { must(t, running.Close()) }()
	const slowMachine, otherMachine = "192.0.2.1:1", "192.0.2.2:1"
	export := func(w http.ResponseWriter, from string) {
		request := httptest.NewRequest(http.MethodGet, "/members/Member%201/duels.zip", nil)
		request.RemoteAddr = from
		running.Handler().ServeHTTP(w, request)
	}

	writing := make(chan struct{})
	stalled := stalledWriter{httptest.NewRecorder(), sync.OnceFunc(func() { close(writing) }), make(chan struct{})}
	var first sync.WaitGroup
	first.Go(func() { export(stalled, slowMachine) })
	<-writing
	during, other, after := httptest.NewRecorder(), httptest.NewRecorder(), httptest.NewRecorder()
	export(during, slowMachine)
	export(other, otherMachine)
	close(stalled.resume)
	first.Wait()
	export(after, slowMachine)
	if during.Code != http.StatusServiceUnavailable || other.Code != http.StatusOK || after.Code != http.StatusOK {
		t.Errorf("its machine gets %d, another %d, and its own then %d", during.Code, other.Code, after.Code)
	}
}
