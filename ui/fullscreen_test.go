package ui

import "testing"

func TestTheFullscreenSettingAndTheWindowFollowEachOther(t *testing.T) {
	var setting, state bool
	var requests []bool
	sync := fullscreenSync{
		isFullscreen:  func() bool { return state },
		setFullscreen: func(fullscreen bool) { requests = append(requests, fullscreen) },
	}
	expect := func(when string, wantSetting bool, wantRequests int) {
		t.Helper()
		sync.update(&setting)
		sync.update(&setting)
		if setting != wantSetting || len(requests) != wantRequests {
			t.Fatalf("%s, the setting is %v and the window has been asked for %v", when, setting, requests)
		}
	}
	setting = true
	expect("before the window obeys", true, 1)
	state = true
	expect("once it has obeyed", true, 1)
	state = false
	expect("after the green button", false, 1)
	state = true
	expect("after the green button again", true, 1)
	setting = false
	expect("after a change in the settings", false, 2)
}
