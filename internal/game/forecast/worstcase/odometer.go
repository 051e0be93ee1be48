package worstcase

// An odometer goes through every sequence of choices, where the number of options in each may depend on the choices
// before it. Run the code that calls choose, then call advance, and repeat until that returns false.
type odometer struct {
	digits []digit
	// next is the index in digits of the next choice in the current run.
	next int
}

// A digit is one choice: which option is taken, and how many there are.
type digit struct{ value, count int }

// choose returns which of count options the current run takes at its next choice.
func (o *odometer) choose(count int) int {
	if o.next == len(o.digits) {
		o.digits = append(o.digits, digit{count: count})
	}
	o.next++
	return o.digits[o.next-1].value
}

// advance prepares the next run. It reports false if every sequence has been run.
func (o *odometer) advance() bool {
	o.next = 0
	for len(o.digits) > 0 {
		last := &o.digits[len(o.digits)-1]
		last.value++
		if last.value < last.count {
			return true
		}
		o.digits = o.digits[:len(o.digits)-1]
	}
	return false
}
