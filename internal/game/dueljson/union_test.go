package dueljson

import (
	"os"
	"strings"
	"testing"
)

// The protocol's published examples are what holds the JSON form still, so every type must have one.
func TestEveryEventAndQuestionHasAPublishedExample(t *testing.T) {
	published, err := os.ReadFile("../../net/wire/testdata/messages.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for name := range events {
		if !strings.Contains(string(published), `"event":{"type":"`+name+`"`) {
			t.Errorf("there is no example of the event %q", name)
		}
	}
	for name := range asks {
		if !strings.Contains(string(published), `"ask":{"type":"`+name+`"`) {
			t.Errorf("there is no example of the question %q", name)
		}
	}
}
