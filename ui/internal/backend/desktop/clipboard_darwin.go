package desktop

import (
	"os"
	"os/exec"
	"strings"
)

func readClipboard() (string, error) {
	text, err := utf8Command("pbpaste").Output()
	return string(text), err
}

func writeClipboard(text string) error {
	cmd := utf8Command("pbcopy")
	cmd.Stdin = strings.NewReader(text)
	return cmd.Run()
}

// utf8Command returns a command that runs a program in a UTF-8 locale. The programs pbcopy and pbpaste take their
// encoding from the locale, and an application that the Finder opens has none. Package clipboard cannot set one.
func utf8Command(program string) *exec.Cmd {
	cmd := exec.Command(program)
	cmd.Env = append(os.Environ(), "LANG=en_US.UTF-8", "LC_ALL=en_US.UTF-8")
	return cmd
}
