//go:build ebitenginevmguest

package sound

// isVMGuest is true when Ebitengine runs as the guest of another program, which receives the sound in place of an audio
// device.
const isVMGuest = true
