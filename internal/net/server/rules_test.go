package server_test

import (
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"spellcast/duel"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rulesets"
	"spellcast/internal/net/server"
	"spellcast/internal/testutil/dueltest"
	"spellcast/internal/testutil/referee"
	"spellcast/netclient"
)

const warlocks duel.Rules = "warlocks,parafc,hp=20"

// newWarlocksConfig returns a configuration whose default tables are for two people, by the Warlocks rules.
func newWarlocksConfig() server.Config {
	config := newConfig(2, 0)
	config.DefaultTerms.Rules = warlocks
	return config
}

// knowingAll returns the options of a player who knows every rule set, and stays after the duel.
func knowingAll(name string) netclient.Options {
	return netclient.Options{Name: name, Stay: true, KnownRules: rulesets.Words}
}

func termsForTwo(rules duel.Rules) *duel.Terms {
	return &duel.Terms{Seats: make([]duel.Place, 2), Rules: rules}
}

// resumeKnowingAll takes the player's seat back with a new client that knows every rule set.
func (p *player) resumeKnowingAll(addr string) *player {
	p.t.Helper()
	return join(p.t, addr, netclient.Options{Token: p.token, Resume: true, Stay: true, KnownRules: rulesets.Words})
}

// missileAtSelfByOrders returns an answer with orders that differ from the usual ones.
func missileAtSelfByOrders() duel.Answer {
	orders := &duel.Orders{Subjects: duel.Pair[*duel.Target]{Left: &duel.Target{Being: 1}}}
	return duel.Answer{Gestures: dueltest.Gestures("D-"), Orders: orders}
}

func TestEveryRuleSetIsPlayedToItsEndOverSockets(t *testing.T) {
	config := newConfig(2, 0)
	config.Home = t.TempDir()
	addr := serve(t, config)
	for seed, name := range dueltest.RuleNames {
		terms := &duel.Terms{Seats: []duel.Place{{}, {Bot: "random"}, {Bot: "apprentice"}}, Limit: 60, Rules: name}
		ann := dial(t, addr, netclient.Options{Name: "Ann", Make: terms})
		answerer := dueltest.NewPlayerOf(referee.Rules(t, name).Spells(), uint64(seed))
		for update := ann.next(); update != nil; update = ann.next() {
			if asked, ok := update.(netclient.Asked); ok {
				ann.Answer(asked.Question.ID, answerer.Answer(&ann.view, asked.Question))
			}
		}
		if ann.Err() != nil || !ann.view.Over || ann.view.Rules != name || ann.table.Rules != name {
			t.Fatalf("%q: duel %q at table %q ended with %v", name, ann.view.Rules, ann.table.Rules, ann.Err())
		}
		saved, err := record.Parse(received[netclient.Recorded](ann)[0].Record)
		if err != nil || saved.Header.Ruleset != name || record.CountEvents[duel.Forfeited](saved.Entries) > 0 {
			t.Errorf("%q: the record has other rules, or a bot has forfeited: %v", name, err)
		}
	}
}

