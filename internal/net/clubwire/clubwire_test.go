package clubwire

import (
	"errors"
	"os"
	"strings"
	"testing"

	"spellcast/internal/game/dueljson"
	"spellcast/internal/net/wire"
)

// A line may be added to the file of examples, but no line may ever be changed.
func TestEveryPublishedMessageIsReadWholeAndWrittenAlike(t *testing.T) {
	published, err := os.ReadFile("testdata/messages.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	unions := []dueljson.Union[Message]{Requests, fromClub}
	for line := range strings.Lines(string(published)) {
		line = strings.TrimSpace(line)
		written := ""
		for _, union := range unions {
			if id, m, _ := decode(union, wire.Club{Body: []byte(line)}); m != nil {
				written = string(encode(union, id, m).Body)
			}
		}
		if written != line {
			t.Errorf("%s\nis written as\n%s", line, written)
		}
	}
	for _, union := range unions {
		for name := range union {
			if !strings.Contains(string(published), `{"type":"`+name+`"`) {
				t.Errorf("there is no example of %q", name)
			}
		}
	}
}

func TestBadJSONIsMalformed(t *testing.T) {
	for _, body := range []string{``, `[]`, `{"id":1}`, `{"id":"1"}`, `{"id":1,"message":{"text":"Hi"}}`} {
		if _, _, err := DecodeRequest(wire.Club{Body: []byte(body)}); !errors.Is(err, wire.ErrMalformed) {
			t.Errorf("%s gives %v", body, err)
		}
	}
}
