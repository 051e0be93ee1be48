#!/bin/sh
# Puts Spellcast in ~/.local/bin and in your desktop's menu. With --remove, removes it from both.
# Settings and saved duels are left alone.
set -eu
cd -- "$(dirname -- "$0")"

program=$HOME/.local/bin/spellcast
data=${XDG_DATA_HOME:-$HOME/.local/share}
web=$HOME/.local/share/spellcast/web # The program finds its browser build here, whatever XDG_DATA_HOME says.
entry=$data/applications/spellcast.desktop

case "$*" in
"") ;;
--remove)
	rm -f "$program" "$entry" "$data"/icons/hicolor/*/apps/spellcast.png
	rm -rf "$web"
	rmdir "${web%/*}" 2>/dev/null || true
	echo "Spellcast is removed."
	exit
	;;
*) echo "usage: install.sh [--remove]" >&2 && exit 2 ;;
esac

mkdir -p "${program%/*}" "${entry%/*}"
install -m 755 spellcast "$program" # Unlike cp, install can replace a program that is running.
rm -rf "$web"
mkdir -p "$web"
cp web/* "$web"
for icon in icons/hicolor/*/apps/spellcast.png; do
	mkdir -p "$data/${icon%/*}"
	cp "$icon" "$data/$icon"
done
touch "$data/icons/hicolor" # This makes desktops refresh their caches of icons.

# A desktop's PATH may lack ~/.local/bin, so the menu entry has the program's whole path.
# The Desktop Entry format needs that path escaped twice: as an argument of a command, and then as a value.
quoted=$(printf '%s\n' "$program" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
{
	grep -v '^Exec=' spellcast.desktop
	printf 'Exec="%s"\n' "$quoted"
} >"$entry"
printf 'Spellcast is in your menu, and at %s\n' "$program"
