package tournament

import (
	"fmt"
	"strings"

	"github.com/rivo/uniseg"

	"spellcast/internal/game/narrate"
	"spellcast/internal/sys/safetext"
)

// maxStderrLines and maxStderrLineLength limit how much of a failing program's standard error is printed.
const maxStderrLines, maxStderrLineLength = 6, 160

// Percent formats the share, such as "62.5%".
func (s Score) Percent() string { return fmt.Sprintf("%.1f%%", 100*s.Share) }

// Interval formats the confidence interval of the share, such as "55.6–68.9%".
func (s Score) Interval() string { return fmt.Sprintf("%.1f–%.1f%%", 100*s.Low, 100*s.High) }

// Faults lists the bot's crashes and bad answers, such as "1 crashed, 2 late". It is empty if there were none.
func (s Standing) Faults() string {
	var parts []string
	if s.Crashes > 0 {
		parts = append(parts, fmt.Sprintf("%d crashed", s.Crashes))
	}
	if badAnswers := s.Summary(); badAnswers != "" {
		parts = append(parts, badAnswers)
	}
	return strings.Join(parts, ", ")
}

// Summary says how many duels were played, with what seed, and by what rules unless they are the classic ones.
func (r Results) Summary() string {
	if r.Rules == "" {
		return r.progress()
	}
	return fmt.Sprintf("%s Rules: %s.", r.progress(), narrate.DescribeRules(r.Rules))
}

// progress says how many duels were played, and with what seed.
func (r Results) progress() string {
	if r.Complete {
		return fmt.Sprintf("%s, with seed %d.", narrate.Count(len(r.Duels), "duel"), r.Seed)
	}
	planned := narrate.Count(r.Planned, "duel")
	return fmt.Sprintf("%d of %s, with seed %d. The rest were not played.", len(r.Duels), planned, r.Seed)
}

// String formats the results for a terminal: the standings, a cross-table if there are more than two bots, and the end
// of each bot's standard error from the first duel in which it went wrong.
func (r Results) String() string {
	parts := []string{r.Summary(), "\n\n", formatTable(r.standingsTable())}
	if len(r.Standings) > 2 {
		parts = append(parts, "\n", formatTable(r.crossTable()))
	}
	for _, standing := range r.Standings {
		parts = append(parts, r.firstFailure(standing.Name))
	}
	return strings.Join(parts, "")
}

// standingsTable returns a row of headings, and a row for each bot.
func (r Results) standingsTable() [][]string {
	rows := [][]string{{"", "Games", "Points", "Score", "95% interval", "Rating", ""}}
	for i, standing := range r.Standings {
		rows = append(rows, []string{
			fmt.Sprintf("%d. %s", i+1, standing.Name),
			fmt.Sprint(standing.Games),
			fmt.Sprint(standing.Points),
			standing.Percent(),
			standing.Interval(),
			fmt.Sprintf("%.0f ± %.0f", standing.Rating, standing.Margin),
			standing.Faults(),
		})
	}
	return rows
}

// crossTable returns a row of headings, and for each bot a row of its scores against the others.
func (r Results) crossTable() [][]string {
	headings := []string{"Against"}
	for i := range r.Standings {
		headings = append(headings, fmt.Sprintf("%d.", i+1))
	}
	rows := [][]string{headings}
	for i, standing := range r.Standings {
		row := []string{fmt.Sprintf("%d. %s", i+1, standing.Name)}
		for _, score := range standing.Against {
			if score.Games > 0 {
				row = append(row, score.Percent())
			} else {
				row = append(row, "-")
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// firstFailure returns a paragraph that quotes the standard error of the named bot, from the first duel in which it
// went wrong and something was written there. It is empty if there is no such duel.
func (r Results) firstFailure(name string) string {
	for _, d := range r.Duels {
		for _, seat := range d.Seats {
			if seat.Name != name {
				continue
			}
			if lines := lastLines(seat.stderrTail); len(lines) > 0 {
				quoted := strings.Join(lines, "\n  ")
				return fmt.Sprintf("\n%s first went wrong in duel %d, whose log ends:\n  %s\n", name, d.Number, quoted)
			}
		}
	}
	return ""
}

// lastLines returns the last few lines of a program's output that are not blank, made safe for a terminal.
func lastLines(output string) []string {
	var lines []string
	for line := range strings.Lines(strings.ToValidUTF8(output, "")) {
		if safe := safetext.Truncate(line, maxStderrLineLength); safe != "" {
			lines = append(lines, safe)
		}
	}
	return lines[max(0, len(lines)-maxStderrLines):]
}

// formatTable aligns the first column to the left and the others to the right.
// It measures cells in terminal columns, since a character in a name may be two columns wide.
func formatTable(rows [][]string) string {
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
			padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell))
			if i == 0 {
				cells[i] = cell + padding
			} else {
				cells[i] = padding + cell
			}
		}
		text.WriteString(strings.TrimRight(strings.Join(cells, "   "), " ") + "\n")
	}
	return text.String()
}
