package themes

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"spellcast/internal/media/art"
)

// manualRig returns the example of a rig in the manual.
func manualRig(t *testing.T) string {
	t.Helper()
	_, rest, _ := strings.Cut(strings.ReplaceAll(readFile(t, "../docs/themes.md"), "\r", ""), "```toml\ncanvas")
	rig, _, _ := strings.Cut(rest, "```")
	return "canvas" + rig
}

func mustParseRig(t *testing.T, text string) *art.Rig {
	t.Helper()
	rig, warnings, err := parseRig([]byte(text))
	if err != nil || warnings != nil {
		t.Fatal(err, warnings)
	}
	return rig
}

// A plainRig is a rig's file as the TOML library decodes it, against which the game's own reading is checked.
type plainRig struct {
	Feet [2]float64
	Part map[string]struct {
		Parent string
		Pivot  [2]float64
		Z      float64
	}
	Pose map[string]plainPose
}

type plainPose struct {
	Base   string
	Angle  map[string]float64
	Move   map[string][2]float64
	Mirror []string
}

// transform follows the formula at the top of the default rig's file.
func (r plainRig) transform(pose, name string) art.Matrix {
	if name == "" {
		return art.Translation(-r.Feet[0], -r.Feet[1])
	}
	var chain []plainPose
	for base := pose; base != ""; base = r.Pose[base].Base {
		chain = append(chain, r.Pose[base])
	}
	var angle float64
	var move [2]float64
	scaleX := 1.0
	for _, p := range slices.Backward(chain) {
		if value, ok := p.Angle[name]; ok {
			angle = value
		}
		if value, ok := p.Move[name]; ok {
			move = value
		}
		if slices.Contains(p.Mirror, name) {
			scaleX = -1
		} else if p.Mirror != nil {
			scaleX = 1
		}
	}
	part := r.Part[name]
	return r.transform(pose, part.Parent).Translate(move[0], move[1]).Translate(part.Pivot[0], part.Pivot[1]).
		Rotate(angle).Scale(scaleX, 1).Translate(-part.Pivot[0], -part.Pivot[1])
}

func TestEveryKeyPoseFollowsTheFormula(t *testing.T) {
	for _, text := range []string{readFile(t, "../assets/themes/default/figures/rig.toml"), manualRig(t)} {
		var plain plainRig
		if err := toml.Unmarshal([]byte(text), &plain); err != nil {
			t.Fatal(err)
		}
		rig := mustParseRig(t, text)
		if len(rig.Poses) != len(plain.Pose) || len(rig.DrawOrder) != len(plain.Part) {
			t.Fatalf("the rig has %d poses and draws %d parts", len(rig.Poses), len(rig.DrawOrder))
		}
		byZ := func(a, b int) int {
			return cmp.Compare(plain.Part[rig.Parts[a].Name].Z, plain.Part[rig.Parts[b].Name].Z)
		}
		if !slices.IsSortedFunc(rig.DrawOrder, byZ) {
			t.Errorf("the parts are drawn in the order %v", rig.DrawOrder)
		}
		for name, pose := range rig.Poses {
			for i, transform := range rig.Transforms(pose) {
				for _, p := range []art.Point{{}, {X: 800}, {Y: 800}} {
					got, want := transform.Apply(p), plain.transform(name, rig.Parts[i].Name).Apply(p)
					if math.Hypot(got.X-want.X, got.Y-want.Y) > 1e-6 {
						t.Errorf("in %s, %s maps %v to %v, want %v", name, rig.Parts[i].Name, p, got, want)
					}
				}
			}
		}
	}
}

func TestAPoseStartsFromItsBase(t *testing.T) {
	rig := mustParseRig(t, manualRig(t)+`
[pose.hit]
base = "hurt"
mirror = []
[pose.hurt]
base = "cast"
use = { body = "bruised.png" }
mirror = ["body"]
[pose.weary]
`)
	want := slices.Clone(rig.Poses[art.PoseCast])
	want[0].Picture = "bruised"
	if got := rig.Poses[art.PoseHit]; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := rig.Poses[art.PoseWeary]; got == nil || got[1] != (art.Joint{Picture: "hand-l-rest"}) {
		t.Errorf("the empty pose is %v", got)
	}
}

