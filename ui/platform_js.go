package ui

import "errors"

// newPlatform fails in a browser, for which there is no backend.Backend. Everything above that interface builds here.
func newPlatform(Options) (*platform, error) {
	return nil, errors.New("the game does not run in a browser")
}
