#!/bin/sh
# Runs the program in Spellcast.app, which may be beside this script or in an Applications folder.
script=$(readlink -f "$0" 2>/dev/null) || script=$0 # macOS has readlink -f from 12.3 on.

# The program starts in the bundle's Resources folder, and uses PWD to return to this one.
export PWD

for folder in "$(dirname "$script")" /Applications "$HOME/Applications"; do
	program=$folder/Spellcast.app/Contents/MacOS/spellcast
	if [ -x "$program" ]; then
		exec "$program" "$@"
	fi
done
echo "spellcast: Spellcast.app must be beside this script, or in Applications" >&2
exit 1
