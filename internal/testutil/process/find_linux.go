package process

import (
	"os"
	"strconv"
	"strings"
)

// WithArguments returns the IDs of the processes that have some arguments in a row. The last may be only the start of
// an argument. To find only its own processes, a test includes the path of its temporary folder.
func WithArguments(arguments ...string) []int {
	var found []int
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		id, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		commandLine, _ := os.ReadFile("/proc/" + entry.Name() + "/cmdline") // The process may have ended.
		if strings.Contains(string(commandLine), strings.Join(arguments, "\x00")) {
			found = append(found, id)
		}
	}
	return found
}
