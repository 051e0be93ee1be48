// Package compat holds only tests. They check that today's code still honours what a released Spellcast left with its
// users: the files that it wrote, the messages that it sends to its child processes, and its commands and flags.
//
// The files under testdata came from the released program, and never change. If one of these tests fails, mend the
// code, not the file. The public Go packages are checked separately, by scripts/check-api.
package compat
