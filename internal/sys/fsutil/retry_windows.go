package fsutil

import (
	"errors"
	"math/rand/v2"
	"time"

	"golang.org/x/sys/windows"
)

const (
	// retryTimeout is as long as the Go command's own package robustio waits.
	retryTimeout = 2 * time.Second
	// maxRetryDelay bounds the pause between attempts. The pause is random, so that two processes do not keep in step.
	maxRetryDelay = 20 * time.Millisecond
)

// retryWhileInUse calls op, and repeats it for up to retryTimeout while another process has the file in use.
// Windows refuses to replace or remove a file that is being read, and to open one that is being replaced.
func retryWhileInUse(op func() error) error {
	deadline := time.Now().Add(retryTimeout)
	for {
		err := op()
		inUse := errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
		if !inUse || time.Now().After(deadline) {
			return err
		}
		time.Sleep(rand.N(maxRetryDelay))
	}
}