func TestClientThatDoesNotKnowTheRulesIsRefused(t *testing.T) {
	addr := serve(t, newWarlocksConfig())
	for _, options := range []netclient.Options{{Name: "Old"}, {Name: "Old", Watch: true}} {
		dial(t, addr, options).expectError("rules that your program does not know (warlocks, parafc, hp)")
	}
	dial(t, addr, netclient.Options{Name: "Old", Hackfest: true}).expectError("the hackfest dialect does not know")
	if got := describeLobby(t, addr, ""); got != "" {
		t.Errorf("the refused clients have left tables: %s", got)
	}

	ann := join(t, addr, knowingAll("Ann"))
	for name, options := range map[string]netclient.Options{
		"by number":       {Name: "Old", Table: 1},
		"as a spectator":  {Name: "Old", Table: 1, Watch: true},
		"with Ann's seat": {Token: ann.token, Resume: true},
		"with some words": {Name: "Old", Table: 1, KnownRules: []string{"warlocks", "parafc"}},
	} {
		if err := dial(t, addr, options).awaitError(); !errors.Is(err, netclient.ErrUnknownRules) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	join(t, addr, netclient.Options{Name: "Bob", KnownRules: []string{"Warlocks", "parafc", "hp"}})
	ann.awaitNames("Ann, Bob")
}

func TestClassicClientIsSeatedOnlyAtClassicTables(t *testing.T) {
	addr := serve(t, newConfig(2, 0))
	join(t, addr, netclient.Options{Name: "Cy"})
	join(t, addr, netclient.Options{Name: "Di"})
	join(t, addr, netclient.Options{Name: "Ann", Make: termsForTwo(warlocks)})
	if old := join(t, addr, netclient.Options{Name: "Old"}); old.table.ID != 3 || old.table.Rules != "" {
		t.Errorf("the player is at %+v", old.table)
	}

	bob := knowingAll("Bob")
	bob.Table = 2
	await[netclient.Asked](dial(t, addr, bob))
	if old := join(t, addr, netclient.Options{Name: "Eye", Watch: true}); old.table.ID != 1 {
		t.Errorf("the spectator is at table %d, not at the classic duel", old.table.ID)
	}
	const want = "2 Ann, Bob [turn 1 Warlocks, ParaFC, 20 hit points]"
	if got := describeLobby(t, addr, ""); !strings.Contains(got, want) {
		t.Errorf("the lobby is %s", got)
	}
}

func TestClassicTableCanBeMadeWhateverTheDefaultRules(t *testing.T) {
	addr := serve(t, newWarlocksConfig())
	join(t, addr, netclient.Options{Name: "Ann", Make: termsForTwo("")})
	bob := join(t, addr, netclient.Options{Name: "Bob", Table: 1})
	if asked := bob.gesture("--"); asked.Question.Ask != (duel.AskGestures{}) || bob.view.Rules != "" {
		t.Errorf("a duel by %q asks %+v", bob.view.Rules, asked.Question.Ask)
	}
}

func TestRequestedRulesAreCheckedAndGivenTheirCanonicalName(t *testing.T) {
	addr := serve(t, newConfig(2, 0))
	const known = `,"knownRules":["warlocks","parafc","hp"]`
	for _, c := range []struct{ rules, known, want string }{
		{rules: "HP=20, ParaFC Warlocks", known: known, want: `"rules":"warlocks,parafc,hp=20"`},
		{rules: "hp=15", want: `"type":"seated"`},
		{rules: "chess", known: known, want: `"bad-terms","reason":"\"chess\" is not a rule`},
		{rules: strings.Repeat("hp=2,", 1000), known: known, want: "at most 1000 characters"},
		{rules: "warlocks", want: `"unknown-rules"`},
	} {
		raw := dialRaw(t, addr)
		raw.sendJSON(`{"type":"hello","name":"Ann","make":{"seats":[{},{}],"rules":"` + c.rules + `"}` + c.known + `}`)
		raw.expect(c.want)
	}
}

func TestOrdersComeBackAfterARestartAndCanBeTakenBack(t *testing.T) {
	config := newWarlocksConfig()
	config.Home = t.TempDir()
	addr, stop := serveOn(t, config, listen(t, anyPort))
	ann := join(t, addr, knowingAll("Ann"))
	bob := join(t, addr, knowingAll("Bob"))
	ann.gesture("S-")
	bob.gesture("--")
	answer := missileAtSelfByOrders()
	ann.Answer(await[netclient.Asked](ann).Question.ID, answer)
	ann.readUntil(func() bool { return ann.table.Turn == 2 && !ann.table.Seats[0].Pending })
	ann.Close()
	bob.Close()
	stop()

	// The table keeps its own rules on a server whose default is now the classic game.
	config.DefaultTerms.Rules = ""
	addr = serve(t, config)
	if got := describeLobby(t, addr, ""); got != "1 Ann, Bob [paused in turn 2 Warlocks, ParaFC, 20 hit points]" {
		t.Errorf("the lobby is %s", got)
	}
	ann = ann.resumeKnowingAll(addr)
	bob = bob.resumeKnowingAll(addr)
	want := []netclient.Submitted{{Gestures: answer.Gestures, Orders: answer.Orders}}
	if got := received[netclient.Submitted](ann); !reflect.DeepEqual(got, want) {
		t.Errorf("Ann is given back %+v, want %+v", got, want)
	}
	if got := received[netclient.Submitted](bob); got != nil {
		t.Errorf("Bob is given %+v", got)
	}

	// Without the orders that were taken back, the Missile goes to its usual subject.
	ann.TakeBack()
	ann.gesture("D-")
	bob.gesture("--")
	ann.readUntil(func() bool { return ann.view.Now().Turn == 3 })
	if annHP, bobHP := ann.view.Being(1).HP, ann.view.Being(2).HP; annHP != 20 || bobHP != 19 {
		t.Errorf("Ann has %d hit points, and Bob %d", annHP, bobHP)
	}
}

func TestLateOrdersCountAndSilenceGetsTheUsualAnswer(t *testing.T) {
	config := newWarlocksConfig()
	config.DefaultTerms.TurnSeconds = 1
	addr := serve(t, config)
	ann := join(t, addr, knowingAll("Ann"))
	bob := join(t, addr, knowingAll("Bob"))
	ann.gesture("S-")
	bob.gesture("--")
	ann.Reply(netclient.Reply{ID: await[netclient.Asked](ann).Question.ID, Answer: missileAtSelfByOrders(), Late: true})
	ann.readUntil(func() bool { return ann.view.Now().Turn == 3 })
	want := []netclient.Notice{{Text: "Ann ran out of time in turn 2."}, {Text: "Bob ran out of time in turn 2."}}
	if got := received[netclient.Notice](ann); !reflect.DeepEqual(got, want) || ann.view.Being(1).HP != 19 {
		t.Errorf("Ann has %d hit points, and is told %v", ann.view.Being(1).HP, got)
	}
}

func TestRematchKeepsTheRules(t *testing.T) {
	addr := serve(t, newWarlocksConfig())
	ann := join(t, addr, knowingAll("Ann"))
	bob := join(t, addr, knowingAll("Bob"))
	ann.gesture("--")
	bob.gesture("PP")
	await[netclient.Recorded](ann)
	await[netclient.Recorded](bob)
	bob.Close()
	ann.Rematch()
	ann.readUntil(func() bool { return ann.table.CanBegin })
	dial(t, addr, netclient.Options{Name: "Old", Table: 1}).expectError("does not know")

	ann.Begin("apprentice")
	ann.gesture("--")
	ann.readUntil(func() bool { return ann.view.Now().Turn == 2 })
	if ann.view.Rules != warlocks || ann.view.Over {
		t.Errorf("the rematch is by %q", ann.view.Rules)
	}
}

// The first release reads no file whose format is above 1.
func TestOnlyAClassicTableIsSavedInTheFirstFormat(t *testing.T) {
	for rules, want := range map[duel.Rules]string{"": `{"format":1,`, "classic,hp=9": `{"format":2,`} {
		config := newConfig(2, 1)
		config.DefaultTerms.Rules = rules
		config.Home = t.TempDir()
		await[netclient.Asked](dial(t, serve(t, config), knowingAll("Ann")))
		store := server.TableStore(config.Home)
		data, err := os.ReadFile(store.Path(store.Names()[0]))
		if err != nil || !strings.HasPrefix(string(data), want) {
			t.Errorf("%q is saved as %s, %v", rules, data, err)
		}
	}
}
