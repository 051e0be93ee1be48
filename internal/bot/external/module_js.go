package external

import "spellcast/internal/bot"

// newModuleSpec treats a module as any other program, which a browser refuses to run. So no sandbox is linked.
func newModuleSpec(name string, command Command) bot.Spec { return newProgramSpec(name, command) }
