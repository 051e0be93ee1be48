package themes

import (
	"fmt"
	"slices"

	"spellcast/internal/media/art"
)

// maxPoseAngle limits the angle of a joint, in degrees.
const maxPoseAngle = 720

// These are the keys of a pose.
const (
	baseKey   = "base"
	mirrorKey = "mirror"
	angleKey  = "angle"
	useKey    = "use"
	moveKey   = "move"
)

var poseKeys = []string{baseKey, mirrorKey, angleKey, useKey, moveKey}

func (p *rigParser) readPoses() error {
	entries := p.entries[poseTable]
	if len(entries) > maxRigPoses {
		return tooManyInRig(maxRigPoses, "poses")
	}
	if findEntry(entries, art.PoseIdle) == nil {
		return settingError{what: "it has no [pose.idle]", remedy: "Add it: it stands in for every missing pose."}
	}
	p.rig.Poses = map[string]art.Pose{}
	for _, entry := range entries {
		keys, err := p.keyJoints(entry, nil)
		if err != nil {
			return err
		}
		p.rig.Poses[entry.name] = p.rig.NewPose(keys)
	}
	return nil
}

// keyJoints returns the joints of a pose. The chain names the poses that are waiting for this one as their base.
func (p *rigParser) keyJoints(entry *rigEntry, chain []string) ([]art.KeyJoint, error) {
	if slices.Contains(chain, entry.name) {
		what := "its bases form a loop: " + describeLoop(chain, entry.name)
		return nil, settingError{what: what, remedy: "Change one of them."}
	}
	keys, err := p.baseJoints(entry, chain)
	if err != nil {
		return nil, err
	}
	for _, s := range entry.settings {
		if err := p.applyPoseSetting(keys, s); err != nil {
			return nil, err
		}
	}
	return keys, nil
}

// baseSetting returns the setting that names the base of a pose, if there is one.
func baseSetting(entry *rigEntry) (setting, bool) {
	i := slices.IndexFunc(entry.settings, func(s setting) bool { return s.key == baseKey && entryKey(s) == baseKey })
	if i < 0 {
		return setting{}, false
	}
	return entry.settings[i], true
}

// baseJoints returns the joints from which a pose starts: those of its base, or else the parts as they are drawn.
func (p *rigParser) baseJoints(entry *rigEntry, chain []string) ([]art.KeyJoint, error) {
	s, ok := baseSetting(entry)
	if !ok {
		keys := make([]art.KeyJoint, len(p.partFiles))
		for i, file := range p.partFiles {
			keys[i].Picture = file
		}
		return keys, nil
	}
	name, err := s.name()
	if err != nil {
		return nil, err
	}
	base := findEntry(p.entries[poseTable], name)
	if base == nil {
		return nil, s.unknownName("pose", name, entryNames(p.entries[poseTable]))
	}
	return p.keyJoints(base, append(chain, entry.name))
}

// applyPoseSetting changes the joints as one setting of a pose says.
func (p *rigParser) applyPoseSetting(keys []art.KeyJoint, s setting) error {
	path := s.path()[2:]
	switch {
	case !slices.Contains(poseKeys, path[0]):
		return s.unknownName("key", path[0], poseKeys)
	case len(path) == 1 && s.key == baseKey:
		return nil
	case len(path) == 1 && s.key == mirrorKey:
		return p.applyMirror(keys, s)
	case len(path) != 2 || path[0] == baseKey || path[0] == mirrorKey:
		what := fmt.Sprintf("%.80s cannot be set like this", entryKey(s))
		const remedy = `Write angle = { head = 5 }, use = { head = "head-glad" }, move = { hat = [0, -9] }, ` +
			`mirror = ["hand-l"] or base = "idle".`
		return settingError{line: s.line, what: what, remedy: remedy}
	}
	i, err := p.partIndex(s, s.key)
	if err != nil {
		return err
	}
	switch path[0] {
	case angleKey:
		keys[i].Angle, err = s.number(-maxPoseAngle, maxPoseAngle)
	case useKey:
		keys[i].Picture, err = s.pictureName()
	case moveKey:
		keys[i].Move, err = s.point()
	}
	return err
}

// applyMirror mirrors the parts that a setting lists, and no others.
func (p *rigParser) applyMirror(keys []art.KeyJoint, s setting) error {
	names, err := s.names()
	if err != nil {
		return err
	}
	for _, name := range names {
		if _, err := p.partIndex(s, name); err != nil {
			return err
		}
	}
	for i, name := range p.partNames {
		keys[i].IsMirrored = slices.Contains(names, name)
	}
	return nil
}

// unusedPoses returns a warning for each pose that the stage never asks for, and that is not the base of another.
func (p *rigParser) unusedPoses() []settingError {
	used := slices.Clone(art.PoseNames)
	for _, entry := range p.entries[poseTable] {
		if s, ok := baseSetting(entry); ok {
			used = append(used, normaliseName(s.value))
		}
	}
	var warnings []settingError
	for _, entry := range p.entries[poseTable] {
		if !slices.Contains(used, entry.name) {
			warning := setting{line: entry.line}.unknownName("pose", entry.name, art.PoseNames)
			warning.what = fmt.Sprintf("the game never shows a pose named %.40q", entry.name)
			warnings = append(warnings, warning)
		}
	}
	return warnings
}
