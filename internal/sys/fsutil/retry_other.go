//go:build !windows

package fsutil

// retryWhileInUse calls op once. Only Windows refuses to replace or remove a file that is being read.
func retryWhileInUse(op func() error) error { return op() }
