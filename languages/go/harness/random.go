// Package kata is what a problem's own code may use.
package kata

import "math/bits"

// Random gives the same stream as kata's Random in the other languages, and that never changes.
// It is Steele, Lea and Flood's SplitMix64.
type Random struct{ state uint64 }

// NewRandom starts the stream that belongs to a generator's seed.
func NewRandom(seed int64) *Random {
	return &Random{uint64(seed)}
}

// NextU64 gives the next 64 bits of the stream.
func (random *Random) NextU64() uint64 {
	random.state += 0x9E3779B97F4A7C15
	mixed := random.state
	mixed = (mixed ^ mixed>>30) * 0xBF58476D1CE4E5B9
	mixed = (mixed ^ mixed>>27) * 0x94D049BB133111EB
	return mixed ^ mixed>>31
}

// Below gives a number from 0 to count - 1.
func (random *Random) Below(count int) int {
	high, _ := bits.Mul64(random.NextU64(), uint64(count))
	return int(high)
}

// Between gives a number from low to high, both included.
func (random *Random) Between(low, high int) int {
	if high < low {
		high = low
	}
	return low + random.Below(high-low+1)
}

// Chance is true percent times in a hundred.
func (random *Random) Chance(percent int) bool {
	return random.Below(100) < percent
}

// Pick gives one of the choices. It is no method, since a method cannot be generic.
func Pick[T any](random *Random, choices []T) T {
	return choices[random.Below(len(choices))]
}

// Shuffle puts the items in a random order.
func Shuffle[T any](random *Random, items []T) {
	for last := len(items) - 1; last > 0; last-- {
		other := random.Below(last + 1)
		items[last], items[other] = items[other], items[last]
	}
}
