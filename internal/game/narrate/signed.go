package narrate

import "fmt"

// FormatSigned returns a number with a plus sign or a typographic minus sign, such as "+12" or "−12".
func FormatSigned(number int) string {
	if number < 0 {
		return fmt.Sprint("−", -number)
	}
	return fmt.Sprint("+", number)
}
