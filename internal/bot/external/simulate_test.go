package external

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"spellcast/botkit"
	"spellcast/duel"
	"spellcast/internal/bot"
)

// A channelConn is a Conn whose program is the test itself.
type channelConn struct{ input, output chan []byte }

func (c channelConn) Input() chan<- []byte  { return c.input }
func (c channelConn) Output() <-chan []byte { return c.output }
func (channelConn) Err() error              { return io.EOF }
func (channelConn) Close()                  {}

// A receivedLine holds the fields of any line that a program is sent.
type receivedLine struct {
	Question  *struct{ ID int }
	Spells    []botkit.Spell
	Prospects prospectsByWizard
	ID        int
	Tag       *int
	Outcome   *simulationOutcome
	Error     string
}

// A conversation lets a test play the program's part. It must be used in a synctest bubble, where time is simulated.
type conversation struct {
	t       *testing.T
	conn    channelConn
	program *Program
	view    *duel.View
	asked   int
	// answered receives the Program's answer to each question.
	answered chan duel.Answer
}

// newConversation returns a conversation in the second turn of a duel, in which the program's left hand has snapped.
func newConversation(t *testing.T, rules duel.Rules) *conversation {
	c := &conversation{t: t, conn: channelConn{make(chan []byte), make(chan []byte)}, answered: make(chan duel.Answer)}
	start := func(context.Context, io.Writer) (Conn, error) { return c.conn, nil }
	c.program = &Program{Start: start, MoveTime: time.Second}
	c.view = &duel.View{
		You:   1,
		Rules: rules,
		Turns: []duel.TurnBegan{{Turn: 1}, {Turn: 2}},
		Beings: []duel.Being{
			{ID: 1, HP: 15, Moves: []duel.Move{{Gestures: duel.Gestures{Left: duel.Snap}}}},
			{ID: 2, HP: 15, Moves: []duel.Move{{}}},
		},
	}
	return c
}

// ask has the next question put to the program, which has yet to read it.
func (c *conversation) ask() {
	c.asked++
	question := duel.Question{ID: c.asked, Ask: duel.AskGestures{}}
	go func() {
		answer, err := c.program.Answer(c.t.Context(), c.view, question)
		if err != nil {
			c.t.Error(err)
		}
		c.answered <- answer
	}()
}

func (c *conversation) read() receivedLine {
	c.t.Helper()
	var line receivedLine
	if err := json.Unmarshal(<-c.conn.input, &line); err != nil {
		c.t.Fatal(err)
	}
	return line
}

func (c *conversation) write(line string) { c.conn.output <- []byte(line + "\n") }

// answer answers the open question with a stab, and checks that the stab is taken.
func (c *conversation) answer() {
	c.t.Helper()
	c.write(fmt.Sprintf(`{"id": %d, "simulate": 1, "answer": {"gestures": {"left": "K"}}}`, c.asked))
	if got := <-c.answered; got.Gestures.Left != duel.Knife {
		c.t.Errorf("the answer to question %d is %+v", c.asked, got)
	}
}

const missileRequest = `{"id": 1, "tag": 0, "simulate": {"sets": [{"w1": {"gestures": {"left": "D"}}}]}}`

func TestTheSpellTableIsSentUntilAQuestionIsAnsweredAndProspectsAlways(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, "classic,only=missile+stab")
		for i, wantSpells := range []int{2, 2, 0, 0, 2} {
			c.ask()
			line := c.read()
			want := "map[w1:[{left missile 1 D D false}] w2:[]]"
			if len(line.Spells) != wantSpells || fmt.Sprint(line.Prospects) != want {
				t.Errorf("question %d has the spells %v and the prospects %v", c.asked, line.Spells, line.Prospects)
			}
			if isLost := i == 0 || i == 3; isLost {
				<-c.answered
			} else {
				c.answer()
			}
		}
	})
}

