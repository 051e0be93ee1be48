package nearby

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	_ "spellcast/internal/testutil/process" // This import is under test.
)

func TestTheTestsHelpersTurnDiscoveryOff(t *testing.T) {
	if IsEnabled() {
		t.Error("a test that opens the join dialog would send multicast on the real network")
	}
}

func TestTheMacBundleDeclaresTheService(t *testing.T) {
	plist, err := os.ReadFile("../../tools/release/parts/Info.plist")
	declaration := regexp.MustCompile(`NSBonjourServices</key>\s*<array>\s*<string>` + serviceName + `<`)
	if err != nil || !declaration.Match(plist) {
		t.Errorf("%v in:\n%s", err, plist)
	}
}

func TestTheBrowserBuildLeavesDiscoveryOut(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "spellcast/cmd/spellcast-web")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	packages, err := list.CombinedOutput()
	if err != nil || strings.Contains(string(packages), "mdns") {
		t.Errorf("%v in:\n%s", err, packages)
	}
}
