package external

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"
	"unicode"

	"spellcast/internal/sys/fsutil"
)

// A Command says how to run a program.
type Command struct {
	// Words holds the program and then its arguments.
	Words []string
	// Dir is the program's working directory. If it is empty, the program runs in the current directory.
	Dir string
}

// ParseCommand splits text into the words of a command that runs in dir. Single or double quotes hold a word together.
// Nothing else is special, not even a backslash, so that a Windows path can be written as it is.
func ParseCommand(text, dir string) (Command, error) {
	command := Command{Dir: dir}
	var word strings.Builder
	var openQuote rune
	inWord := false // A word can be empty, as "" is.
	for _, r := range text + " " {
		switch {
		case openQuote != 0 && r == openQuote:
			openQuote = 0
		case openQuote == 0 && (r == '"' || r == '\''):
			openQuote = r
			inWord = true
		case openQuote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			command.Words = append(command.Words, word.String())
			word.Reset()
			inWord = false
		}
	}
	if openQuote != 0 {
		return command, fmt.Errorf("the command %.80q opens a quote with %c and never closes it", text, openQuote)
	}
	if len(command.Words) == 0 || command.Words[0] == "" {
		return command, errors.New("the command is empty")
	}
	return command, nil
}

// isModule reports whether the command's program is a WebAssembly module.
func (c Command) isModule() bool { return strings.EqualFold(filepath.Ext(c.Words[0]), ".wasm") }

// Find returns the path of the command's program, or says why it cannot be run.
// A bare name is looked up in PATH, and a relative path starts from Dir.
func (c Command) Find() (string, error) {
	name := c.Words[0]
	if filepath.Base(name) != name && !filepath.IsAbs(name) && c.Dir != "" {
		name = filepath.Join(c.Dir, name)
	}
	path, err := exec.LookPath(name)
	lookErr, ok := errors.AsType[*exec.Error](err)
	if !ok {
		return path, err
	}
	if c.isBareNameInDir() {
		explicit := "." + string(filepath.Separator) + name
		return "", c.cannotRun(fmt.Errorf("for the program in this folder, write %s", explicit))
	}
	return "", c.cannotRun(lookErr.Err)
}

// isBareNameInDir reports whether the program is named with no folder, and Dir holds a file of that name.
// On Windows, the name may lack an extension such as .exe.
func (c Command) isBareNameInDir() bool {
	name := c.Words[0]
	if filepath.Base(name) != name {
		return false
	}
	path, _ := filepath.Abs(filepath.Join(c.Dir, name))
	_, err := exec.LookPath(path)
	return err == nil || errors.Is(err, fs.ErrPermission)
}

// cannotRun wraps the reason why the program could not be found or started.
func (c Command) cannotRun(cause error) error {
	return fmt.Errorf("%.80q cannot be run: %w", c.Words[0], fsutil.UnwrapPath(cause))
}
