//go:build !windows && !js

package sound

// checkDeviceExists has nothing to check, because on this system the driver fails to open without a device.
func checkDeviceExists() error { return nil }
