//go:build rabbitmq

package broker

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	amqp "github.com/rabbitmq/amqp091-go"

	"spellcast/internal/bot/external"
	"spellcast/internal/club/fight"
	"spellcast/internal/testutil/proxy"
)

func testABotPlaysSeveralDuelsAtOnce(t *testing.T, s *fixture) {
	b := s.connectBot(1)
	s.startWorker(1)
	s.startWorker(1)
	s.submit(1, b.entrant)
	s.submit(2, b.entrant)
	first, second := b.next(), b.next()
	if first.ReplyTo == second.ReplyTo || first.Expiration == "" {
		t.Fatalf("the duels are %q and %q, and expire in %q", first.ReplyTo, second.ReplyTo, first.Expiration)
	}
	b.answer(second)
	b.answer(first)
	for hasEnded := map[string]bool{}; !hasEnded[first.ReplyTo] || !hasEnded[second.ReplyTo]; {
		message := b.next()
		hasEnded[message.ReplyTo] = message.Type == duelEndType
		b.answer(message)
	}
	b.answerAll()
	checkWaved(t, s.awaitResult(1))
	checkWaved(t, s.awaitResult(2))
}

func testABotSimulates(t *testing.T, s *fixture) {
	b := s.connectBot(1)
	s.startWorker(1)
	s.submit(1, b.entrant)
	question := b.next()
	const requests = 20
	for tag := range requests {
		request := fmt.Appendf(nil, `{"id": 1, "tag": %d, "simulate": {"sets": [{}]}}`, tag)
		b.send(question, amqp.Publishing{Body: request})
	}
	for tag := range requests {
		reply := b.next()
		want := fmt.Sprintf(`{"id":1,"tag":%d,"outcome":`, tag)
		if reply.ReplyTo != question.ReplyTo || !strings.HasPrefix(string(reply.Body), want) {
			t.Fatalf("the reply in the duel %s is %s", reply.ReplyTo, reply.Body)
		}
	}
	b.answer(question)
	b.answerAll()
	checkWaved(t, s.awaitResult(1))
}

// answerFirstQuestions answers the first question of each duel from now on with a function, and no other question.
func (b *testBot) answerFirstQuestions(answer func(question amqp.Delivery)) {
	go func() {
		isKnown := map[string]bool{}
		for message := range b.messages {
			if !isKnown[message.ReplyTo] {
				isKnown[message.ReplyTo] = true
				answer(message)
			}
		}
	}()
}

func testABotThatIsAbsentOrSilentForfeits(t *testing.T, s *fixture) {
	b := s.connectBot(1)
	b.answerFirstQuestions(b.answer)
	s.startWorker(2)
	s.submit(1, b.entrant)
	s.submit(2, fight.Entrant{Remote: 2})
	if silent := s.awaitResult(1).Bots[0]; silent.Late != 3 || !strings.Contains(silent.Crash, "late with 3 answers") {
		t.Errorf("the silent bot's conduct is %+v", silent)
	}
	absent := s.awaitResult(2).Bots[0]
	if !absent.IsAbsent || !strings.Contains(absent.Crash, "nobody is consuming its queue, bot-2.") {
		t.Errorf("the absent bot's conduct is %+v", absent)
	}
}

func testBadMessagesCostOnlyTheBot(t *testing.T, s *fixture) {
	flooder, nester := s.connectBot(1), s.connectBot(2)
	flooder.answerFirstQuestions(func(question amqp.Delivery) {
		for range 100 {
			flooder.send(question, amqp.Publishing{Body: bytes.Repeat([]byte("x"), external.MaxLine+1)})
		}
	})
	nester.answerFirstQuestions(func(question amqp.Delivery) {
		headers := amqp.Table{}
		for range 40 {
			headers = amqp.Table{"a": headers}
		}
		nester.send(question, amqp.Publishing{Headers: headers})
	})
	s.startWorker(2)
	s.submit(1, flooder.entrant)
	s.submit(2, nester.entrant)
	if conduct := s.awaitResult(1).Bots[0]; conduct.Garbled == 0 {
		t.Errorf("the flooder's conduct is %+v", conduct)
	}
	if conduct := s.awaitResult(2).Bots[0]; conduct.Crash != errUnreadableMessage.Error() {
		t.Errorf("the conduct of the bot with deep headers is %+v", conduct)
	}
	if strings.Contains(s.log.String(), "lost the broker") {
		t.Error("a bot has broken its worker's connection")
	}
}

func testAWorkersBadLinkIsNotAForfeit(t *testing.T, s *fixture) {
	b := s.connectBot(1)
	link := proxy.New(t, s.broker.Address)
	s.startWorkerAt(parseURL(t, strings.Replace(s.broker.URL, s.broker.Address, link.Addr, 1)), 1, t.TempDir())
	s.submit(1, b.entrant)

	// The answer to the first question cuts the connection that carries it.
	question := b.nextQuestion()
	link.CutAfter(1000, func() int { return 1 << 30 })
	b.send(question, amqp.Publishing{Body: bytes.Repeat([]byte(" "), 2000)})
	s.awaitLog("an attempt at a fight has failed", 1)

	// In the next attempt, the worker's link goes dead without being closed.
	b.answer(b.nextQuestion())
	b.nextQuestion()
	link.Freeze(true)
	s.awaitLog(errSlowBroker.Error(), 1)
}
