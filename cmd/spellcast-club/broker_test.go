//go:build rabbitmq

package main

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"

	"spellcast/internal/club/fight"
	"spellcast/internal/club/ladder"
	"spellcast/internal/club/store"
	"spellcast/internal/testutil/clubtest"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/rabbitmq"
	"spellcast/internal/testutil/wasmtest"
)

// brokerPassword is the password of the club and of its workers at the broker.
const brokerPassword = "not-for-any-log"

// A brokerClub is a real club at a broker that has been set up exactly as docs/broker.md says.
type brokerClub struct {
	broker *rabbitmq.Broker
	manual string
	data   string
	db     *store.Store
	url    string
	club   *exec.Cmd
}

// The tests share one broker and one club, since a broker takes seconds to set up.
func TestAClubWithABroker(t *testing.T) {
	c := startBrokerClub(t)
	ann, bob := c.admit(t, "Ann"), c.admit(t, "Bob")
	_ = t.Run("a bot is kept to its own queues", func(t *testing.T) { c.testPermissions(t, ann, bob) }) &&
		t.Run("a job that keeps killing workers is set aside", func(t *testing.T) { c.testSettingAside(t, bob) }) &&
		t.Run("the example plays", func(t *testing.T) { c.testExample(t, ann) }) &&
		t.Run("no fight is lost or counted twice", func(t *testing.T) { c.testFailures(t, bob) })
}

func startBrokerClub(t *testing.T) *brokerClub {
	manual, err := os.ReadFile("../../docs/broker.md")
	must(t, err)
	c := &brokerClub{broker: rabbitmq.Start(t), manual: string(manual), data: t.TempDir()}
	setUp, _, _ := strings.Cut(c.manual, "Start the club")
	for _, command := range regexp.MustCompile(`(?m)^    rabbitmqctl .*`).FindAllString(setUp, -1) {
		c.broker.Shell(command, brokerPassword+"\n")
	}
	c.startClub(t)
	c.db, err = store.Open(c.data)
	must(t, err)
	t.Cleanup(func() { must(t, c.db.Close()) })
	return c
}

// writeConfig writes the settings of a process that has a user at the broker, and returns the file's path.
func (c *brokerClub) writeConfig(t *testing.T, user string) string {
	path := filepath.Join(t.TempDir(), user+".toml")
	writeFile(t, path, "broker = 'amqp://"+user+":"+brokerPassword+"@"+c.broker.Address+"/spellcast'")
	return path
}

func (c *brokerClub) startClub(t *testing.T) {
	c.url, c.club = process.ServeClub(t, c.data, "--config", c.writeConfig(t, "club"))
	awaitLog(t, c.club, "connected to the broker", 1)
}

func (c *brokerClub) startWorker(t *testing.T) *exec.Cmd {
	worker := process.ClubCommand(t, "worker", "--config", c.writeConfig(t, "worker"), "--workers", "3")
	process.Start(t, worker)
	return worker
}

func awaitLog(t *testing.T, cmd *exec.Cmd, text string, count int) {
	t.Helper()
	process.Eventually(t, text, func() bool { return strings.Count(logOf(cmd), text) >= count })
}

// An author is a member who is signed in on the club's pages.
type author struct {
	id      store.MemberID
	session string
	browser *http.Client
	// brokerURL and names are set if his bot has been admitted to the broker.
	brokerURL string
	names     fight.RemoteNames
}

func (c *brokerClub) signUp(t *testing.T, name string) author {
	session := clubtest.SignUp(t, c.url, name).Session()
	member, err := c.db.MemberNamed(name)
	must(t, err)
	jar, err := cookiejar.New(nil)
	must(t, err)
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	a := author{id: member.ID, session: session, browser: &http.Client{Jar: jar, CheckRedirect: stay}}
	form := url.Values{"name": {name}, "password": {clubtest.Password}}
	checkAccepted(t)(a.browser.PostForm(c.url+"ladder/sign-in", form))
	return a
}

