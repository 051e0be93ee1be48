package art

import "slices"

// SeatFigures returns the figure of every seat, given the name of the figure that each wizard at a table has picked.
//
// A wizard has his pick, unless the theme lacks that figure or overrides it at his seat. Any other wizard has his
// seat's figure or, if another wizard has picked that, a figure that nobody at the table has.
func (s *Set) SeatFigures(picks []string) [8]*Figure {
	figures := s.Figures
	picks = picks[:min(len(picks), len(figures))]
	var picked [len(figures)]*Figure
	for seat, name := range picks {
		if figure := s.Figure(name); figure != nil && !figure.IsOverriddenAt[seat] {
			picked[seat] = figure
			figures[seat] = figure
		}
	}
	for seat := range picks {
		if picked[seat] == nil && slices.Contains(picked[:], figures[seat]) {
			figures[seat] = s.spareFigure(seat, figures[:len(picks)])
		}
	}
	return figures
}

// spareFigure returns a figure that is not at a table, preferring those of the empty seats. If the theme allows the
// seat no such figure, it returns the seat's own.
func (s *Set) spareFigure(seat int, atTable []*Figure) *Figure {
	for _, figure := range slices.Concat(s.Figures[len(atTable):], s.Named) {
		if s.Figure(figure.Name) == figure && !figure.IsOverriddenAt[seat] && !slices.Contains(atTable, figure) {
			return figure
		}
	}
	return s.Figures[seat]
}
