package external

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"spellcast/internal/bot"
	"spellcast/internal/sys/safetext"
)

// defaultMoveTime is how long a program has for each answer, unless its options say otherwise.
const defaultMoveTime = 10 * time.Second

// ParseBot reads the id of a built-in level, or NAME=COMMAND for a program that runs in dir.
// Since it can name any command, the text must never come from the network.
func ParseBot(text, dir string) (bot.Spec, error) {
	if name, command, ok := strings.Cut(text, "="); ok {
		return NewSpec(name, command, dir)
	}
	spec, err := bot.ParseLevel(text)
	if err != nil {
		return bot.Spec{}, fmt.Errorf("%w; a program is written as NAME=COMMAND", err)
	}
	return spec, nil
}

// NewSpec returns the spec of a program that plays under a name and runs in dir, or in the current directory if dir
// is empty. A program whose name ends in .wasm is a module, which runs in the sandbox.
// If only the command is malformed, the spec that comes with the error still has its Name and Level.
func NewSpec(name, command, dir string) (bot.Spec, error) {
	name, err := safetext.Name(name)
	if err != nil {
		return bot.Spec{}, fmt.Errorf("for the command %.80q, %w", command, err)
	}
	parsed, err := ParseCommand(command, dir)
	if err == nil && parsed.isModule() {
		return newModuleSpec(name, parsed), nil
	}
	return newProgramSpec(name, parsed), err
}

// newProgramSpec returns the spec of a command that the operating system runs.
func newProgramSpec(name string, command Command) bot.Spec {
	return bot.Spec{
		Name:  name,
		Level: bot.ProgramLevel,
		New: func(options bot.Options) bot.Bot {
			moveTime := cmp.Or(options.MoveTime, defaultMoveTime)
			return &Program{Start: command.Start, MoveTime: moveTime, Stderr: options.Stderr}
		},
		FindProgram: func() error {
			_, err := command.Find()
			return err
		},
	}
}