func checkAccepted(t *testing.T) func(*http.Response, error) {
	return func(response *http.Response, err error) {
		t.Helper()
		must(t, err)
		defer func() { _ = response.Body.Close() }()
		if body, _ := io.ReadAll(response.Body); response.StatusCode >= http.StatusBadRequest {
			t.Fatalf("%s: %s", response.Status, body)
		}
	}
}

// admit signs a member up, and runs the commands that broker-user prints, which must be those in the manual.
func (c *brokerClub) admit(t *testing.T, name string) author {
	a := c.signUp(t, name)
	a.names = fight.RemoteNamesOf(int64(a.id))
	script := succeed(t, "broker-user", name, "--data", c.data, "--config", c.writeConfig(t, "club"))
	c.broker.Shell(script, "")

	a.brokerURL = script[strings.LastIndex(script, " ")+1:]
	uri, err := amqp.ParseURI(a.brokerURL)
	must(t, err)
	commands, _, _ := strings.Cut(script, "#")
	commands = strings.NewReplacer(uri.Password, "PASSWORD", a.names.User, "bot-7").Replace(commands)
	for command := range strings.Lines(commands) {
		if !strings.Contains(c.manual, command) {
			t.Errorf("the manual does not have the command %s", command)
		}
	}
	return a
}

// enter presses the button that enters an author's bot behind the broker, and returns the number of its trial.
func (c *brokerClub) enter(t *testing.T, a author) int {
	t.Helper()
	checkAccepted(t)(a.browser.PostForm(c.url+"ladder/mine/remote", nil))
	fights := c.fightsOf(t, a)
	return fights[len(fights)-1].ID
}

// fightsOf returns the fights of an author's latest bot, the latest first.
func (c *brokerClub) fightsOf(t *testing.T, a author) []store.Fight {
	t.Helper()
	bots, err := c.db.BotsOf(a.id, 1)
	must(t, err)
	fights, err := c.db.FightsOf(bots[0].ID, 0, 1000)
	must(t, err)
	return fights
}

func (c *brokerClub) withdraw(t *testing.T, a author) {
	must(t, c.db.Write(func(q store.Queries) error { return q.RetireBotsOf(a.id) }))
}

func (c *brokerClub) awaitEnd(t *testing.T, id int) (f store.Fight) {
	t.Helper()
	process.Eventually(t, "the end of a fight", func() bool {
		var err error
		f, err = c.db.Fight(id)
		return err == nil && f.State != store.Waiting
	})
	return f
}

func (c *brokerClub) awaitAllFights(t *testing.T) {
	t.Helper()
	process.Eventually(t, "the end of every fight", func() bool {
		waiting, err := c.db.WaitingFights()
		return err == nil && len(waiting) == 0
	})
}

