// Package broker carries a club's fights through RabbitMQ: a [Queue] at the club, a [Worker] on any machine, and the
// bots that members keep behind the broker. docs/broker.md is its manual.
//
// A worker ends each job with a report, and acknowledges the job once the broker has confirmed that report. It never
// puts a job back itself. The club alone counts failures, and publishes a job again or sets it aside.
package broker

import (
	"time"

	amqp "github.com/rabbitmq/amqp091-go"

	"spellcast/internal/club/fight"
)

// The queues that the club declares. Messages reach them through the default exchange.
const (
	// jobsQueue holds a jobMessage for each fight that waits for a worker.
	jobsQueue = "jobs"
	// resultsQueue holds each report that the club has yet to store.
	resultsQueue = "results"
	// modulesQueue holds the workers' requests for modules. The body of a request is a digest.
	modulesQueue = "modules"
)

// jsonType is the content type of jobs, reports and the lines for a bot.
const jsonType = "application/json"

// replyQueuePrefix begins the name of each queue in which a worker awaits a module, or a bot's answers.
const replyQueuePrefix = "reply."

// The types of the messages that answer a request for a module.
const (
	// modulePart holds the next modulePartSize bytes of the module, or fewer if they are the last.
	modulePart = "part"
	// moduleEnd follows the last part.
	moduleEnd = "end"
	// moduleError holds the reason why the club cannot send the module.
	moduleError = "error"
)

const (
	// modulePartSize lets the broker have a low limit on the size of a message.
	modulePartSize = 512 << 10
	// moduleTimeout is how long a worker waits for each message of a module.
	moduleTimeout = 30 * time.Second
	// maxJobSize is the most bytes in a jobMessage, so that a report which holds one is never too big for the broker.
	maxJobSize = 64 << 10
)

// A jobMessage is a job with the state of its attempts.
type jobMessage struct {
	Job fight.Job `json:"job"`
	// Failures is the number of attempts that have failed so far.
	Failures int `json:"failures,omitzero"`
	// Connection is the id of the club's connection on which the message was published.
	Connection string `json:"connection"`
}

// A report is what a worker makes of a jobMessage. It has either Result or Unplayed.
type report struct {
	Result *fight.Result `json:"result,omitzero"`
	// Unplayed is the jobMessage as the worker received it, since an older worker may be unable to decode it.
	Unplayed string `json:"unplayed,omitzero"`
	// Failure says why the job is unplayed. It is empty if the worker has only been stopped.
	Failure string `json:"failure,omitzero"`
}

// declareClubQueues declares the queues between a club and its workers.
func declareClubQueues(channel *amqp.Channel) error {
	for _, name := range []string{jobsQueue, resultsQueue, modulesQueue} {
		if _, err := declareDurableQueue(channel, name, amqp.Table{}); err != nil {
			return err
		}
	}
	return nil
}

// declareDurableQueue declares a classic queue, whatever type the broker has as its default.
func declareDurableQueue(channel *amqp.Channel, name string, arguments amqp.Table) (amqp.Queue, error) {
	arguments[amqp.QueueTypeArg] = amqp.QueueTypeClassic
	return channel.QueueDeclare(name, true, false, false, false, arguments)
}

// declareReplyQueue declares a queue that only this connection can read, and that goes when its consumer does.
func declareReplyQueue(channel *amqp.Channel, id string, arguments amqp.Table) (name string, err error) {
	queue, err := channel.QueueDeclare(replyQueuePrefix+id, false, true, true, false, arguments)
	return queue.Name, err
}
