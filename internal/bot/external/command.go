package external

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"unicode"

	"spellcast/internal/sys/fsutil"
)

// A Command is a program and its arguments.
type Command struct {
	Words []string
	// Dir is where it runs, or empty for where we do.
	Dir string
}

// ParseCommand splits a command into words, which single or double quotes hold together. Nothing
// else is special, not even a backslash, so that a path on Windows can be written as it is.
func ParseCommand(text, folder string) (Command, error) {
	c := Command{Dir: folder}
	var word strings.Builder
	var quote rune
	begun := false
	for _, r := range text + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, begun = r, true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			begun = true
		case begun:
			c.Words, begun = append(c.Words, word.String()), false
			word.Reset()
		}
	}
	switch {
	case quote != 0:
		return c, fmt.Errorf("the command %.80q opens a quote with %c and never closes it", text, quote)
	case len(c.Words) == 0 || c.Words[0] == "":
		return c, errors.New("the command is empty")
	default:
		return c, nil
	}
}

// Find returns the path of the command's program, or says why it cannot be run.
func (c Command) Find() (string, error) {
	name := c.Words[0]
	if filepath.Base(name) != name && !filepath.IsAbs(name) && c.Dir != "" {
		name = filepath.Join(c.Dir, name)
	}
	path, err := exec.LookPath(name)
	if failure, ok := errors.AsType[*exec.Error](err); ok {
		return "", fmt.Errorf("%.80q cannot be run: %w", c.Words[0], fsutil.UnwrapPath(failure.Err))
	}
	return path, err
}