func (a author) connect(t *testing.T) *amqp.Connection {
	t.Helper()
	conn, err := amqp.Dial(a.brokerURL)
	must(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// holdQuestions connects as a bot that never answers, which keeps a worker in its duel for over ten seconds.
// The function that it returns waits for the first question of another duel, and returns that duel's id.
func (a author) holdQuestions(t *testing.T) (awaitDuel func() string) {
	channel, err := a.connect(t).Channel()
	must(t, err)
	_, err = channel.QueuePurge(a.names.Queue, false)
	must(t, err)
	messages, err := channel.Consume(a.names.Queue, "", true, false, false, false, nil)
	must(t, err)
	isKnown := map[string]bool{}
	return func() string {
		t.Helper()
		for {
			select {
			case message := <-messages:
				if message.Type == "" && !isKnown[message.ReplyTo] {
					isKnown[message.ReplyTo] = true
					return message.ReplyTo
				}
			case <-time.After(process.Timeout):
				t.Fatal("no question has come")
			}
		}
	}
}

func (c *brokerClub) testPermissions(t *testing.T, ann, bob author) {
	awaitDuel := ann.holdQuestions(t)
	worker := c.startWorker(t)
	c.enter(t, ann)
	duel := awaitDuel()
	must(t, worker.Process.Signal(syscall.SIGSTOP)) // This keeps Ann's duel open.
	annsReplies := "reply." + duel

	conn := bob.connect(t)
	refuse := func(what string, act func(*amqp.Channel) error) {
		channel, err := conn.Channel()
		must(t, err)
		closed := channel.NotifyClose(make(chan *amqp.Error, 1))
		_ = act(channel)
		_ = channel.Qos(0, 0, false) // The broker's refusal of a message comes before its answer to this.
		_ = channel.Close()
		if refusal := <-closed; refusal == nil || refusal.Code != amqp.AccessRefused {
			t.Errorf("Bob's attempt to %s ended with %v", what, refusal)
		}
	}
	publish := func(exchange, key string) {
		refuse("publish to "+exchange+" for "+key, func(channel *amqp.Channel) error {
			return channel.Publish(exchange, key, false, false, amqp.Publishing{})
		})
	}
	for _, queue := range []string{ann.names.Queue, annsReplies, "jobs", "results", "modules"} {
		publish("", queue)
		refuse("consume "+queue, func(channel *amqp.Channel) error {
			return errorOf(channel.Consume(queue, "", true, false, false, false, nil))
		})
		refuse("purge "+queue, func(channel *amqp.Channel) error { return errorOf(channel.QueuePurge(queue, false)) })
		refuse("delete "+queue, func(channel *amqp.Channel) error {
			return errorOf(channel.QueueDelete(queue, false, false, false))
		})
		refuse("bind "+queue, func(channel *amqp.Channel) error {
			return channel.QueueBind(queue, duel, bob.names.Exchange, false, nil)
		})
	}
	publish(ann.names.Exchange, duel)
	publish("amq.direct", duel)
	refuse("copy Ann's answers", func(channel *amqp.Channel) error {
		return channel.QueueBind(bob.names.Queue, duel, ann.names.Exchange, false, nil)
	})
	refuse("lead his exchange to Ann's", func(channel *amqp.Channel) error {
		return channel.ExchangeBind(ann.names.Exchange, duel, bob.names.Exchange, false, nil)
	})
	for _, queue := range []string{"", "reply.bob", bob.names.Queue} {
		refuse("declare the queue "+queue, func(channel *amqp.Channel) error {
			return errorOf(channel.QueueDeclare(queue, true, false, false, false, nil))
		})
	}

	channel, err := conn.Channel()
	must(t, err)
	returned := channel.NotifyReturn(make(chan amqp.Return, 1))
	must(t, channel.Confirm(false))
	answer := amqp.Publishing{Headers: amqp.Table{"CC": []any{annsReplies, "results"}}}
	sent, err := channel.PublishWithDeferredConfirm(bob.names.Exchange, duel, true, false, answer)
	must(t, err)
	if !sent.Wait() || len(returned) == 0 {
		t.Error("Bob's own exchange has delivered an answer for Ann's duel")
	}
}

func errorOf[T any](_ T, err error) error { return err }

func (c *brokerClub) testSettingAside(t *testing.T, bob author) {
	// The previous test has left a trial, which Ann forfeits now that her bot has gone.
	worker := c.startWorker(t)
	c.awaitAllFights(t)

	awaitDuel := bob.holdQuestions(t)
	trial := c.enter(t, bob)
	for range fight.MaxAttempts {
		awaitDuel()
		process.Kill(worker)
		worker = c.startWorker(t)
	}
	if f := c.awaitEnd(t, trial); f.State != store.SetAside {
		t.Errorf("the fight is %s", f.State)
	}
	awaitLog(t, c.club, `reason="its worker died`, 1)
}

func (a author) startExample(t *testing.T) *exec.Cmd {
	cmd := exec.Command("/usr/bin/python3", "../../examples/brokerbot.py") // Debian's pika is only for Debian's Python.
	cmd.Env = append(os.Environ(), "SPELLCAST_BROKER="+a.brokerURL)
	if line := process.FirstLine(t, cmd); line != "Waiting for questions" {
		t.Fatalf("the example printed %q", line)
	}
	return cmd
}

func (c *brokerClub) testExample(t *testing.T, ann author) {
	example := ann.startExample(t)
	worker := c.startWorker(t)
	trial := c.awaitEnd(t, c.enter(t, ann))
	c.withdraw(t, ann)
	moves, err := c.db.FightMoves(trial.ID)
	must(t, err)
	if !strings.Contains(moves, `"w1","question":1,"answer":{"gestures":{"left":"W","right":"S"}}`) {
		t.Errorf("the moves are %s", moves)
	}
	log, err := c.db.FightLog(trial.ID, trial.Bots[0].ID)
	if hasNoLog := errors.Is(err, store.ErrNotFound); !hasNoLog && log.Late == 0 { // A busy machine can make it late.
		t.Errorf("the example's log is %+v: %v\n%s", log, err, logOf(example))
	}
	c.awaitAllFights(t)

	must(t, worker.Process.Signal(syscall.SIGTERM))
	must(t, worker.Wait())
}

func (c *brokerClub) testFailures(t *testing.T, bob author) {
	worker := c.startWorker(t)
	cy := c.signUp(t, "Cy")
	upload, err := http.NewRequest(http.MethodPost, c.url+"ladder/api/bots", bytes.NewReader(wasmtest.Player()))
	must(t, err)
	upload.Header.Set("Authorization", "Bearer "+cy.session)
	checkAccepted(t)(http.DefaultClient.Do(upload))
	awaitProgress := func() {
		t.Helper()
		want := min(len(c.fightsOf(t, cy))+3, ladder.RatedFights)
		process.Eventually(t, "more rated fights", func() bool { return len(c.fightsOf(t, cy)) >= want })
	}
	awaitProgress()

	// Cy's rated fights go on meanwhile. Bob's trial is sure to be in a worker's hands at each failure.
	awaitDuel := bob.holdQuestions(t)
	trial := c.enter(t, bob)
	awaitDuel()
	process.Kill(worker)
	worker = c.startWorker(t)
	awaitDuel()
	c.broker.Kill()
	awaitLog(t, c.club, "lost the broker", 1)
	signIn(t, c.url, "Cy", clubtest.Password)
	c.broker.Resume()
	bob.startExample(t)
	awaitLog(t, worker, "connected to the broker", 2)
	c.awaitEnd(t, trial)
	c.withdraw(t, bob)
	for _, f := range c.fightsOf(t, cy) {
		c.awaitEnd(t, f.ID)
	}
	awaitProgress()

	// A club that starts again submits its waiting fights again, though their first jobs are still out.
	must(t, worker.Process.Signal(syscall.SIGSTOP))
	logs := logOf(c.club)
	process.Kill(c.club)
	c.startClub(t)
	must(t, worker.Process.Signal(syscall.SIGCONT))
	awaitProgress()

	c.withdraw(t, cy)
	c.awaitAllFights(t)
	c.checkEachFightCountsOnce(t, append(c.fightsOf(t, cy), c.fightsOf(t, bob)...))
	if logs += logOf(c.club) + logOf(worker); strings.Contains(logs, brokerPassword) {
		t.Errorf("the password is in a log:\n%s", logs)
	}
}

// checkEachFightCountsOnce checks that the fights were played, and that their bots' scores have each rated fight once.
func (c *brokerClub) checkEachFightCountsOnce(t *testing.T, fights []store.Fight) {
	bots := map[store.BotID]store.Bot{}
	for _, f := range fights {
		if f.State != store.Played {
			t.Errorf("fight %d is %s", f.ID, f.State)
		}
		bots[f.Bots[0].ID], bots[f.Bots[1].ID] = f.Bots[0], f.Bots[1]
	}
	for id, b := range bots {
		all, err := c.db.FightsOf(id, 0, 1000)
		must(t, err)
		rated := slices.DeleteFunc(all, func(f store.Fight) bool { return !f.IsRated })
		if b.RatedFights() != len(rated) {
			t.Errorf("%s has played %d rated fights, and %d are counted", b.Name, len(rated), b.RatedFights())
		}
	}
}
