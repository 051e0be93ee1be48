package fsutil_test

import (
	"strings"
	"testing"

	"spellcast/internal/sys/fsutil"
)

func TestABareWordInTOMLIsToldWhatAValueMayBe(t *testing.T) {
	for _, line := range []string{"announce = no", "announce = flase", "name = thomas"} {
		var settings struct {
			Announce bool
			Name     string
		}
		err := fsutil.DecodeTOML([]byte(line), &settings, true)
		if err == nil || !strings.Contains(err.Error(), "is not true, false, a number or text in quotes") {
			t.Errorf("%s gives %v", line, err)
		}
	}
}
