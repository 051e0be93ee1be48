package app_test

import (
	"testing"

	"spellcast/internal/testutil/fixture"
)

// BenchmarkBuildCrowdedBoard times a build of the whole board, with eight wizards and twenty monsters.
func BenchmarkBuildCrowdedBoard(b *testing.B) {
	p := newPlayerAt(b, fixture.Crowd(fixture.LongNames, 20, 200))
	for b.Loop() {
		p.Refresh()
		p.step()
	}
	b.ReportMetric(float64(len(p.GUI.Marks)), "marks")
}
