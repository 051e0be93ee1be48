package broker

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"

	"spellcast/internal/bot"
	"spellcast/internal/club/fight"
	"spellcast/internal/sys/timing"
)

// lostWorkerFailure is the failure of a job that the broker has delivered before.
const lostWorkerFailure = "its worker died, or lost its connection to the broker"

// A Worker plays the jobs that it takes from a broker.
type Worker struct {
	URL URL
	// Fights is how many fights the worker plays at once.
	Fights int
	// CacheDir is the folder in which the worker keeps modules. Several workers may share it.
	CacheDir string
	Log      *slog.Logger
}

// Run plays jobs until the context ends, and then hands back those that it has not finished.
// The only error is that the folder for modules cannot be made.
func (w Worker) Run(ctx context.Context) error {
	if err := os.MkdirAll(w.CacheDir, 0o700); err != nil {
		return fmt.Errorf("cannot make a folder for modules: %w", err)
	}
	cache := &moduleCache{dir: w.CacheDir, maxSize: maxCacheSize}
	stayConnected(ctx, w.URL, w.Log, func(ctx context.Context, conn *amqp.Connection) ([]task, error) {
		return connectedWorker{Worker: w, conn: conn, cache: cache}.makeTasks(ctx)
	})
	return nil
}

// A connectedWorker is a worker with one of its connections.
type connectedWorker struct {
	Worker
	conn  *amqp.Connection
	cache *moduleCache
}

// makeTasks returns a task for each fight that the worker plays at once. Each has a consumer of its own, so that the
// club can count them.
func (w connectedWorker) makeTasks(ctx context.Context) ([]task, error) {
	var tasks []task
	for range w.Fights {
		reports, err := openPublisher(w.conn)
		if err != nil {
			return nil, err
		}
		deliveries, err := consumeOnNewChannel(ctx, w.conn, jobsQueue, 1)
		if err != nil {
			return nil, fmt.Errorf("cannot take jobs from the queue that the club makes: %w", err)
		}
		tasks = append(tasks, func() error { return w.takeJobs(ctx, deliveries, reports) })
	}
	return tasks, nil
}

// takeJobs takes one job at a time, until the deliveries end.
func (w connectedWorker) takeJobs(ctx context.Context, deliveries <-chan amqp.Delivery, reports *publisher) error {
	for delivery := range deliveries {
		if err := w.takeJob(ctx, delivery, reports); err != nil {
			return err
		}
	}
	return errDeliveriesEnded
}

// takeJob reports on a job, and acknowledges the job once the broker has confirmed the report.
func (w connectedWorker) takeJob(ctx context.Context, delivery amqp.Delivery, reports *publisher) error {
	if len(delivery.Body) > maxJobSize {
		w.Log.Warn("dropped a message that is too big to be a job", "bytes", len(delivery.Body))
		return delivery.Reject(false)
	}
	r := report{Unplayed: string(delivery.Body)}
	var pause time.Duration
	if delivery.Redelivered {
		r.Failure = lostWorkerFailure // The club must count that before the job can kill another worker.
	} else if result, err := w.play(ctx, delivery.Body); err == nil {
		r = report{Result: &result}
	} else if ctx.Err() == nil {
		w.Log.Warn("cannot play a fight", "error", err)
		r.Failure = err.Error()
		pause = retryDelay
	}
	if err := publishPersistent(context.WithoutCancel(ctx), reports, resultsQueue, r); err != nil {
		return err
	}
	timing.Sleep(ctx, pause) // No job comes here meanwhile, so another worker has a chance at the next attempt.
	return delivery.Ack(false)
}

// play plays the job in the body of a jobMessage.
func (w connectedWorker) play(ctx context.Context, body []byte) (fight.Result, error) {
	var message jobMessage
	if err := json.Unmarshal(body, &message); err != nil {
		return fight.Result{}, fmt.Errorf("the worker cannot read the job: %w", err)
	}
	ctx, abandon := context.WithCancelCause(ctx)
	defer abandon(nil)
	player := fight.Worker{
		ModulePath: func(ctx context.Context, digest string) (string, error) {
			return w.cache.path(digest, func() ([]byte, error) { return w.fetchModule(ctx, digest) })
		},
		RemoteBot: func(name string, member int64) bot.Spec {
			return remoteBot{url: w.URL, names: fight.RemoteNamesOf(member), abandonFight: abandon}.spec(name)
		},
	}
	return player.Play(ctx, message.Job)
}

// fetchModule asks the club for the module that has a digest.
func (w connectedWorker) fetchModule(ctx context.Context, digest string) ([]byte, error) {
	requests, err := openPublisher(w.conn)
	if err != nil {
		return nil, err
	}
	defer func() { _ = requests.channel.Close() }()
	queue, err := declareReplyQueue(requests.channel, rand.Text(), nil)
	if err != nil {
		return nil, err
	}
	replies, err := requests.channel.Consume(queue, "", true, false, false, false, nil)
	if err != nil {
		return nil, err
	}
	request := amqp.Publishing{ReplyTo: queue, Expiration: expiration(moduleTimeout), Body: []byte(digest)}
	if err := requests.publish(ctx, modulesQueue, request); err != nil {
		return nil, err
	}

	var module []byte
	for {
		select {
		case reply, open := <-replies:
			switch {
			case !open:
				return nil, errDeliveriesEnded
			case reply.Type == modulePart:
				module = append(module, reply.Body...)
			case reply.Type == moduleEnd:
				return module, nil
			default:
				return nil, fmt.Errorf("the club says: %s", reply.Body)
			}
		case <-time.After(moduleTimeout):
			return nil, errors.New("the club has not sent it")
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}
