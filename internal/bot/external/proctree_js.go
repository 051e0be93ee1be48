package external

import (
	"errors"
	"os/exec"
)

// startProcessTree always fails in a browser.
func startProcessTree(*exec.Cmd) (kill func(), err error) {
	return nil, errors.New("a browser cannot run other programs")
}
