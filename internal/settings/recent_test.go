package settings

import (
	"slices"
	"testing"
)

func TestARecentLinkKeepsNoSecret(t *testing.T) {
	var s Settings
	s.AddRecent("local:/tmp/#1")
	s.AddRecent("http://castle/#password=frogs")
	s.AddRecent("http://castle/#table=1&key=M5NWB6RVHD4YJCFAEQX3T7LZK2")
	if want := []string{"http://castle/", "local:/tmp/#1"}; !slices.Equal(s.Recent, want) {
		t.Errorf("got %q, want %q", s.Recent, want)
	}
}
