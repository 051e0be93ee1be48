package widget

// Controls returns the zones of the last build that can be clicked, opened or dragged, from the bottom to the top.
func (gui *GUI) Controls() []Zone {
	var controls []Zone
	for _, zone := range gui.zones {
		if zone.isControl() {
			controls = append(controls, zone)
		}
	}
	return controls
}
