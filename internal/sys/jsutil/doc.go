// Package jsutil waits for a browser's promises and listens for its events. It is empty except under GOOS=js.
package jsutil
