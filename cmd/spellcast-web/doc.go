// Spellcast-web is the game's window in a browser. It is compiled for GOOS=js, and its page must run storage.js first.
package main
