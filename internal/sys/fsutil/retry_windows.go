package fsutil

import (
	"errors"
	"os"
	"time"
)

const (
	maxRetries = 10
	retryDelay = 10 * time.Millisecond
)

// retryWhileInUse calls op, and retries it for a moment unless it succeeds or the file does not exist.
// Windows refuses to replace or remove a file while another process is reading it.
func retryWhileInUse(op func() error) error {
	err := op()
	for range maxRetries {
		if err == nil || errors.Is(err, os.ErrNotExist) {
			break
		}
		time.Sleep(retryDelay)
		err = op()
	}
	return err
}
