package scene

// Progress returns how much of an interval has passed at the time now: 0 before its start, and 1 after its end.
func Progress(now, start, duration float64) float64 {
	if duration <= 0 && now >= start {
		return 1
	}
	return max(0, min(1, (now-start)/duration))
}

// An Easing maps the share of a movement's time that has passed, from 0 to 1, to the share of its distance.
type Easing func(t float64) float64

// EaseIn starts slowly, as a falling thing does.
func EaseIn(t float64) float64 { return t * t }

// EaseOut starts quickly and slows down.
func EaseOut(t float64) float64 { return 1 - (1-t)*(1-t)*(1-t) }

// EaseInOut starts and ends slowly.
func EaseInOut(t float64) float64 { return t * t * (3 - 2*t) }

// Overshoot starts quickly, goes a tenth too far and settles back.
func Overshoot(t float64) float64 {
	const tension = 1.7
	u := t - 1
	return 1 + (tension+1)*u*u*u + tension*u*u
}

// FadeInOut returns an opacity that rises from 0 to 1 over the first share of the time t, which runs from 0 to 1, and
// falls to 0 again over the last share.
func FadeInOut(t, first, last float64) float64 { return max(0, min(1, t/first, (1-t)/last)) }
