package pages_test

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"testing"

	"spellcast/internal/bot"
	"spellcast/internal/club"
	"spellcast/internal/club/fight"
	"spellcast/internal/club/glicko"
	"spellcast/internal/club/store"
	"spellcast/internal/game/record"
	"spellcast/internal/game/rules"
	"spellcast/internal/testutil/clubtest"
)

func fightForm(first, second store.BotID) url.Values {
	return url.Values{"first": {fmt.Sprint(first)}, "second": {fmt.Sprint(second)}}
}

func TestTheLadderListsEachMembersLatestBotBesideOurs(t *testing.T) {
	c := startExampleClub(t)
	latest := c.EnterBot(1, clubtest.FakeModule("second"), fight.Conduct{})
	c.EnterBot(1, clubtest.FakeModule("third"), fight.Conduct{Crash: "the module trapped"})
	latest.Rating = glicko.Rating{Value: 3000, Deviation: 50}
	latest.Wins, latest.Draws, latest.Losses = 70, 20, 10
	must(t, c.Store().Write(func(q store.Queries) error { return q.SetBotRating(latest) }))

	page := get(t, c.URL+"ladder", http.StatusOK)
	wantAll(t, page.text(), "1 Member 1 v2 member's bot 3000 ±98 70 20 10 2 Archmage built in")
	wantNone(t, page.text(), "v1", "v3")
	wantAll(t, page.body, `x2="100.0%" y1="50%"`, fmt.Sprintf(`value="%d" selected`, latest.ID))

	path := fmt.Sprint("ladder/bots/", latest.ID)
	wantAll(t, get(t, c.URL+"members/Member%201", http.StatusOK).body, path)
	get(t, c.URL+path, http.StatusOK).want(t, http.StatusOK, "70 won · 20 drawn · 10 lost",
		"Version 3 Did not pass its trial", "Version 1 Replaced or withdrawn", "against Apprentice Trial")
}

func TestAFightWaitsAndIsThenPublished(t *testing.T) {
	c := clubtest.Start(t, clubtest.WithoutWorkers)
	v := newVisitor(t, c.URL)
	v.post("ladder/fights", fightForm(3, 3)).want(t, http.StatusBadRequest, "A fight needs two different bots.")
	v.post("ladder/fights", url.Values{"first": {"x"}, "second": {"2"}}).
		want(t, http.StatusNotFound, "not on the ladder")

	waiting := v.post("ladder/fights", fightForm(1, 2)).want(t, http.StatusOK, "No worker is connected")
	wantAll(t, waiting.header.Get("Refresh"), "2")
	v.get("ladder/fights/1/record").want(t, http.StatusNotFound, "only once it has been played")
	v.get("ladder/fights").want(t, http.StatusOK, "No fight has been played")

	c.FinishFight(1, fight.Conduct{})
	played := v.get("ladder/fights/1").want(t, http.StatusOK, "Fight 1 · Unrated", "Chronicle Turn 1", "Fight again")
	if refresh := played.header.Get("Refresh"); refresh != "" {
		t.Errorf("a finished fight refreshes itself after %s seconds", refresh)
	}
	saved, err := record.ParseNamed("the record", []byte(v.get("ladder/fights/1/record").body))
	if err != nil || !saved.Over() {
		t.Errorf("the record is not that of a finished duel: %v", err)
	}
	for _, list := range []string{"ladder", "ladder/fights", "ladder/bots/2"} {
		wantAll(t, v.get(list).body, `ladder/fights/1"`)
	}
}

func TestAFightsPageGivesItsTimeAndSaysThatABotFailedToAnswer(t *testing.T) {
	c := clubtest.Start(t, clubtest.WithoutWorkers)
	id, err := c.Ladder().RequestFight(netip.Prefix{}, 1, 2)
	must(t, err)
	waiting, err := c.Store().Fight(id)
	must(t, err)
	inputs := []record.Input{
		{Kind: record.Forfeit, Wizard: 1},
		{Kind: record.Answer, Wizard: 2, Question: 1},
	}
	must(t, c.Ladder().Finish(fight.Result{ID: id, Seed: uint64(waiting.Seed), Inputs: inputs}))
	played, err := c.Store().Fight(id)
	must(t, err)

	when := played.EndedAt.UTC().Format("2 Jan 2006, 15:04") + " UTC"
	v := newVisitor(t, c.URL)
	page := v.get("ladder/fights/1").want(t, http.StatusOK, "fails to answer, and forfeits.", when)
	wantNone(t, page.text(), "gives up")
	v.get("ladder/fights").want(t, http.StatusOK, when)
}

