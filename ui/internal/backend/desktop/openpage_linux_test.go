package desktop_test

import (
	"os"
	"path/filepath"
	"testing"

	"spellcast/internal/local"
	"spellcast/ui/internal/backend/desktop"
)

func TestAPagesAddressReachesTheDesktopsOpenerAsOneArgument(t *testing.T) {
	const url = "https://club.example.org/members/$HOME&a;b%20c"
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	machine := desktop.New(&local.Machine{})
	if err := machine.OpenPage(url); err == nil {
		t.Error("a desktop with no opener reports no error")
	}

	opener := filepath.Join(dir, "xdg-open")
	if err := os.WriteFile(opener, []byte("#!/bin/sh\nprintf '%s\\n' \"$@\" >\"$0.arguments\"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := machine.OpenPage(url); err != nil {
		t.Fatal(err)
	}
	if arguments, err := os.ReadFile(opener + ".arguments"); string(arguments) != url+"\n" {
		t.Errorf("the opener was given %q: %v", arguments, err)
	}
}
