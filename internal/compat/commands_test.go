package compat

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"spellcast/internal/testutil/process"
)

// A releasedCommand is a command of the release, with its flags.
type releasedCommand struct {
	// words is the command as it is typed, such as "spellcast theme new".
	words string
	flags []releasedFlag
}

// A releasedFlag is a flag, such as "--out" or "-o", and the kind of value that it takes: a key of valueKinds.
type releasedFlag struct{ name, kind string }

// A valueKind has examples that tell one kind of value from the others.
type valueKind struct {
	accepted []string
	// refused is a value that is not of this kind. It is empty if any text will do.
	refused string
}

// valueKinds has the kinds of value that released flags take, by the names that package pflag gives them.
var valueKinds = map[string]valueKind{
	"bool":        {accepted: []string{"true", "false"}, refused: "2"},
	"int":         {accepted: []string{"-1", "300"}, refused: "1.5"},
	"uint64":      {accepted: []string{"0", "18446744073709551615"}, refused: "-1"},
	"func":        {accepted: []string{"0", "18446744073709551615"}, refused: "-1"}, // Each of these is a --seed.
	"time":        {accepted: []string{"90", "0.5", "250ms", "1h30m"}, refused: "soon"},
	"intSlice":    {accepted: []string{"1", "1,2,0"}, refused: "1,x"},
	"string":      {accepted: []string{"", `any "text", with a comma`}},
	"stringArray": {accepted: []string{"one", `any "text", with a comma`}},
}

// readReleasedCommands parses commands.txt, in which each command is followed by an indented line for each flag.
func readReleasedCommands(t *testing.T) []releasedCommand {
	t.Helper()
	var commands []releasedCommand
	for line := range strings.Lines(string(readFile(t, releasedPath("commands.txt")))) {
		text := strings.TrimSpace(line)
		if !strings.HasPrefix(line, "\t") {
			commands = append(commands, releasedCommand{words: text})
			continue
		}
		name, kind, _ := strings.Cut(text, " ")
		last := &commands[len(commands)-1]
		last.flags = append(last.flags, releasedFlag{name: name, kind: kind})
	}
	return commands
}

// runWithHelp runs the command with the given flags and then --help, so that it parses the flags but does no work.
// It returns all that the program printed, and whether the program succeeded.
func (c releasedCommand) runWithHelp(t *testing.T, flags ...string) (string, bool) {
	t.Helper()
	args := slices.Concat(strings.Fields(c.words)[1:], flags, []string{"--help"})
	out, err := process.Command(t, args...).CombinedOutput()
	return string(out), err == nil
}

// validUses returns arguments that use the flag in each way that must work: with each accepted value, and alone if it
// is a switch.
func (f releasedFlag) validUses() []string {
	var args []string
	for _, value := range valueKinds[f.kind].accepted {
		if f.kind == "bool" {
			args = append(args, f.name+"="+value)
		} else {
			args = append(args, f.name, value)
		}
	}
	if f.kind == "bool" {
		args = append(args, f.name)
	}
	return args
}

func TestReleasedCommandsAndFlagsExist(t *testing.T) {
	for _, command := range readReleasedCommands(t) {
		t.Run(command.words, func(t *testing.T) {
			// An unknown subcommand shows its parent's help, so the usage line must be checked.
			usage := regexp.MustCompile(`(?m)^Usage:\n +` + command.words + `( |$)`)
			if out, ok := command.runWithHelp(t); !ok || !usage.MatchString(out) {
				t.Fatalf("the command has gone:\n%s", out)
			}
			for _, flag := range command.flags {
				checkFlag(t, command, flag)
			}
		})
	}
}

// checkFlag checks that a command accepts a flag with values of its released kind, and refuses a value of another kind.
func checkFlag(t *testing.T, command releasedCommand, flag releasedFlag) {
	t.Helper()
	kind, ok := valueKinds[flag.kind]
	if !ok {
		t.Fatalf("there are no examples of a %s value, which %s takes", flag.kind, flag.name)
	}
	if out, ok := command.runWithHelp(t, flag.validUses()...); !ok {
		t.Errorf("%s no longer takes a %s value: %s", flag.name, flag.kind, out)
	}
	if kind.refused != "" {
		out, ok := command.runWithHelp(t, flag.name+"="+kind.refused)
		if ok || !strings.Contains(out, "invalid argument") {
			t.Errorf("%s should refuse %q, which is not a %s value", flag.name, kind.refused, flag.kind)
		}
	}
	if flag.kind != "bool" {
		// A flag that needs a value takes the next argument, whatever it is. A switch would leave this one to fail.
		out, _ := command.runWithHelp(t, flag.name, "--no-such-flag")
		if strings.Contains(out, "unknown flag") {
			t.Errorf("%s does not take the next argument as its value: %s", flag.name, out)
		}
	}
}

// Parsing alone cannot tell a flag that collects its values from a flag that keeps only the last. So each case gives a
// bad value first, and looks for it in the error. The bad address ends a command that has overlooked that value.
func TestRepeatableFlagsKeepEveryValue(t *testing.T) {
	for args, want := range map[string]string{
		"play --bot juggler --bot adept":                     "juggler",
		"host --bot juggler --bot adept --listen a:b:c":      "juggler",
		"serve --bot juggler --bot adept --listen a:b:c":     "juggler",
		"host --windows 2 --name= --name Bob --listen a:b:c": "window 1",
	} {
		out, err := process.Command(t, strings.Fields(args)...).CombinedOutput()
		if err == nil || !strings.Contains(string(out), want) {
			t.Errorf("%s printed %q, with no %q", args, out, want)
		}
	}
}
