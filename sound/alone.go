//go:build !ebitenginevmguest

package sound

const guest = false
