#!/bin/sh
# Renders the reference picture for each SVG file here. It needs rsvg-convert.
set -e
cd "$(dirname "$0")"
for file in *.svg; do
	rsvg-convert --width 128 --height 128 --output "${file%.svg}.png" "$file"
done
