package fight

import "fmt"

// RemoteNames holds the names, at the broker, of what belongs to one member's bot. They are made from the member's
// number, so that they outlast a change of name.
type RemoteNames struct {
	// User is the broker's user as which the bot connects.
	User string
	// Queue is the queue from which the bot takes its questions.
	Queue string
	// Exchange is the exchange to which the bot publishes its answers.
	Exchange string
}

// RemoteNamesOf returns the names for the bot of the member who has a number.
func RemoteNamesOf(member int64) RemoteNames {
	user := fmt.Sprintf("bot-%d", member)
	return RemoteNames{User: user, Queue: user + ".questions", Exchange: user + ".answers"}
}