func TestAProgramIsToldTheOutcomeOfASimulation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, "")
		c.ask()
		c.read()
		c.write(missileRequest)
		reply := c.read()
		if reply.ID != 1 || reply.Tag == nil || reply.Outcome == nil {
			t.Fatalf("the reply is %+v", reply)
		}
		outcome := reply.Outcome
		if outcome.View.Being(2).HP != 14 || outcome.Casts[0].Spell != duel.Missile || len(outcome.Prospects[1]) == 0 {
			t.Errorf("the outcome is %+v", outcome)
		}
		c.answer()
		if bad := c.program.Close(); bad != (bot.BadAnswers{}) || c.view.Being(2).HP != 15 {
			t.Errorf("the bad answers are %v, and the real view is %+v", bad, c.view)
		}
	})
}

func TestABadRequestGetsAnErrorAndTheQuestionStaysOpen(t *testing.T) {
	tooMany := "[" + strings.Repeat("{},", maxSimulatedSets) + "{}]"
	withMove := func(move string) string { return `"id": 1, "simulate": {"sets": [{"w1": ` + move + `}]}` }
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, "")
		c.ask()
		c.read()
		for fields, want := range map[string]string{
			`"simulate": {"sets": [{}]}`:                        `"id" must be 1`,
			`"id": "1", "simulate": {"sets": [{}]}`:             `"id" must be 1`,
			`"id": 2, "simulate": {"sets": [{}]}`:               `"id" must be 1`,
			`"id": 1, "tag": "a", "simulate": {"sets": [{}]}`:   `"tag" must be a whole number`,
			`"id": 1, "simulate": true`:                         `"simulate" cannot hold this bool`,
			`"id": 1, "simulate": null`:                         `"sets" must list 1 to 16 sets of gestures, not 0`,
			`"id": 1, "simulate": {"sets": ` + tooMany + `}`:    "not 17",
			`"id": 1, "simulate": {"sets": [{}], "seed": -1}`:   `"seed" cannot hold this number`,
			`"id": 1, "simulate": {"set": [{}]}`:                `unknown field "set"`,
			`"id": 1, "simulate": {"sets": [{"me": {}}]}`:       `"me" is not a being`,
			`"id": 1, "simulate": {"sets": [{}, {"w3": {}}]}`:   "in simulated set 2, the move of w3 is illegal",
			withMove(`{"gestures": {"left": "X"}}`):             `"X" is not a gesture`,
			withMove(`{"gestures": "SW"}`):                      `gestures" cannot hold this string`,
			withMove(`{"orders": {"subjects": {"left":"w5"}}}`): "cannot be aimed at w5",
		} {
			c.write("{" + fields + "}")
			if reply := c.read(); reply.ID != 1 || reply.Outcome != nil || !strings.Contains(reply.Error, want) {
				t.Errorf("%s gets %+v", fields, reply)
			}
		}
		c.answer()
	})
}

func TestNoReplyFollowsALaterQuestion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, "")
		c.ask()
		c.read()
		c.write(missileRequest)
		<-c.answered // The program has not read the reply in time.

		c.ask()
		c.write(missileRequest)
		if line := c.read(); line.Question == nil || line.Question.ID != 2 {
			t.Fatalf("the next line is %+v", line)
		}
		c.write(missileRequest)
		c.answer() // That would block if a reply were waiting.
		if bad := c.program.Close(); bad != (bot.BadAnswers{Late: 1}) {
			t.Errorf("the bad answers are %v", bad)
		}
	})
}

func TestSimulationsDoNotStopTheClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, "")
		c.ask()
		c.read()
		for range 10 {
			time.Sleep((startupTime + time.Second/2) / 10)
			c.write(missileRequest)
			c.read()
		}
		start := time.Now()
		<-c.answered
		if left := time.Since(start); left != time.Second/2 {
			t.Errorf("%v was left", left)
		}
	})
}

func TestAFloodOfRequestsCostsTheAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newConversation(t, "")
		c.ask()
		c.read()
		for range maxSimulations {
			c.write(`{"id": 1, "simulate": {}}`)
			<-c.conn.input
		}
		c.write(missileRequest)
		<-c.answered
		c.ask()
		c.read()
		c.answer()
		if bad := c.program.Close(); bad != (bot.BadAnswers{Garbled: 1}) {
			t.Errorf("the bad answers are %v", bad)
		}
	})
}
