package broker

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"

	"spellcast/internal/bot"
	"spellcast/internal/bot/external"
	"spellcast/internal/club/fight"
	"spellcast/internal/sys/timing"
)

const (
	// consumerWait is how long a bot has to start consuming its queue. It lets a bot come back after the broker has.
	consumerWait = 3 * time.Second
	// consumerPollInterval is how often the bot's queue is looked at meanwhile.
	consumerPollInterval = 100 * time.Millisecond

	// lineLife is how long a line waits in a bot's queue. The first and the last message of a duel have longLineLife,
	// which outlasts the extra time for a first answer.
	lineLife, longLineLife = 2 * time.Second, 15 * time.Second
	// duelEndType is the type of the message which tells a bot that a duel is over.
	duelEndType = "end"

	// A duel's reply queue drops its oldest messages beyond these limits, which have room for a question's simulations.
	maxWaitingAnswers, maxWaitingAnswerBytes = 1024, 1 << 20
	// answersPrefetch is how many of a bot's messages the broker sends to a worker ahead of their use.
	answersPrefetch = 4
)

var (
	errUnreadableMessage = errors.New("the bot sent a message whose headers cannot be read")
	errSlowBroker        = errors.New("the broker was too slow to take a bot's questions")
)

// A remoteBot is a member's bot behind the broker, in one fight.
type remoteBot struct {
	url   URL
	names fight.RemoteNames
	// abandonFight ends the fight with no result. It is for failures that are not the bot's fault.
	abandonFight context.CancelCauseFunc
}

func (b remoteBot) spec(name string) bot.Spec {
	return bot.Spec{Name: name, Level: bot.ProgramLevel, New: func(options bot.Options) bot.Bot {
		return &external.Program{
			Start:         b.start,
			MoveTime:      options.MoveTime,
			MaxLateInARow: external.UntrustedLateLimit,
			Stderr:        options.Stderr,
		}
	}}
}

// start connects to the bot for one duel. The duel has a connection of its own, so that nothing which the bot sends
// can delay or break another duel, or its opponent's answers.
func (b remoteBot) start(ctx context.Context, _ io.Writer) (external.Conn, error) {
	conn, err := b.url.dial(ctx)
	if err != nil {
		return nil, b.failAttempt(err)
	}
	c := &remoteConn{
		bot:    b,
		duel:   rand.Text(),
		conn:   conn,
		closed: conn.NotifyClose(make(chan *amqp.Error, 1)),
		input:  make(chan []byte),
		output: make(chan []byte),
	}
	stopWatching := context.AfterFunc(ctx, func() { hangUp(conn) })
	defer stopWatching()
	if err := c.open(ctx); err != nil {
		hangUp(conn)
		return nil, err
	}
	return c, nil
}

// failAttempt abandons the fight because the worker cannot use the broker, and returns the reason.
func (b remoteBot) failAttempt(cause error) error {
	err := fmt.Errorf("the worker cannot reach %s through the broker: %w", b.names.User, cause)
	b.abandonFight(err)
	return err
}

// A remoteConn is an [external.Conn] through the broker. Each line is one message.
type remoteConn struct {
	bot remoteBot
	// duel is the reply-to property of every line for the bot, and the routing key of its answers.
	duel      string
	conn      *amqp.Connection
	closed    chan *amqp.Error
	questions *publisher

	input, output chan []byte
	// err is set before output is closed.
	err error
	// isBrokerSlow is true if the broker has taken longer than a move over a line, since the bot was last heard from.
	isBrokerSlow atomic.Bool

	stop      context.CancelFunc
	running   sync.WaitGroup
	closeOnce sync.Once
}

// open waits for the bot to be at its queue, and starts carrying lines.
func (c *remoteConn) open(ctx context.Context) (err error) {
	if c.questions, err = openPublisher(c.conn); err != nil {
		return c.bot.failAttempt(err)
	}
	isConsumed, err := c.awaitConsumer(ctx)
	if err != nil {
		return c.bot.failAttempt(err)
	}
	if !isConsumed {
		return fmt.Errorf("%w: nobody is consuming its queue, %s", fight.ErrAbsent, c.bot.names.Queue)
	}
	answers, err := c.consumeAnswers()
	if err != nil {
		return c.bot.failAttempt(err)
	}
	ctx, c.stop = context.WithCancel(context.WithoutCancel(ctx))
	c.running.Go(func() { c.sendLines(ctx) })
	c.running.Go(func() { c.receiveLines(ctx, answers) })
	return nil
}