func TestARatedFightIsSecretUntilItEndsAndAnAbsentBotIsShownAsPaused(t *testing.T) {
	c := clubtest.Start(t, clubtest.WithoutWorkers)
	ann := signUp(t, c, c.URL, "Ann")
	entered := c.EnterBot(ann.id, clubtest.FakeModule(""), fight.Conduct{})
	druid, err := c.Store().BuiltInBot("druid")
	must(t, err)
	var id int
	must(t, c.Store().Write(func(q store.Queries) (err error) {
		id, err = q.AddFight(store.Fight{
			Kind: store.Paired, Bots: [2]store.Bot{entered, druid}, RulesVersion: rules.Version, TurnLimit: 100,
		})
		return err
	}))
	fightPath, botPath := fmt.Sprint("ladder/fights/", id), fmt.Sprint("ladder/bots/", entered.ID)
	wantNone(t, ann.get(fightPath).want(t, http.StatusNotFound, "once it has been played").text(), "Druid")
	for _, path := range []string{botPath, fmt.Sprint("ladder/bots/", druid.ID)} {
		wantNone(t, ann.get(path).want(t, http.StatusOK).body, fightPath)
	}

	c.FinishFight(id, fight.Conduct{IsAbsent: true})
	ann.get(fightPath).want(t, http.StatusOK, "Druid", "A bot was not at the club's broker")
	wantAll(t, ann.get(botPath).want(t, http.StatusOK, "It missed a rated fight").body, fightPath)
	ann.get("ladder/mine").want(t, http.StatusOK, "It missed a rated fight")
	ann.get("ladder").want(t, http.StatusOK, "Ann v1 paused")

	ann.stopAtRedirects()
	ann.post("ladder/fights", fightForm(entered.ID, druid.ID))
	c.FinishFight(id+1, fight.Conduct{})
	ann.get("ladder").want(t, http.StatusOK, "Ann v1 being rated")
}

func TestAnotherMachineHasAQuotaOfFights(t *testing.T) {
	c := clubtest.Start(t, clubtest.WithoutWorkers, func(config *club.Config) { config.TrustProxy = true })
	v := newVisitor(t, c.URL)
	v.header.Set("X-Forwarded-For", "192.0.2.1")
	v.stopAtRedirects()
	last := v.post("ladder/fights", fightForm(1, 2))
	for last.status == http.StatusSeeOther {
		last = v.post("ladder/fights", fightForm(1, 2))
	}
	last.want(t, http.StatusTooManyRequests, "Your machine has asked for")
}

func TestOnlyItsAuthorSeesWhyATrialFailed(t *testing.T) {
	c := clubtest.Start(t, clubtest.WithoutWorkers)
	ann := signUp(t, c, c.URL, "Ann")
	c.EnterBot(ann.id, clubtest.FakeModule(""), fight.Conduct{
		BadAnswers: bot.BadAnswers{Late: 3, Illegal: 1, Garbled: 2},
		Crash:      "the module <i>trapped",
		Stderr:     "</pre><i>panic",
	})
	own := ann.get("ladder/fights/1").want(t, http.StatusOK, "Trial not passed", "It forfeited: the module <i>trapped.",
		"1 answer that the question did not allow", "2 lines", "3 questions without an answer",
		"A trial allows 2.", "</pre><i>panic")
	wantNone(t, own.body, "<i>")
	wantAll(t, own.header.Get("Cache-Control"), "no-store")

	public := get(t, c.URL+"ladder/fights/1", http.StatusOK).want(t, http.StatusOK, "Only its author sees why")
	wantNone(t, public.text(), "trapped", "panic", "without an answer")
}

func TestATrialThatIsSetAsideSaysSo(t *testing.T) {
	c := clubtest.Start(t, clubtest.WithoutWorkers)
	ann := signUp(t, c, c.URL, "Ann")
	ann.upload(clubtest.FakeModule(""))
	trial, err := c.Store().Fight(1)
	must(t, err)
	must(t, c.Ladder().SetAside(fight.Job{ID: 1, Seed: uint64(trial.Seed)}, "a reason for the organiser"))
	page := ann.get("ladder/fights/1").want(t, http.StatusOK, "Trial not passed", "set aside", "No worker could play")
	wantNone(t, page.text(), "a reason for the organiser")
}

func TestAClosedLadderIsNeitherServedNorLinkedTo(t *testing.T) {
	c := startExampleClub(t)
	entered := c.EnterBot(1, clubtest.FakeModule("second"), fight.Conduct{})
	c.Config.IsLadderClosed = true
	c.Restart()
	wantNone(t, get(t, c.URL+"members/Member%201", http.StatusOK).body, "ladder")
	visitor := newVisitor(t, c.URL)
	visitor.get("ladder").want(t, http.StatusNotFound, "has closed its bot ladder")
	visitor.post("ladder/fights", fightForm(entered.ID, 1)).want(t, http.StatusNotFound, "has closed its bot ladder")
	visitor.post("ladder/api/bots", nil).want(t, http.StatusNotFound, "has closed its bot ladder")
}
