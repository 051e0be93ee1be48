//go:build ebitenginevmguest

package sound

// guest says that Ebitengine is hosted by another program, which takes the sound in place of a device.
const guest = true
