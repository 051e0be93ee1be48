package notices

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestNoticesOfALibrary(t *testing.T) {
	source := fstest.MapFS{
		"License.txt":                {Data: []byte("its own")},
		"NOTICE.md":                  {Data: []byte("what it bundles")},
		"license.go":                 {Data: []byte("unwanted")},
		"unused/LICENSE":             {Data: []byte("unwanted")},
		"font/LICENSE-other":         {Data: []byte("borrowed code")},
		"font/gofont/gobold/data.go": {},
		"font/gofont/ttfs/README":    {Data: []byte("the fonts'")},
	}
	lib := library{
		path:     "golang.org/x/image",
		version:  "v1.0.0",
		source:   source,
		packages: []string{"font/gofont/gobold"},
	}
	text, err := lib.notices()
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"golang.org/x/image v1.0.0: License.txt", "its own", "what it bundles", "borrowed code", "the fonts'",
	} {
		if !strings.Contains(text, want) || strings.Contains(text, "unwanted") {
			t.Fatalf("looking for %q in:\n%s", want, text)
		}
	}

	checkWithout := func(name, want string) {
		delete(source, name)
		if _, err := lib.notices(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("without %s the error is %v, not %q", name, err, want)
		}
	}
	checkWithout("font/gofont/ttfs/README", "lacks a notice")
	checkWithout("License.txt", "golang.org/x/image v1.0.0 is in the program, but has no licence file")
}
