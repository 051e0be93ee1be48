package tournament

import (
	"fmt"
	"strings"

	"github.com/rivo/uniseg"

	"spellcast/internal/game/narrate"
)

// Percent returns the share, such as "62.5%".
func (s Score) Percent() string { return fmt.Sprintf("%.1f%%", 100*s.Share) }

// Interval returns its bounds, such as "55.6–68.9%".
func (s Score) Interval() string { return fmt.Sprintf("%.1f–%.1f%%", 100*s.Low, 100*s.High) }

// Faults lists what went wrong with an entry's answers. It is empty if nothing did.
func (s Standing) Faults() string {
	faults := s.Summary()
	if s.Crashes > 0 {
		faults = strings.TrimSuffix(fmt.Sprintf("%d crashed, %s", s.Crashes, faults), ", ")
	}
	return faults
}

// Summary says how many duels there were.
func (r Results) Summary() string {
	if r.Complete {
		return fmt.Sprintf("%s, with seed %d.", narrate.Count(len(r.Duels), "duel"), r.Seed)
	}
	return fmt.Sprintf("%d of %s, with seed %d. The rest were not played.", len(r.Duels), narrate.Count(r.Planned, "duel"), r.Seed)
}

// String returns the standings for a terminal, and what each entry said when it first went wrong.
func (r Results) String() string {
	rows := [][]string{{"", "Games", "Points", "Score", "95% interval", "Rating", ""}}
	for i, s := range r.Standings {
		rows = append(rows, []string{
			fmt.Sprintf("%d. %s", i+1, s.Name), fmt.Sprint(s.Games), fmt.Sprint(s.Points), s.Percent(), s.Interval(),
			fmt.Sprintf("%.0f ± %.0f", s.Rating, s.Margin), s.Faults(),
		})
	}
	parts := []string{r.Summary() + "\n\n", table(rows)}
	if len(r.Standings) > 2 {
		parts = append(parts, "\n", table(r.crossTable()))
	}
	for _, s := range r.Standings {
		parts = append(parts, r.firstFault(s.Name))
	}
	return strings.Join(parts, "")
}

func (r Results) crossTable() [][]string {
	rows := [][]string{{"Against"}}
	for i, s := range r.Standings {
		rows[0] = append(rows[0], fmt.Sprint(i+1, "."))
		rows = append(rows, []string{fmt.Sprintf("%d. %s", i+1, s.Name)})
		for _, score := range s.Against {
			cell := "-"
			if score.Games > 0 {
				cell = score.Percent()
			}
			rows[i+1] = append(rows[i+1], cell)
		}
	}
	return rows
}

func (r Results) firstFault(name string) string {
	for _, d := range r.Duels {
		for _, seat := range d.Seats {
			if lines := seat.lastLines(); seat.Name == name && len(lines) > 0 {
				return fmt.Sprintf("\n%s first went wrong in duel %d:\n  %s\n", name, d.Number, strings.Join(lines, "\n  "))
			}
		}
	}
	return ""
}

// table sets the first column to the left and the others to the right, by the room that each takes in a terminal.
func table(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)); i == 0 {
				cells[i] = cell + padding
			} else {
				cells[i] = padding + cell
			}
		}
		text.WriteString(strings.TrimRight(strings.Join(cells, "   "), " ") + "\n")
	}
	return text.String()
}
