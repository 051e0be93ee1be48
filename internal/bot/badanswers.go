package bot

import (
	"fmt"
	"strings"
)

// BadAnswers counts the answers of a bot that had to be replaced by the usual answer.
type BadAnswers struct {
	// Late counts the answers that did not come in time.
	Late int `json:"late"`
	// Illegal counts the answers that the question did not allow.
	Illegal int `json:"illegal"`
	// Garbled counts the lines that did not have the form of an answer.
	Garbled int `json:"garbled"`
}

// Add adds other counts to b.
func (b *BadAnswers) Add(other BadAnswers) {
	b.Late += other.Late
	b.Illegal += other.Illegal
	b.Garbled += other.Garbled
}

// Summary returns a list such as "2 late, 1 illegal". It is empty if there were no bad answers.
func (b BadAnswers) Summary() string {
	var parts []string
	add := func(count int, kind string) {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, kind))
		}
	}
	add(b.Late, "late")
	add(b.Illegal, "illegal")
	add(b.Garbled, "garbled")
	return strings.Join(parts, ", ")
}
