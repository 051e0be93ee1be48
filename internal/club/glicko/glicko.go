// Package glicko computes ratings by the Glicko-2 system, as Mark Glickman's paper "Example of the Glicko-2 system"
// defines it. The names of the variables are the paper's.
package glicko

import "math"

const (
	// scale converts between the published scale and the one on which the system computes.
	scale = 173.7178
	// tau limits how fast a volatility can change.
	tau = 0.5
	// tolerance is how exactly a new volatility is solved for.
	tolerance = 0.000001
)

// A Rating is an estimate of a player's strength.
type Rating struct {
	Value float64
	// Deviation is the uncertainty of the value.
	Deviation float64
	// Volatility is how much the player's strength is expected to vary.
	Volatility float64
}

// Unrated is the rating of a player who has played no game.
var Unrated = Rating{Value: 1500, Deviation: 350, Volatility: 0.06}

// The scores of a game.
const (
	Loss = 0
	Draw = 0.5
	Win  = 1
)

// A Game is a player's score against an opponent.
type Game struct {
	Opponent Rating
	Score    float64
}

func (r Rating) mu() float64  { return (r.Value - Unrated.Value) / scale }
func (r Rating) phi() float64 { return r.Deviation / scale }

// AfterIdling returns the rating after a number of rating periods with no game, which may be a fraction.
// It grows less certain, but never less certain than that of a new player.
func (r Rating) AfterIdling(periods float64) Rating {
	phi := math.Sqrt(square(r.phi()) + square(r.Volatility)*max(0, periods))
	r.Deviation = min(phi*scale, Unrated.Deviation)
	return r
}

// AfterGames returns the rating after a rating period with at least one game.
func (r Rating) AfterGames(games ...Game) Rating {
	var information, surprise float64
	for _, game := range games {
		g := 1 / math.Sqrt(1+3*square(game.Opponent.phi()/math.Pi))
		expected := 1 / (1 + math.Exp(-g*(r.mu()-game.Opponent.mu())))
		information += square(g) * expected * (1 - expected)
		surprise += g * (game.Score - expected)
	}
	v := 1 / information
	sigma := newVolatility(r, v, v*surprise)
	phi := 1 / math.Sqrt(1/(square(r.phi())+square(sigma))+1/v)
	mu := r.mu() + square(phi)*surprise
	return Rating{Value: mu*scale + Unrated.Value, Deviation: phi * scale, Volatility: sigma}
}

// newVolatility solves for the volatility by the Illinois method, given the variance v and the improvement delta.
func newVolatility(r Rating, v, delta float64) float64 {
	start := math.Log(square(r.Volatility))
	spread := square(r.phi()) + v
	f := func(x float64) float64 {
		ex := math.Exp(x)
		return ex*(square(delta)-spread-ex)/(2*square(spread+ex)) - (x-start)/square(tau)
	}

	// The solution lies between a and b.
	a, b := start, start-tau
	if square(delta) > spread {
		b = math.Log(square(delta) - spread)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	fa, fb := f(a), f(b)
	for math.Abs(b-a) > tolerance {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}

func square(x float64) float64 { return x * x }
