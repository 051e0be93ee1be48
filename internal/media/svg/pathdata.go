package svg

import (
	"fmt"
	"strings"
)

const (
	pathCommands = "MmLlHhVvCcSsQqTtAaZz"
	// noCommand is the command of numbers that come first in the path data, or directly after a Z. That is an error.
	noCommand = 0
)

// A pathParser parses path data, which is the d attribute of a path element.
type pathParser struct {
	scanner
	path         path
	current      point
	subpathStart point
	lastControl  point // the last control point, which the S and T commands reflect
	lastCommand  byte  // in upper case
}

// parsePathData returns the path that a d attribute describes. It stops once the path is too long to be accepted.
// With an error it returns the segments before the error, which SVG requires to be drawn.
func parsePathData(data string) (path, error) {
	if data == "none" {
		return nil, nil
	}
	p := pathParser{scanner: scanner{rest: data}}
	command := byte(noCommand)
	for p.more() && len(p.path) <= maxSegments {
		fromCommand := p.rest
		if strings.IndexByte(pathCommands, p.rest[0]) >= 0 {
			command = p.rest[0]
			p.rest = p.rest[1:]
		} else {
			command = implicitCommand(command)
		}
		validLength := len(p.path)
		p.readSegment(command)
		if p.failed {
			return p.path[:validLength], fmt.Errorf("the path is broken at %q", truncate(fromCommand))
		}
	}
	return p.path, nil
}

// implicitCommand returns the command for numbers that follow the previous command without a letter of their own.
func implicitCommand(previous byte) byte {
	switch previous {
	case 'M':
		return 'L'
	case 'm':
		return 'l'
	case 'Z', 'z':
		return noCommand
	}
	return previous
}

// readSegment reads the arguments of one command, and adds the command to the path.
func (p *pathParser) readSegment(command byte) {
	var origin point
	if isRelative := command >= 'a'; isRelative {
		origin = p.current
		command -= 'a' - 'A'
	}
	if command == noCommand || (len(p.path) == 0 && command != 'M') {
		p.failed = true
		return
	}
	if p.lastCommand == 'Z' && command != 'M' {
		p.path.moveTo(p.subpathStart)
	}
	readPosition := func() point { return origin.add(p.readPoint()) }
	switch command {
	case 'M':
		p.subpathStart = readPosition()
		p.path.moveTo(p.subpathStart)
	case 'L':
		p.path.lineTo(readPosition())
	case 'H':
		p.path.lineTo(pt(origin.x+p.readNumber(), p.current.y))
	case 'V':
		p.path.lineTo(pt(p.current.x, origin.y+p.readNumber()))
	case 'C':
		firstControl := readPosition()
		p.lastControl = readPosition()
		p.path.cubicTo(firstControl, p.lastControl, readPosition())
	case 'S':
		firstControl := p.reflectedControl("CS")
		p.lastControl = readPosition()
		p.path.cubicTo(firstControl, p.lastControl, readPosition())
	case 'Q':
		p.lastControl = readPosition()
		p.path.quadraticTo(p.lastControl, readPosition())
	case 'T':
		p.lastControl = p.reflectedControl("QT")
		p.path.quadraticTo(p.lastControl, readPosition())
	case 'A':
		a := p.readArc()
		p.path.arcTo(a, readPosition())
	case 'Z':
		p.path.closeTo(p.subpathStart)
	}
	p.current = p.path.end()
	p.lastCommand = command
}

// readArc reads the arguments of an arc command that come before its end point.
func (p *pathParser) readArc() arc {
	var a arc
	a.radii = p.readPoint()
	a.rotation = p.readNumber() * radiansPerDegree
	a.large = p.readFlag()
	a.clockwise = p.readFlag()
	return a
}

// reflectedControl returns the last control point reflected about the current point, if the last command was one of
// the given commands. Otherwise it returns the current point.
func (p *pathParser) reflectedControl(commands string) point {
	if strings.IndexByte(commands, p.lastCommand) < 0 {
		return p.current
	}
	return p.lastControl.lerp(p.current, 2)
}
