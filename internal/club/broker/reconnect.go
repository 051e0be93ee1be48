package broker

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"

	"spellcast/internal/sys/timing"
)

const (
	// retryDelay is the pause before a connection, or anything else that has failed, is tried again.
	retryDelay = time.Second
	// stopTimeout is how long the tasks of a connection have to send their last messages, once they are told to stop.
	stopTimeout = 5 * time.Second
)

// errDeliveriesEnded is the error of a consumer whose queue has been deleted, or whose channel has been closed.
var errDeliveriesEnded = errors.New("the broker has stopped delivering from a queue")

// A task uses a connection until it is told to stop or something fails. When one task returns, all are told to stop.
type task func() error

// A taskMaker prepares a new connection for use, and returns its tasks. The end of the context tells them to stop.
type taskMaker func(ctx context.Context, conn *amqp.Connection) ([]task, error)

// stayConnected keeps a connection to the broker until the context ends, and logs its comings and goings.
func stayConnected(ctx context.Context, url URL, log *slog.Logger, makeTasks taskMaker) {
	log = log.With("broker", url.String())
	loggedProblem := ""
	for {
		wasConnected := false
		err := useConnection(ctx, url, makeTasks, func() {
			wasConnected = true
			log.Info("connected to the broker")
		})
		switch {
		case ctx.Err() != nil:
			return
		case wasConnected:
			loggedProblem = ""
			log.Warn("lost the broker, and will keep trying it", "error", err)
		case describeProblem(err) != loggedProblem:
			loggedProblem = describeProblem(err)
			log.Warn("cannot use the broker, and will keep trying it", "error", err)
		}
		timing.Sleep(ctx, retryDelay)
	}
}

// describeProblem returns the same text for all failures of the network, whose own texts have changing port numbers.
func describeProblem(err error) string {
	if refusal, ok := errors.AsType[*amqp.Error](err); ok && refusal.Code != amqp.FrameError {
		return refusal.Reason
	}
	return "network"
}

// useConnection makes one connection, and runs its tasks. It returns why they have ended.
func useConnection(ctx context.Context, url URL, makeTasks taskMaker, onReady func()) error {
	conn, err := url.dial(ctx)
	if err != nil {
		return err
	}
	closed := conn.NotifyClose(make(chan *amqp.Error, 1))
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	// Hanging up is the only way to end a call to a broker that has stopped answering.
	finished := make(chan struct{})
	var closer sync.WaitGroup
	closer.Go(func() {
		select {
		case cause, isFailure := <-closed:
			if isFailure {
				stop(cause)
			}
		case <-ctx.Done():
		case <-finished:
		}
		select {
		case <-finished:
		case <-time.After(stopTimeout):
		}
		hangUp(conn)
	})
	defer closer.Wait()
	defer close(finished)

	tasks, err := makeTasks(ctx, conn)
	if err != nil {
		return err
	}
	onReady()
	var running sync.WaitGroup
	for _, run := range tasks {
		running.Go(func() { stop(run()) })
	}
	running.Wait()
	return context.Cause(ctx)
}
