package main

// shellExpandsWildcards is true on a system whose shells replace an argument such as *.duel with the files' names.
const shellExpandsWildcards = false