func TestARigMayBeSavedAndSpeltInOtherWays(t *testing.T) {
	clean := manualRig(t)
	for name, text := range map[string]string{
		"CRLF and a byte-order mark": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"capitals":                   strings.ToUpper(clean),
		"underscores":                strings.ReplaceAll(clean, "hand-", "hand_"),
		"dotted keys":                strings.Replace(clean, " = { hand-l = [60, 0] }", ".hand-l = [6e1, 0.0]", 1),
		"a comment in a list":        strings.Replace(clean, "[840, 800]", "[\n840, # wide\n800, # tall\n]", 1),
	} {
		if !reflect.DeepEqual(mustParseRig(t, text), mustParseRig(t, clean)) {
			t.Errorf("%s: the rig differs", name)
		}
	}
}

func TestABrokenRigIsExplainedAndInherited(t *testing.T) {
	repeated := func(format string, count int) (text string) {
		for i := range count {
			text += fmt.Sprintf(format, i, i, i, i)
		}
		return text + "[pose.idle]"
	}
	for _, test := range []struct{ from, to, want string }{
		{`parent = "body"`, `parent = "bdy"`, `line 10: there is no part "bdy". Did you mean body?`},
		{"[part.body]", "[part.body]\nparent = 'hand-r'", "its parents form a loop: body → hand-r → body"},
		{"[pose.idle]", "[pose.rest]", "it has no [pose.idle]"},
		{"[pose.idle]", "[pose.idle]\nbase = 'cast'", "its bases form a loop: idle → cast → idle"},
		{`base = "idle"`, `base = "idel"`, `there is no pose "idel". Did you mean idle?`},
		{"[part.hand-r]", "[part.paw]", "it has no [part.hand-r]"},
		{"hands =", "# hands =", "it has no hands.rest"},
		{`, K = "knife"`, "", "it has no hands.K"},
		{"K =", "X =", `hands has no key "x"`},
		{"feet =", "# feet =", "it has no feet"},
		{"canvas =", "canvass =", "Did you mean canvas?"},
		{"[pose.cast]", "[poses.cast]", `there is no table "poses". Did you mean pose?`},
		{"[part.body]", "[[part]]", "part.pivot cannot be set like this"},
		{"pivot = [420, 780]", "", "line 5: the part body has no pivot"},
		{"pivot = [420", "pivit = [420", `line 6: there is no key "pivit". Did you mean pivot?`},
		{"move =", "moves =", "Did you mean move?"},
		{"move = { hand-l = [60, 0] }", "move = [60, 0]", "move cannot be set like this"},
		{"move = { hand-l = [60, 0] }", "mirror = ['hand']", `there is no part "hand"`},
		{"move = { hand-l = [60, 0] }", "mirror = 'body'", "pose.cast.mirror is not a list of names"},
		{"eyes =", "eye =", "Did you mean eyes?"},
		{"body = 10", "bod = 10", "Did you mean body?"},
		{"body = 10", "body = nan", "pose.cast.angle.body is not a number from -720 to 720"},
		{"[60, 0]", "[inf, 0]", "is not two numbers from -4096 to 4096"},
		{"[60, 0]", "[60]", "is not two numbers"},
		{"[840, 800]", "[840, 1e9]", "canvas is not two numbers from 16 to 2048"},
		{"z = 1", "lag = 2", "lag is not a number from 0 to 1"},
		{"z = 1", "z = 1\nz = 2", "cannot be read"},
		{"[pose.idle]", repeated("[part.p%d]\npivot = [%d, %d]\nz = %d\n", 62), "it has over 64 parts"},
		{"[pose.idle]", repeated("[pose.p%d]\nuse = {body='a%d', hand-l='b%d', hand-r='c%d'}\n", 63), "over 64 poses"},
		{"[pose.idle]", repeated("[pose.p%d]\nuse = {body='a%d', hand-l='b%d', hand-r='c%d'}\n", 40), "128 pictures"},
	} {
		text := strings.Replace(manualRig(t), test.from, test.to, 1)
		theme := mustLoad(t, "", fileTree{"figures/rig.toml": text}.asDir(t))
		if faults := theme.Faults(); len(faults) != 1 || !strings.Contains(faults[0].String(), test.want) {
			t.Errorf("got %v, want %s", theme.Problems, test.want)
		}
		if theme.Art().Figures[0].Rig != Default().Art().Figures[0].Rig {
			t.Errorf("the rig with the fault %q is used", test.want)
		}
	}
}
