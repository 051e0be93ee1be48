package external

import (
	"bytes"
	"encoding"
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"spellcast/botkit"
	"spellcast/duel"
	"spellcast/internal/game/dueljson"
)

// manualSection returns the text under a heading of docs/bots.md, up to the next heading.
func manualSection(t *testing.T, heading string) string {
	t.Helper()
	page, err := os.ReadFile("../../../docs/bots.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, found := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), "# "+heading+"\n")
	if !found {
		t.Fatalf("docs/bots.md has no heading %q", heading)
	}
	section, _, _ := strings.Cut(rest, "\n#")
	return section
}

// sectionOfType gives the heading under which the fields of a type are defined. Any other type is defined with the type
// that holds it.
var sectionOfType = map[reflect.Type]string{
	reflect.TypeFor[request]():                 "The question",
	reflect.TypeFor[duel.Answer]():             "Asks and answers",
	reflect.TypeFor[duel.Orders]():             "Orders",
	reflect.TypeFor[duel.OrderChoices]():       "Orders",
	reflect.TypeFor[duel.View]():               "The view",
	reflect.TypeFor[duel.Being]():              "Beings",
	reflect.TypeFor[duel.Effect]():             "Effects",
	reflect.TypeFor[duel.Move]():               "Moves",
	reflect.TypeFor[duel.Cast]():               "Casts",
	reflect.TypeFor[duel.Gestures]():           "The lines",
	reflect.TypeFor[duel.Pair[duel.Spell]]():   "The lines",
	reflect.TypeFor[duel.Pair[*duel.Target]](): "The lines",
	reflect.TypeFor[botkit.Spell]():            "The spell table",
	reflect.TypeFor[botkit.Prospect]():         "Prospects",
}

// checkDefined fails the test for each JSON field within a type that its section of the manual does not name.
func checkDefined(t *testing.T, typ reflect.Type, heading string) {
	if own, ok := sectionOfType[typ]; ok {
		heading = own
	}
	if typ.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return
	}
	switch typ.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		checkDefined(t, typ.Elem(), heading)
	case reflect.Struct:
		section := manualSection(t, heading)
		for field := range typ.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name == "" {
				name = strings.ToLower(field.Name) // The fields of a question have no tags.
			}
			if !field.Anonymous && !strings.Contains(section, "`"+name+"`") {
				t.Errorf("docs/bots.md does not define %q, of %v, under %q", name, typ, heading)
			}
			checkDefined(t, field.Type, heading)
		}
	default:
	}
}

// publishedAsks returns an ask of every type by its name, from the examples of the wire protocol.
func publishedAsks(t *testing.T) map[string]duel.Ask {
	examples, err := os.ReadFile("../../net/wire/testdata/messages.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	asks := map[string]duel.Ask{}
	for line := range bytes.Lines(examples) {
		var named struct{ Ask struct{ Type string } }
		var question dueljson.Question
		if json.Unmarshal(line, &named) == nil && json.Unmarshal(line, &question) == nil && question.Ask != nil {
			asks[named.Ask.Type] = question.Ask
		}
	}
	if len(asks) < 10 {
		t.Fatalf("the examples have only the asks %v", asks)
	}
	return asks
}

func TestTheManualDefinesEveryField(t *testing.T) {
	checkDefined(t, reflect.TypeFor[request](), "")
	checkDefined(t, reflect.TypeFor[simulationRequest](), "Simulating")
	checkDefined(t, reflect.TypeFor[simulationArgs](), "Simulating")
	checkDefined(t, reflect.TypeFor[simulationReply](), "Simulating")
	for name, ask := range publishedAsks(t) {
		if !strings.Contains(manualSection(t, "Asks and answers"), "\n| `"+name+"` |") {
			t.Errorf("docs/bots.md does not define the ask %q", name)
		}
		checkDefined(t, reflect.TypeOf(ask), "Asks and answers")
	}
}
