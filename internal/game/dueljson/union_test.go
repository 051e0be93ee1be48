package dueljson

import (
	"os"
	"strings"
	"testing"
)

// The tests of the protocol's published examples keep the JSON form from changing, so every type needs an example.
func TestEveryEventAndQuestionHasAPublishedExample(t *testing.T) {
	published, err := os.ReadFile("../../net/wire/testdata/messages.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for name := range eventTypes {
		if !strings.Contains(string(published), `"event":{"type":"`+name+`"`) {
			t.Errorf("there is no example of the event %q", name)
		}
	}
	for name := range askTypes {
		if !strings.Contains(string(published), `"ask":{"type":"`+name+`"`) {
			t.Errorf("there is no example of the question %q", name)
		}
	}
}
