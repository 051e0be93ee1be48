package main

import (
	"fmt"
	"time"
)

// A duration is the value of a flag or a TOML key that is written as "90s" or "2m", or as a bare number of seconds.
// It implements pflag.Value and encoding.TextUnmarshaler.
type duration struct{ time.Duration }

// Set parses text into the duration.
func (d *duration) Set(text string) error {
	parsed, err := time.ParseDuration(text)
	if err != nil {
		parsed, err = time.ParseDuration(text + "s")
	}
	if err != nil {
		return fmt.Errorf("%.40q is not a time such as 90s or 2m", text)
	}
	d.Duration = parsed
	return nil
}

// UnmarshalText parses a TOML value as Set parses a flag.
func (d *duration) UnmarshalText(text []byte) error { return d.Set(string(text)) }

// String returns "0", not "0s", for zero, since that is what makes pflag leave a default out of the help.
func (d *duration) String() string {
	if d.Duration == 0 {
		return "0"
	}
	return d.Duration.String()
}

// Type returns the word that stands for the flag's value in the help.
func (*duration) Type() string { return "time" }
