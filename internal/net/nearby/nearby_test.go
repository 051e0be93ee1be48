package nearby

import (
	"os"
	"regexp"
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
	declaration := regexp.MustCompile(`NSBonjourServices</key>\s*<array>\s*<string>` + regexp.QuoteMeta(serviceName) + `<`)
	if err != nil || !declaration.Match(plist) {
		t.Errorf("%v in:\n%s", err, plist)
	}
}
