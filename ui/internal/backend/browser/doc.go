// Package browser is the window's [backend.Backend] in a web page.
//
// The page's storage.js gives package os a file system in IndexedDB, so this backend is that of package desktop, with
// the same files and the same server for solo duels. This package adds only what differs in a page.
package browser
