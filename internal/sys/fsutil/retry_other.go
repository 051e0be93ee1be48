//go:build !windows

package fsutil

// retryWhileInUse calls op once. Only Windows refuses to open, replace or remove a file that is in use.
func retryWhileInUse(op func() error) error { return op() }