// awaitConsumer reports whether the bot's queue has a consumer within consumerWait.
func (c *remoteConn) awaitConsumer(ctx context.Context) (bool, error) {
	deadline := time.Now().Add(consumerWait)
	for ctx.Err() == nil {
		isLastLook := time.Now().After(deadline)
		queue, err := declareBot(c.questions.channel, c.bot.names)
		if err != nil || queue.Consumers > 0 || isLastLook {
			return queue.Consumers > 0, err
		}
		timing.Sleep(ctx, consumerPollInterval)
	}
	return false, ctx.Err()
}

// consumeAnswers makes the duel's reply queue, which only the bot's own exchange leads to.
func (c *remoteConn) consumeAnswers() (<-chan amqp.Delivery, error) {
	channel := c.questions.channel
	limits := amqp.Table{amqp.QueueMaxLenArg: maxWaitingAnswers, amqp.QueueMaxLenBytesArg: maxWaitingAnswerBytes}
	queue, err := declareReplyQueue(channel, c.duel, limits)
	if err != nil {
		return nil, err
	}
	if err := channel.QueueBind(queue, c.duel, c.bot.names.Exchange, false, nil); err != nil {
		return nil, err
	}
	return consume(context.Background(), channel, queue, answersPrefetch)
}

// sendLines publishes each line from input, until the context ends.
func (c *remoteConn) sendLines(ctx context.Context) {
	for life := longLineLife; ; life = lineLife {
		select {
		case line := <-c.input:
			message := amqp.Publishing{ContentType: jsonType, ReplyTo: c.duel, Expiration: expiration(life)}
			message.Body = bytes.TrimSpace(line)
			slowness := time.AfterFunc(fight.MoveTime, func() { c.isBrokerSlow.Store(true) })
			err := c.questions.publish(ctx, c.bot.names.Queue, message)
			slowness.Stop()
			if err != nil && ctx.Err() == nil {
				hangUp(c.conn) // This ends receiveLines, which finds whose fault it is.
				return
			}
		case <-ctx.Done():
			return
		}
	}
}

// receiveLines sends the body of each answer to output, until the context or the connection ends.
func (c *remoteConn) receiveLines(ctx context.Context, answers <-chan amqp.Delivery) {
	for {
		select {
		case answer, open := <-answers:
			if !open {
				c.err = c.explainLoss()
				close(c.output)
				return
			}
			c.isBrokerSlow.Store(false)
			select {
			case c.output <- answer.Body:
				_ = answer.Ack(false) // If the connection is lost, answers is closed.
			case <-ctx.Done():
				return
			}
		case <-ctx.Done():
			return
		}
	}
}

// explainLoss returns why the bot's answers have ended. It abandons the fight, unless the bot has broken the connection
// with a message that the broker accepts and the AMQP library does not.
func (c *remoteConn) explainLoss() error {
	hangUp(c.conn)
	cause, isFailure := <-c.closed
	switch {
	case !isFailure:
		return c.bot.failAttempt(errDeliveriesEnded)
	case cause.Reason == amqp.ErrSyntax.Error(), cause.Reason == amqp.ErrFrameTooLarge.Error():
		return errUnreadableMessage
	default:
		return c.bot.failAttempt(cause)
	}
}

func (c *remoteConn) Input() chan<- []byte  { return c.input }
func (c *remoteConn) Output() <-chan []byte { return c.output }
func (c *remoteConn) Err() error            { return c.err }

// Close tells the bot that the duel is over. If that is because the bot is forfeiting for the broker's slowness, Close
// abandons the fight. After a fight's last move, abandoning it has no effect.
func (c *remoteConn) Close() {
	c.closeOnce.Do(func() {
		if c.isBrokerSlow.Load() {
			c.bot.abandonFight(errSlowBroker)
		}
		c.stop()
		giveUp := time.AfterFunc(closeTimeout, func() { hangUp(c.conn) })
		defer giveUp.Stop()
		c.running.Wait()
		end := amqp.Publishing{Type: duelEndType, ReplyTo: c.duel, Expiration: expiration(longLineLife)}
		_ = c.questions.publish(context.Background(), c.bot.names.Queue, end) // A bot must allow for its loss.
		hangUp(c.conn)
	})
}
