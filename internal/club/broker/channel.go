package broker

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"
)

// confirmTimeout is how long the broker has to confirm a message.
const confirmTimeout = 30 * time.Second

// A publisher is a channel on which the broker confirms every message. While it publishes, its channel may be used
// only for acknowledgements: the library would send any other request between the frames of a message.
type publisher struct {
	channel *amqp.Channel
	// mu allows one unconfirmed message at a time, so that a returned message is known to be that one.
	mu       sync.Mutex
	returned chan amqp.Return
}

func openPublisher(conn *amqp.Connection) (*publisher, error) {
	channel, err := conn.Channel()
	if err != nil {
		return nil, err
	}
	if err := channel.Confirm(false); err != nil {
		return nil, err
	}
	return &publisher{channel: channel, returned: channel.NotifyReturn(make(chan amqp.Return, 1))}, nil
}

// publish returns nil only if the broker has put a message in a queue, and has taken responsibility for it.
func (p *publisher) publish(ctx context.Context, queue string, message amqp.Publishing) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, confirmTimeout)
	defer cancel()
	confirmation, err := p.channel.PublishWithDeferredConfirmWithContext(ctx, "", queue, true, false, message)
	if err != nil {
		return err
	}
	isConfirmed, err := confirmation.WaitContext(ctx)
	if err != nil {
		return fmt.Errorf("the broker has not confirmed a message, and may be short of disk or memory: %w", err)
	}
	if !isConfirmed {
		return errors.New("the broker has not taken a message")
	}
	select { // The broker returns a message before it confirms it.
	case _, isReturned := <-p.returned:
		if isReturned {
			return fmt.Errorf("the broker has no queue %q", queue)
		}
	default:
	}
	return nil
}

// countConsumers returns how many consumers a queue has.
func (p *publisher) countConsumers(name string) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	queue, err := p.channel.QueueDeclarePassive(name, true, false, false, false, nil)
	return queue.Consumers, err
}

// publishPersistent publishes a message that outlasts a restart of the broker.
func publishPersistent[T jobMessage | report](ctx context.Context, p *publisher, queue string, message T) error {
	body, err := json.Marshal(message)
	if err != nil {
		return err
	}
	return p.publish(ctx, queue, amqp.Publishing{ContentType: jsonType, DeliveryMode: amqp.Persistent, Body: body})
}

// expiration returns the property that makes the broker drop a message which has waited for so long.
func expiration(d time.Duration) string { return strconv.FormatInt(d.Milliseconds(), 10) }

// consume returns a queue's messages, which must be acknowledged. The broker sends at most prefetch of them ahead.
// When the context ends, the Go channel is closed after the messages that are already on their way.
func consume(ctx context.Context, channel *amqp.Channel, queue string, prefetch int) (<-chan amqp.Delivery, error) {
	if err := channel.Qos(prefetch, 0, false); err != nil {
		return nil, err
	}
	return channel.ConsumeWithContext(ctx, queue, "", false, false, false, false, nil)
}

// consumeOnNewChannel is like consume, with a channel for that alone.
func consumeOnNewChannel(
	ctx context.Context, conn *amqp.Connection, queue string, prefetch int,
) (<-chan amqp.Delivery, error) {
	channel, err := conn.Channel()
	if err != nil {
		return nil, err
	}
	return consume(ctx, channel, queue, prefetch)
}
