package themes

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"spellcast/internal/media/art"
)

// These limit what a rig may hold.
const (
	maxRigParts    = 64
	maxRigPoses    = 64
	maxRigPictures = 128
	maxRigZ        = 10000
)

// These are the keys at the top level of a rig's file.
const (
	canvasKey     = "canvas"
	feetKey       = "feet"
	handsTable    = "hands"
	partTable     = "part"
	landmarkTable = "landmark"
	poseTable     = "pose"
)

// These are the keys of a part, and then those of a landmark.
const (
	fileKey   = "file"
	parentKey = "parent"
	pivotKey  = "pivot"
	zKey      = "z"
	lagKey    = "lag"

	partKey = "part"
	atKey   = "at"
)

const restHandKey = "rest"

var (
	rigKeys       = []string{canvasKey, feetKey, handsTable, partTable, landmarkTable, poseTable}
	partKeys      = []string{fileKey, parentKey, pivotKey, zKey, lagKey}
	handKeys      = []string{restHandKey, "f", "p", "s", "w", "d", "c", "k"}
	handParts     = []string{art.PartLeftHand, art.PartRightHand}
	landmarkNames = []string{art.LandmarkEyes, art.LandmarkChest, art.LandmarkLeftPalm, art.LandmarkRightPalm}
)

// A rigEntry is the settings of one part, landmark or pose.
type rigEntry struct {
	name     string
	line     int
	settings []setting
}

// A rigParser builds a rig from the settings of its file.
type rigParser struct {
	rig *art.Rig
	// topLevel and hands hold the settings that are outside any table, and those of the hands table.
	topLevel, hands []setting
	// entries holds the parts, the landmarks and the poses, by the name of their table, in the order of the file.
	entries map[string][]*rigEntry
	// partNames and partFiles hold the name and the usual picture of each of the rig's parts.
	partNames, partFiles []string
}

// parseRig parses a rig's file. It stops at the first error. The warnings are for what is probably a mistake.
func parseRig(data []byte) (rig *art.Rig, warnings []settingError, err error) {
	settings, headers, err := parseSettingsAndHeaders(data)
	if err != nil {
		return nil, nil, err
	}
	p := rigParser{rig: &art.Rig{}, entries: map[string][]*rigEntry{}}
	if err := p.group(settings, headers); err != nil {
		return nil, nil, err
	}
	for _, read := range []func() error{p.readTopLevel, p.readParts, p.readHands, p.readLandmarks, p.readPoses} {
		if err := read(); err != nil {
			return nil, nil, err
		}
	}
	if len(rigPictureNames(p.rig)) > maxRigPictures {
		return nil, nil, tooManyInRig(maxRigPictures, "pictures")
	}
	return p.rig, slices.Concat(p.sizeWarnings(), p.unusedPoses()), nil
}

// sizeWarnings returns a warning if the canvas is so small that it was probably measured in a bitmap's pixels.
func (p *rigParser) sizeWarnings() []settingError {
	if p.rig.Canvas.Y >= art.WizardHeight/4 {
		return nil
	}
	return []settingError{{
		what:   fmt.Sprintf("its canvas is only %g tall, where a wizard is %d", p.rig.Canvas.Y, art.WizardHeight),
		remedy: "Multiply every length; the pictures are scaled to the canvas.",
	}}
}

func tooManyInRig(limit int, things string) error {
	return settingError{what: fmt.Sprintf("it has over %d %s", limit, things), remedy: "Make do with fewer."}
}

// group sorts the settings by what they describe. A header adds its entry even if no setting follows.
func (p *rigParser) group(settings, headers []setting) error {
	isEntryTable := func(name string) bool { return name == partTable || name == landmarkTable || name == poseTable }
	for _, header := range headers {
		path := header.path()
		if !slices.Contains(rigKeys, path[0]) {
			return header.unknownName("table", path[0], rigKeys)
		}
		if len(path) > 1 && isEntryTable(path[0]) {
			p.entry(path[0], path[1], header.line)
		}
	}
	for _, s := range settings {
		switch path := s.path(); {
		case len(path) == 1 && (s.key == canvasKey || s.key == feetKey):
			p.topLevel = append(p.topLevel, s)
		case s.table == handsTable:
			p.hands = append(p.hands, s)
		case len(path) > 2 && isEntryTable(path[0]):
			entry := p.entry(path[0], path[1], s.line)
			entry.settings = append(entry.settings, s)
		case slices.Contains(rigKeys, path[0]):
			what := fmt.Sprintf("%.80s cannot be set like this", strings.Join(path, "."))
			return settingError{line: s.line, what: what, remedy: "docs/themes.md has an example of a rig."}
		default:
			return s.unknownName("key", path[0], rigKeys)
		}
	}
	return nil
}

