package desktop_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"spellcast/internal/local"
	"spellcast/internal/testutil/process"
	"spellcast/ui/internal/backend"
	"spellcast/ui/internal/backend/desktop"
)

func TestWindowsThatShareAHomeKeepEachOthersSignIns(t *testing.T) {
	const windows = 6
	home := t.TempDir()
	newWindow := func() backend.Backend {
		window := desktop.New(&local.Machine{Home: home})
		t.Cleanup(func() { _ = window.Close() })
		return window
	}
	check := func(err error) {
		if err != nil {
			t.Error(err)
		}
	}
	var group sync.WaitGroup
	for i := range windows {
		window := newWindow()
		group.Go(func() {
			check(window.RememberClub(backend.RememberedClub{URL: fmt.Sprintf("https://%d.example/", i), Session: "a"}))
		})
	}
	group.Wait()
	reader := newWindow()
	process.Eventually(t, "every club to be stored", func() bool {
		clubs, _ := reader.RememberedClubs()
		return len(clubs) == windows
	})

	later := backend.RememberedClub{URL: "https://3.example/", Member: "Ann", Session: "b"}
	check(newWindow().RememberClub(later))
	check(newWindow().ForgetSession("a"))
	clubs, err := reader.RememberedClubs()
	check(err)
	hasSession := func(club backend.RememberedClub) bool { return club.Session != "" }
	if len(clubs) != windows || clubs[0] != later || slices.ContainsFunc(clubs[1:], hasSession) {
		t.Errorf("the clubs are %+v", clubs)
	}
	if session, err := local.MemberSession(home, later.URL); session != later.Session {
		t.Errorf("a command finds the session %q: %v", session, err)
	}
}
