package pages_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"

	"spellcast/internal/bot/sandbox"
	"spellcast/internal/club"
	"spellcast/internal/club/fight"
	"spellcast/internal/testutil/clubtest"
)

func TestAMemberUploadsDownloadsAndWithdrawsHisBot(t *testing.T) {
	c := clubtest.Start(t, clubtest.WithoutWorkers)
	ann := signUp(t, c, c.URL, "Ann")
	ann.upload([]byte("\x7fELF")).want(t, http.StatusBadRequest, "The file is a Linux program")
	ann.upload(nil).want(t, http.StatusBadRequest, "The file is empty.")
	ann.post("ladder/mine", nil).want(t, http.StatusBadRequest, "has no file")

	module := clubtest.FakeModule("\r\n--")
	ann.upload(module).want(t, http.StatusOK, "Ann v1", "Waiting for a worker")
	wantNone(t, ann.get("ladder/mine").want(t, http.StatusOK, "has yet to finish its trial").body, `type="file"`)
	c.FinishFight(1, fight.Conduct{})
	ann.get("ladder/fights/1").want(t, http.StatusOK, "Trial passed")
	ann.upload(module).want(t, http.StatusBadRequest, "on the ladder already")

	active, err := c.Store().ActiveBotOf(ann.id)
	must(t, err)
	download := fmt.Sprintf("ladder/bots/%d/module", active.ID)
	wantAll(t, ann.get("ladder/mine").body, download)
	if saved := ann.get(download); saved.body != string(module) || saved.header.Get("Cache-Control") != "no-store" {
		t.Errorf("the download is %q, with the headers %v", saved.body, saved.header)
	}

	ann.post("ladder/mine/withdraw", nil).want(t, http.StatusOK, "Version 1 Replaced or withdrawn")
	ann.get(download).want(t, http.StatusNotFound)
	wantNone(t, ann.get("ladder").text(), "Ann")
}

func TestABotBehindTheBrokerIsOfferedOnlyIfThereIsOne(t *testing.T) {
	c := clubtest.Start(t, clubtest.WithoutWorkers)
	ann := signUp(t, c, c.URL, "Ann")
	ann.get("ladder/mine").want(t, http.StatusOK, fight.RemoteNamesOf(int64(ann.id)).Queue)
	ann.post("ladder/mine/remote", nil).want(t, http.StatusOK, "Ann v1", "Trial")
	c.FinishFight(1, fight.Conduct{})
	wantNone(t, ann.get("ladder/mine").want(t, http.StatusOK, "On the ladder · behind the broker").text(), "Download")

	plain := clubtest.Start(t, clubtest.WithoutWorkers, func(config *club.Config) { config.HasBroker = false })
	bob := signUp(t, plain, plain.URL, "Bob")
	wantNone(t, bob.get("ladder/mine").text(), "broker")
	bob.post("ladder/mine/remote", nil).want(t, http.StatusBadRequest, "This club has no broker.")
}

// beginUpload sends only the headers of an upload. It returns the connection, and the status of the first answer,
// which is 100 if the club is waiting for the body.
func beginUpload(t *testing.T, c *clubtest.Club, session string, size int) (conn net.Conn, status int) {
	t.Helper()
	host := strings.Trim(strings.TrimPrefix(c.URL, "http://"), "/")
	conn, err := net.Dial("tcp", host)
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	must(t, conn.SetDeadline(time.Now().Add(time.Minute)))
	_, err = fmt.Fprintf(conn, "POST /ladder/api/bots HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\n"+
		"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n", host, session, size)
	must(t, err)
	return conn, readStatus(t, conn)
}

func readStatus(t *testing.T, conn net.Conn) int {
	t.Helper()
	answer, err := http.ReadResponse(bufio.NewReader(conn), nil)
	must(t, err)
	return answer.StatusCode
}

func TestAnUploadIsRefusedBeforeItsBodyIsRead(t *testing.T) {
	c := clubtest.Start(t, clubtest.WithoutWorkers)
	ann := c.SignUp("Ann").Session()
	module := clubtest.FakeModule("")
	begin := func(what, session string, size, want int) net.Conn {
		t.Helper()
		conn, status := beginUpload(t, c, session, size)
		if status != want {
			t.Fatalf("%s has status %d, want %d", what, status, want)
		}
		return conn
	}
	begin("a stranger's upload", "none", len(module), http.StatusUnauthorized)
	begin("a huge upload", ann, 2*sandbox.MaxModuleSize, http.StatusRequestEntityTooLarge)

	slow := begin("a first upload", ann, len(module), http.StatusContinue)
	begin("a second upload at once", ann, len(module), http.StatusServiceUnavailable)
	for i := range 7 {
		begin("another member's upload", c.SignUp(fmt.Sprint("Member ", i)).Session(), 1, http.StatusContinue)
	}
	last := c.SignUp("Last").Session()
	begin("a ninth upload at once", last, 1, http.StatusServiceUnavailable)

	_, err := slow.Write(module)
	must(t, err)
	if status := readStatus(t, slow); status != http.StatusOK {
		t.Fatalf("the slow upload has status %d", status)
	}
	begin("an upload during a trial", ann, len(module), http.StatusTooManyRequests)
	begin("an upload once there is room", last, 1, http.StatusContinue)
}

func TestAModuleMayHaveTheLimitsSizeAndNoMore(t *testing.T) {
	c := clubtest.Start(t, clubtest.WithoutWorkers)
	ann := signUp(t, c, c.URL, "Ann")
	tooLarge := make([]byte, sandbox.MaxModuleSize+1)
	copy(tooLarge, clubtest.FakeModule(""))
	ann.upload(tooLarge).want(t, http.StatusRequestEntityTooLarge, "over 16 MiB")

	ann.header.Set("Authorization", "Bearer "+ann.session)
	ofUnknownLength := io.MultiReader(bytes.NewReader(tooLarge))
	ann.send(http.MethodPost, "ladder/api/bots", "", ofUnknownLength).
		want(t, http.StatusRequestEntityTooLarge, `{"error":"The file is over 16 MiB`)
	ann.upload(tooLarge[:sandbox.MaxModuleSize]).want(t, http.StatusOK, "Ann v1")
}