// entry returns the entry with a name in a table. If there is none, it adds one that begins on the given line.
func (p *rigParser) entry(table, name string, line int) *rigEntry {
	if entry := findEntry(p.entries[table], name); entry != nil {
		return entry
	}
	entry := &rigEntry{name: name, line: line}
	p.entries[table] = append(p.entries[table], entry)
	return entry
}

// findEntry returns the entry with a name, or nil.
func findEntry(entries []*rigEntry, name string) *rigEntry {
	if i := slices.IndexFunc(entries, func(entry *rigEntry) bool { return entry.name == name }); i >= 0 {
		return entries[i]
	}
	return nil
}

func entryNames(entries []*rigEntry) []string {
	var names []string
	for _, entry := range entries {
		names = append(names, entry.name)
	}
	return names
}

// entryKey returns the key that a setting of an entry has within that entry, such as "pivot" or "angle.head".
func entryKey(s setting) string { return strings.Join(s.path()[2:], ".") }

func (p *rigParser) readTopLevel() error {
	for _, s := range p.topLevel {
		var err error
		if s.key == canvasKey {
			p.rig.Canvas, err = s.canvasSize()
		} else {
			p.rig.Feet, err = s.point()
		}
		if err != nil {
			return err
		}
	}
	return requireKeys("it", 0, p.topLevel, canvasKey, feetKey)
}

// A partSpec is a part as a rig's file gives it.
type partSpec struct {
	art.Part
	file, parent string
	z            float64
}

// readParts adds the parts, each after its parent, and sorts them for drawing.
func (p *rigParser) readParts() error {
	entries := p.entries[partTable]
	if len(entries) > maxRigParts {
		return tooManyInRig(maxRigParts, "parts")
	}
	names := entryNames(entries)
	var specs []partSpec
	for _, entry := range entries {
		spec, err := readPart(entry, names)
		if err != nil {
			return err
		}
		specs = append(specs, spec)
	}
	if err := p.addParts(slices.Clone(specs)); err != nil {
		return err
	}
	slices.SortStableFunc(specs, func(a, b partSpec) int { return cmp.Compare(a.z, b.z) })
	for _, spec := range specs {
		p.rig.DrawOrder = append(p.rig.DrawOrder, p.rig.PartIndex(spec.Name))
	}
	return nil
}

func readPart(entry *rigEntry, partNames []string) (partSpec, error) {
	spec := partSpec{Part: art.Part{Name: entry.name}, file: entry.name}
	for _, s := range entry.settings {
		var err error
		switch key := entryKey(s); key {
		case fileKey:
			spec.file, err = s.pictureName()
		case parentKey:
			spec.parent, err = s.name()
			if spec.parent != "" && !slices.Contains(partNames, spec.parent) {
				err = s.unknownName("part", spec.parent, partNames)
			}
		case pivotKey:
			spec.Pivot, err = s.point()
		case zKey:
			spec.z, err = s.number(-maxRigZ, maxRigZ)
		case lagKey:
			spec.Lag, err = s.number(0, 1)
		default:
			err = s.unknownName("key", key, partKeys)
		}
		if err != nil {
			return partSpec{}, err
		}
	}
	return spec, requireKeys("the part "+entry.name, entry.line, entry.settings, pivotKey)
}

// addParts adds parts to the rig in an order in which each follows its parent. It overwrites the slice.
func (p *rigParser) addParts(waiting []partSpec) error {
	isReady := func(spec partSpec) bool { return spec.parent == "" || slices.Contains(p.partNames, spec.parent) }
	for len(waiting) > 0 {
		i := slices.IndexFunc(waiting, isReady)
		if i < 0 {
			return parentLoopError(waiting)
		}
		spec := waiting[i]
		spec.Parent = slices.Index(p.partNames, spec.parent)
		p.rig.Parts = append(p.rig.Parts, spec.Part)
		p.partNames = append(p.partNames, spec.Name)
		p.partFiles = append(p.partFiles, spec.file)
		waiting = slices.Delete(waiting, i, i+1)
	}
	return nil
}

