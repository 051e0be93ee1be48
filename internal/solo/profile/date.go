package profile

import "time"

// A Date is a day of the player's own calendar, written as "2026-12-31".
type Date string

// DateOf returns the date that a time has in its own location.
func DateOf(t time.Time) Date { return Date(t.Format(time.DateOnly)) }

// Time returns the start of the date in UTC, or the zero time if the date is malformed.
func (d Date) Time() time.Time {
	t, _ := time.Parse(time.DateOnly, string(d)) // An error comes with the zero time.
	return t
}

// AddDays returns the date that is so many days later, or earlier if the number is negative.
func (d Date) AddDays(days int) Date { return DateOf(d.Time().AddDate(0, 0, days)) }
