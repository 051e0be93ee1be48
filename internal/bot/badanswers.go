package bot

import (
	"fmt"
	"strings"
)

// A Tally counts the answers that became the usual one.
type Tally struct {
	Late    int `json:"late"`
	Illegal int `json:"illegal"`
	Garbled int `json:"garbled"`
}

// Add counts another's too.
func (t *Tally) Add(other Tally) {
	t.Late, t.Illegal, t.Garbled = t.Late+other.Late, t.Illegal+other.Illegal, t.Garbled+other.Garbled
}

// List returns a list such as "2 late, 1 illegal", which is empty if all were good.
func (t Tally) List() string {
	var counts []string
	for i, n := range []int{t.Late, t.Illegal, t.Garbled} {
		if n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", []string{"late", "illegal", "garbled"}[i]))
		}
	}
	return strings.Join(counts, ", ")
}
