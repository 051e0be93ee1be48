//go:build !ebitenginevmguest

package sound

// isVMGuest is false in an ordinary build. See vmguest_on.go.
const isVMGuest = false
