package broker

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	amqp "github.com/rabbitmq/amqp091-go"

	"spellcast/internal/club/fight"
)

// A bot's queue drops its oldest messages beyond these limits. A broker refuses to declare a queue again with other
// limits, so changing them needs a new name for the queue.
const maxWaitingQuestions, maxWaitingQuestionBytes = 1000, 16 << 20

// declareBot declares a bot's queue and its exchange. The bot may declare nothing, so it cannot lift their limits.
func declareBot(channel *amqp.Channel, names fight.RemoteNames) (amqp.Queue, error) {
	if err := channel.ExchangeDeclare(names.Exchange, amqp.ExchangeDirect, true, false, false, false, nil); err != nil {
		return amqp.Queue{}, err
	}
	limits := amqp.Table{amqp.QueueMaxLenArg: maxWaitingQuestions, amqp.QueueMaxLenBytesArg: maxWaitingQuestionBytes}
	return declareDurableQueue(channel, names.Queue, limits)
}

// PrepareBot makes the queue and the exchange of a member's bot. It returns a shell script that adds the bot's user to
// the broker, with a new password and with permission for those two alone.
func PrepareBot(ctx context.Context, u URL, member int64) (script string, err error) {
	conn, err := u.dial(ctx)
	if err != nil {
		return "", fmt.Errorf("cannot use the broker at %s: %w", u.public.Host, err)
	}
	defer hangUp(conn)
	channel, err := conn.Channel()
	if err != nil {
		return "", err
	}
	names := fight.RemoteNamesOf(member)
	if _, err := declareBot(channel, names); err != nil {
		return "", fmt.Errorf("cannot make the bot's queue and exchange: %w", err)
	}

	password := rand.Text()
	botURL := u.public
	botURL.User = url.UserPassword(names.User, password)
	lines := []string{
		fmt.Sprintf("rabbitmqctl add_user %s %s", names.User, password),
		fmt.Sprintf("rabbitmqctl set_permissions -p %s %s '^$' '^%s$' '^%s$'",
			quoteForShell(u.vhost), names.User, regexp.QuoteMeta(names.Exchange), regexp.QuoteMeta(names.Queue)),
		fmt.Sprintf(`rabbitmqctl set_user_limits %s '{"max-connections": 4, "max-channels": 16}'`, names.User),
		"# Then give the member this URL: " + botURL.String(),
	}
	return strings.Join(lines, "\n"), nil
}

func quoteForShell(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
