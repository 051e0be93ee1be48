package netclient_test

import (
	"errors"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/netclient"
)

// startedBy returns the message that begins a duel by a rule set.
func startedBy(rules string) string {
	return `{"type":"event","event":{"type":"started","you":"w1","seats":[{"name":"Ann"},{"name":"Bob"}],` +
		`"rules":"` + rules + `"}}`
}

func eventMessage(fields string) string { return `{"type":"event","event":{` + fields + `}}` }

func questionMessage(ask string) string { return `{"type":"question","id":1,"ask":{` + ask + `}}` }

func ordersQuestion(choices string) string {
	return questionMessage(`"type":"gestures","orders":{` + choices + `}`)
}

// readEvents returns a client's events, once it has ended.
func readEvents(client *netclient.Client) []duel.Event {
	var events []duel.Event
	for update := range client.Updates() {
		if happened, ok := update.(netclient.Happened); ok {
			events = append(events, happened.Event)
		}
	}
	return events
}

func TestWhatDoesNotFitTheRulesEndsTheClient(t *testing.T) {
	options := netclient.Options{Name: "Ann", KnownRules: []string{"warlocks", "hp", "ban"}}
	cast := func(spell string) string { return eventMessage(`"type":"cast","caster":"w1","spell":"` + spell + `"`) }
	for _, c := range []struct{ rules, message, want string }{
		{"hp=20,classic", turnBegan, "should be written"},
		{"warlocks,hp=999", turnBegan, "hp must be"},
		{"", cast("maladroitness"), "the rules have no maladroitness"},
		{"warlocks", cast("raise-dead"), "the rules have no raise-dead"},
		{"classic,ban=haste", cast("haste"), "the rules have no haste"},
		{"", questionMessage(`"type":"release","spell":"maladroitness"`), "the rules have no maladroitness"},
		{"", ordersQuestion(`"targets":["w1"]`), "take no orders"},
		{"warlocks", questionMessage(`"type":"gestures"`), "only for gestures with orders"},
		{"warlocks", questionMessage(`"type":"element"`), "only for gestures with orders"},
		{"warlocks", ordersQuestion(`"targets":["m1"]`), "m1, who is not in the duel"},
		{"warlocks", ordersQuestion(`"targets":["w3.left"]`), "w3.left, who is not in the duel"},
		{"warlocks", ordersQuestion(`"targets":["w1.both"]`), "w1.both, who is not in the duel"},
		{"warlocks", ordersQuestion(`"monsters":["w2"]`), "w2 is not a monster"},
		{"warlocks", ordersQuestion(`"bindings":[{"spell":"paralysis","subject":"w5"}]`), "w5 has no hand"},
		{"warlocks", ordersQuestion(`"bindings":[{"spell":"shield","subject":"w2"}]`), "shield binds no hand"},
		{"warlocks", `{"type":"caught-up","gestures":{},"orders":{"subjects":{"left":"m4"}}}`, "aimed at m4"},
		{"", `{"type":"caught-up","gestures":{},"orders":{}}`, "takes only"},
	} {
		client, _ := dialScriptedWith(t, options, jsonScript(startedBy(c.rules), turnBegan, c.message), true)
		readEvents(client)
		if err := client.Err(); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q, %s: got %v, want %q", c.rules, c.message, err, c.want)
		}
	}
}

func TestDuelByUnknownRulesNeverReachesTheProgram(t *testing.T) {
	for rules, known := range map[string][]string{"warlocks": nil, "warlocks,eclipse": {"warlocks", "eclipse"}} {
		options := netclient.Options{Name: "Ann", KnownRules: known}
		client, written := dialScriptedWith(t, options, jsonScript(startedBy(rules)), true)
		if events := readEvents(client); events != nil || !errors.Is(client.Err(), netclient.ErrUnknownRules) {
			t.Errorf("%q: got %v and %v", rules, events, client.Err())
		}
		sent := <-written
		if strings.Contains(sent, "eclipse") || strings.Contains(sent, "warlocks") != (known != nil) {
			t.Errorf("a client that knows %v sent %q", known, sent)
		}
	}
}

func TestEventsOfOtherRulesAreSkipped(t *testing.T) {
	carriedOver := eventMessage(`"type":"carried-over","being":"w1","shield":"shield"`)
	client, _ := dialScripted(t, jsonScript(started, turnBegan, carriedOver, turnBegan), true)
	if events := readEvents(client); len(events) != 3 {
		t.Errorf("got %v", events)
	}
}

func TestOlderServerIsNotAskedForATableOfOtherRules(t *testing.T) {
	options := netclient.Options{Name: "Ann", Make: &duel.Terms{Seats: make([]duel.Place, 2), Rules: "HP=20"}}
	client, written := dialScriptedWith(t, options, jsonScript(`{"type":"tables","tables":[],"total":0}`), false)
	readEvents(client)
	if err := client.Err(); err == nil || !strings.Contains(err.Error(), "does not know these rules (hp)") {
		t.Errorf("got %v", err)
	}
	if sent := <-written; strings.Contains(sent, "hello") {
		t.Errorf("sent %q", sent)
	}
}

func TestTableOfLaterRulesIsListed(t *testing.T) {
	l := listen(t)
	defer func() { _ = l.Close() }()
	go func() {
		if conn, err := l.Accept(); err == nil {
			t.Cleanup(func() { _ = conn.Close() })
			_, _ = conn.Write(jsonScript(`{"type":"tables","tables":[{"id":1,"rules":"ecli\u001bpse=2"}]}`))
		}
	}()
	lobby, err := netclient.List(t.Context(), l.Addr().String(), "")
	if err != nil || len(lobby.Tables) != 1 || lobby.Tables[0].Rules != "eclipse=2" {
		t.Errorf("got %+v, %v", lobby, err)
	}
}
