package svg

import (
	"fmt"
	"strings"
)

// A pathReader reads the d attribute.
type pathReader struct {
	scanner
	path           path
	current, start point
	control        point // the last control point, which S and T reflect
	previous       byte  // the last command, in upper case
}

// pathData stops early once the path is too long to be accepted.
func (b *builder) pathData(e *element) path {
	r := pathReader{scanner: scanner{rest: e.attrs["d"]}}
	if r.rest == "none" {
		return nil
	}
	var command byte
	for r.more() && len(r.path) <= maxSegments {
		place := r.rest
		if strings.IndexByte("MmLlHhVvCcSsQqTtAaZz", r.rest[0]) >= 0 {
			command, r.rest = r.rest[0], r.rest[1:]
		} else {
			command = impliedAfter(command)
		}
		if r.take(command); r.failed {
			b.fail(e, fmt.Sprintf("the path is broken at %q", shorten(place)))
			return nil
		}
	}
	return r.path
}

// impliedAfter returns the command for numbers that have no letter of their own.
func impliedAfter(command byte) byte {
	switch command {
	case 'M':
		return 'L'
	case 'm':
		return 'l'
	case 'Z', 'z':
		return 0
	}
	return command
}

func (r *pathReader) take(command byte) {
	var origin point
	if command >= 'a' {
		origin, command = r.current, command-'a'+'A'
	}
	if command == 0 || len(r.path) == 0 && command != 'M' {
		r.failed = true
		return
	}
	if r.previous == 'Z' && command != 'M' {
		r.path.moveTo(r.start)
	}
	next := func() point { return origin.plus(r.point()) }
	switch command {
	case 'M':
		r.start = next()
		r.path.moveTo(r.start)
	case 'L':
		r.path.lineTo(next())
	case 'H':
		r.path.lineTo(point{origin.x + r.number(), r.current.y})
	case 'V':
		r.path.lineTo(point{r.current.x, origin.y + r.number()})
	case 'C':
		first := next()
		r.control = next()
		r.path.cubicTo(first, r.control, next())
	case 'S':
		first := r.reflection("CS")
		r.control = next()
		r.path.cubicTo(first, r.control, next())
	case 'Q':
		r.control = next()
		r.path.quadraticTo(r.control, next())
	case 'T':
		r.control = r.reflection("QT")
		r.path.quadraticTo(r.control, next())
	case 'A':
		r.path.arcTo(r.point(), r.number()*degree, r.flag(), r.flag(), next())
	case 'Z':
		r.path.closeTo(r.start)
	}
	r.current, r.previous = r.path.end(), command
}

// reflection mirrors the last control point if it came from one of those commands.
func (r *pathReader) reflection(commands string) point {
	if strings.IndexByte(commands, r.previous) < 0 {
		return r.current
	}
	return r.control.towards(r.current, 2)
}