// parentLoopError describes a loop among parts whose parents are all among them too.
func parentLoopError(specs []partSpec) error {
	var chain []string
	name := specs[0].Name
	for !slices.Contains(chain, name) {
		chain = append(chain, name)
		name = specs[slices.IndexFunc(specs, func(spec partSpec) bool { return spec.Name == name })].parent
	}
	return settingError{what: "its parents form a loop: " + describeLoop(chain, name), remedy: "Change one of them."}
}

// describeLoop describes the loop that a chain of names forms when one of its names is repeated at its end.
func describeLoop(chain []string, repeated string) string {
	return strings.Join(chain[slices.Index(chain, repeated):], " → ") + " → " + repeated
}

func (p *rigParser) readHands() error {
	for _, name := range handParts {
		if !slices.Contains(p.partNames, name) {
			const remedy = "Add it: the hands show the gestures."
			return settingError{what: fmt.Sprintf("it has no [part.%s]", name), remedy: remedy}
		}
	}
	p.rig.Hands = map[string]string{}
	for _, s := range p.hands {
		if !slices.Contains(handKeys, s.key) {
			what := fmt.Sprintf("hands has no key %.40q", s.key)
			return settingError{line: s.line, what: what, remedy: "Its keys are rest, F, P, S, W, D, C and K."}
		}
		name, err := s.pictureName()
		if err != nil {
			return err
		}
		p.rig.Hands[handLetter(s.key)] = name
	}
	for _, key := range handKeys {
		if _, ok := p.rig.Hands[handLetter(key)]; !ok {
			const remedy = "Give hands a picture for each of rest, F, P, S, W, D, C and K."
			return settingError{what: "it has no hands." + handLetter(key), remedy: remedy}
		}
	}
	return nil
}

// handLetter returns the key in Rig.Hands for one of handKeys.
func handLetter(key string) string {
	if key == restHandKey {
		return key
	}
	return strings.ToUpper(key)
}

func (p *rigParser) readLandmarks() error {
	p.rig.Landmarks = map[string]art.Landmark{}
	for _, entry := range p.entries[landmarkTable] {
		if !slices.Contains(landmarkNames, entry.name) {
			return setting{line: entry.line}.unknownName("landmark", entry.name, landmarkNames)
		}
		landmark, err := p.readLandmark(entry)
		if err != nil {
			return err
		}
		p.rig.Landmarks[entry.name] = landmark
	}
	return nil
}

func (p *rigParser) readLandmark(entry *rigEntry) (art.Landmark, error) {
	var landmark art.Landmark
	for _, s := range entry.settings {
		var err error
		switch key := entryKey(s); key {
		case partKey:
			landmark.Part, err = p.partIndex(s, normaliseName(s.value))
		case atKey:
			landmark.At, err = s.point()
		default:
			err = s.unknownName("key", key, []string{partKey, atKey})
		}
		if err != nil {
			return art.Landmark{}, err
		}
	}
	return landmark, requireKeys("the landmark "+entry.name, entry.line, entry.settings, partKey, atKey)
}

// partIndex returns the index of a part that a setting names.
func (p *rigParser) partIndex(s setting, name string) (int, error) {
	i := slices.Index(p.partNames, name)
	if i < 0 {
		return 0, s.unknownName("part", name, p.partNames)
	}
	return i, nil
}

// handPictureNames returns the name of the picture of each gesture for each of a rig's hands.
func handPictureNames(rig *art.Rig) []string {
	var names []string
	for _, part := range handParts {
		for _, hand := range rig.Hands {
			names = append(names, part+"-"+hand)
		}
	}
	return names
}

// rigPictureNames returns the names of all the pictures that a rig can show, sorted.
func rigPictureNames(rig *art.Rig) []string {
	names := map[string]bool{}
	for _, name := range handPictureNames(rig) {
		names[name] = true
	}
	for _, pose := range rig.Poses {
		for _, joint := range pose {
			names[joint.Picture] = true
		}
	}
	delete(names, "")
	return slices.Sorted(maps.Keys(names))
}
