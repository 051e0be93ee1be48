package bot

import (
	"fmt"
	"strings"
)

// A BadAnswers counts the answers that became the usual one.
type BadAnswers struct {
	Late    int `json:"late"`
	Illegal int `json:"illegal"`
	Garbled int `json:"garbled"`
}

// Add counts another's too.
func (t *BadAnswers) Add(other BadAnswers) {
	t.Late, t.Illegal, t.Garbled = t.Late+other.Late, t.Illegal+other.Illegal, t.Garbled+other.Garbled
}

// Summary returns a list such as "2 late, 1 illegal", which is empty if all were good.
func (t BadAnswers) Summary() string {
	var counts []string
	for i, n := range []int{t.Late, t.Illegal, t.Garbled} {
		if n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", []string{"late", "illegal", "garbled"}[i]))
		}
	}
	return strings.Join(counts, ", ")
}
