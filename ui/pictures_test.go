//go:build pictures

package ui_test

import (
	"cmp"
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"spellcast/duel"
	"spellcast/internal/testutil/fixture"
	"spellcast/internal/testutil/process"
	"spellcast/internal/testutil/xvfb"
	"spellcast/ui/internal/board"
	"spellcast/ui/internal/scene"
)

var folder = flag.String("folder", "", "where the pictures go")

// A size is a window, in points, on a display of some density.
type size struct {
	name          string
	width, height float64
	density       float64
}

var sizes = []size{{"small", 900, 480, 1}, {"usual", 1280, 800, 1}, {"125", 1280, 800, 1.25}, {"200", 1280, 800, 2}}

// A camera takes pictures of the real program at one size.
type camera struct {
	*xvfb.Display
	size
	prefix string
}

func (z size) camera(t *testing.T, prefix, settings string, args ...string) *camera {
	t.Helper()
	w, h := int(z.width*z.density), int(z.height*z.density)
	c := &camera{xvfb.Open(t, w+100, h+200), z, z.name + "-" + prefix}
	c.Run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", fmt.Sprint("Xft.dpi:\t", 96*z.density))
	c.Move(image.Pt(w+50, h+50))
	cmd, home := process.Command(t, append(args, "--mute", "--theme", cmp.Or(os.Getenv("THEME"), "default"))...), t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "settings.toml"), []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd.Env = append(cmd.Env, "SPELLCAST_HOME="+home)
	c.Launch(cmd, w, h)
	c.StablePicture(c.window())
	return c
}

func (c *camera) window() image.Rectangle {
	return image.Rect(0, 0, int(c.width*c.density), int(c.height*c.density))
}

// keys presses keys one at a time, since those of one tick have no order.
func (c *camera) keys(keys string) *camera {
	c.Do("key --delay 120 " + keys)
	return c
}

func (c *camera) point(p scene.Point) *camera {
	c.Move(image.Pt(int(p.X*c.density), int(p.Y*c.density)))
	return c
}

func (c *camera) take(name string) *camera {
	c.Save(filepath.Join(*folder, c.prefix+"-"+name+".png"), c.StablePicture(c.window()))
	return c
}

func tabs(n int) string { return " " + strings.Repeat("Tab ", n) }

const still = `animation = "off"`

func TestPicturesOfMenus(t *testing.T) {
	for _, z := range sizes {
		t.Run(z.name, func(t *testing.T) {
			addr, _ := process.Serve(t, "--seats", "5", "--bot", "apprentice")
			c := z.camera(t, "menu", "scale = 9000").take("notice").keys("Return").take("title")
			c.keys("Tab Tab Return").take("set-up").keys("Escape b").take("spellbook")
			c.keys("Escape" + tabs(7) + "Return").take("settings")
			c.keys("Escape" + tabs(4) + "Return").take("host").keys(tabs(7) + "space Tab Tab Tab Tab space").take("host-eight")
			c.keys("Escape Escape" + tabs(5) + "Return colon x Return").take("join").keys("BackSpace BackSpace")
			c.Do("type " + addr)
			c.keys("Return").take("waiting").keys("Escape")
			for _, name := range fixture.LongNames[:6] {
				process.Start(t, process.Command(t, "bot", addr, "--name", name))
			}
			c.keys(tabs(5) + "Return" + tabs(6) + "Return").take("lobby").keys("Return").take("new-table")
			c.keys("Escape Escape Escape" + tabs(4) + "Return" + tabs(18) + "space Tab Tab Return sleep 1").take("hosting").keys("Escape")
		})
	}
}

func TestPicturesOfDuels(t *testing.T) {
	for _, z := range sizes {
		for _, position := range []func() fixture.Position{
			func() fixture.Position { return fixture.Duel("SD FW WS WD PW SW DF", "PW SW FP WW DF FP FS") },
			func() fixture.Position {
				p := fixture.Crowd([]string{"Blue", "Красная", "緑の魔法使い", "Αθηνά"}, 4, 26)
				p.Setup.Seats[0].Team, p.Setup.Seats[2].Team = 1, 1
				return p
			},
			func() fixture.Position { return fixture.Crowd(fixture.LongNames, 20, 200) },
		} {
			p := position()
			n := fmt.Sprint(len(p.Players))
			t.Run(z.name+"/"+n, func(t *testing.T) {
				l := board.Arrange(scene.Rect{W: z.width, H: z.height}, len(p.Players), 1)
				own, away := l.Lanes[len(l.Lanes)-1], scene.Point{X: z.width + 20, Y: z.height + 20}
				c := z.camera(t, n, still, "join", p.Serve(t)).keys("d")
				c.point(own.Tile(duel.Right, 0).Centre()).Do("mousedown 1 sleep 0.3 mousemove_relative -- 150 -150")
				c.take("selector").keys("p").Do("mouseup 1")
				c.point(away).take("duel")
				c.point(l.Lanes[0].Tile(duel.Right, 1).Centre()).take("hover")
				c.point(l.Lanes[0].Hints.Centre().Add(0, -l.Lanes[0].Hints.H/4)).take("spell")
				c.point(l.PlanBar.Centre().Add(-l.PlanBar.W/20, 0)).Do("click 1")
				c.take("aim").keys("Escape").point(away).keys("b Down Down Left").take("spellbook")
				c.keys("Escape question").take("keys").keys("Escape l c k").take("warning")
				c.keys("l p p Return").take("surrender")
			})
		}
	}
}

func TestPicturesOfHints(t *testing.T) {
	for _, z := range sizes {
		for _, bots := range []int{1, 7} {
			t.Run(fmt.Sprint(z.name, "/", bots+1), func(t *testing.T) {
				c := z.camera(t, fmt.Sprint(bots+1), still, append([]string{"play", "--seed", "1"}, slices.Repeat([]string{"--bot=adept"}, bots)...)...)
				c.keys("s w Return sleep 1 key --delay 120 f w Return sleep 1 key h sleep 2").take("hint")
			})
		}
	}
}

func TestPicturesOfLessons(t *testing.T) {
	for _, z := range sizes {
		t.Run(z.name, func(t *testing.T) {
			c := z.camera(t, "lesson", still+"\nlessons = ['missile', 'hands', 'overlap']").take("welcome")
			c.keys("Escape" + tabs(3) + "Return").take("list").keys("Return").take("first").keys("Tab Return").take("selector")
			c.keys("f p Return").take("riddle").keys("f minus Return").take("failed")
			c.keys("Return f p Return p minus Return p minus Return").take("passed").keys("Return f p Return w k").take("aim")
			c.keys("Escape Return Up Up Return" + tabs(7) + "Return f minus Return f minus Return").take("hand")
			c.keys("Escape Return Up Up Return" + tabs(8) + "Return").take("duel")
		})
	}
}

func TestPicturesOfThePast(t *testing.T) {
	for _, z := range sizes {
		t.Run(z.name, func(t *testing.T) {
			c := z.camera(t, "past", still, "play", "--seed", "4")
			for letters := range strings.FieldsSeq("sw fw ws ds fd fw df dp kw kw") {
				c.Do("key --delay 120 " + letters[:1] + " " + letters[1:] + " Return sleep 0.2 key Return")
			}
			c.keys("sleep 4 key Tab").take("end").keys("Tab Return").take("review").keys("Tab Return").take("replay")
			c.keys("question").take("keys").keys("Escape" + tabs(7) + "Return").take("play-on")
			c.keys("Escape Escape Return Up Up Return").take("list").keys(tabs(3) + "Return").take("export")
		})
	}
}

func TestPicturesOfEndings(t *testing.T) {
	for _, z := range sizes {
		t.Run(z.name, func(t *testing.T) {
			c := z.camera(t, "end", still, "join", fixture.Duel("F- F-", "-- -- SW PP PP").Serve(t))
			c.keys("f minus Return").take("question").keys("Return Escape Return").take("menu").keys("Up Return").take("give-up")
			c.keys("Return k minus Return k minus Return").take("victory").keys("Escape").take("board")
		})
		t.Run(z.name+"/fog", func(t *testing.T) {
			l := board.Arrange(scene.Rect{W: z.width, H: z.height}, 2, 1)
			c := z.camera(t, "fog", still, "join", fixture.Duel("S- P- F- -- -- -- -- -- --", "W- S- F- P- P- WW SS F- S-").Serve(t))
			c.take("duel").point(l.Lanes[0].Tile(duel.Left, 1).Centre()).take("hover")
		})
	}
}

func TestPicturesOfCompany(t *testing.T) {
	for _, z := range sizes {
		t.Run(z.name, func(t *testing.T) {
			addr, server := process.Serve(t, "--turn-time", "90s")
			c := z.camera(t, "company", still, "join", addr, "--name", "Ann")
			rival := seatRival(t, addr)
			rival.Say("Good luck! You will need it: I have been practising my Finger of Death all week.")
			c.keys("s w Return").take("waiting").keys("t").Do("type Thanks")
			c.take("chat").keys("Return BackSpace v").take("hidden")
			z.camera(t, "company", still, "join", addr, "--watch").take("watching")
			rival.Resign()
			c.keys("Return")
			for !rival.view.Over {
				rival.playTurn(t)
			}
			c.take("victory").keys("Tab Return").take("rematch")
			process.Kill(server)
			c.take("broken")
		})
	}
}

// Each family of spells is pictured several times as it flies and lands.
func TestPicturesOfSpells(t *testing.T) {
	for name, turn := range map[string][3]string{
		"missile-shield":  {"S-", "-- P-", "d minus"},
		"bolt-mirror":     {"D- F- F- D-", "-- -- -- CC WW", "d minus"},
		"fireball-cure":   {"F- S- S- D-", "-- -- D- F- W-", "d minus"},
		"fire-storm":      {"S- W- W-", "", "c"},
		"ice-storm":       {"W- S- S-", "-- W- W- S-", "c"},
		"summons-stab":    {"P- S- F-", "-- -- -- K-", "w minus"},
		"mind-wounds":     {"S- W-", "W- F- P-", "d minus"},
		"finger-of-death": {"P- W- P- F- S- S- S-", "", "d minus"},
		"dispel-poison":   {"D- W- W- F- W-", "-- -- -- S- P- F-", "d minus"},
	} {
		t.Run(name, func(t *testing.T) {
			c := sizes[1].camera(t, "spell-"+name, "", "join", fixture.Duel(fixture.Sequence(turn[0]), fixture.Sequence(turn[1])).Serve(t))
			arena := board.Arrange(scene.Rect{W: 1280, H: 800}, 2, 1).Arena
			c.keys(turn[2]).Do("key Return")
			var frames []image.Image
			for range 5 {
				time.Sleep(220 * time.Millisecond)
				frames = append(frames, c.Picture(image.Rectangle{Min: at(scene.Point{X: arena.X, Y: arena.Y}), Max: at(scene.Point{X: arena.Right(), Y: arena.Bottom()})}))
			}
			for i, frame := range frames {
				c.Save(filepath.Join(*folder, fmt.Sprintf("%s-%d.png", c.prefix, i+1)), frame)
			}
		})
	}
}
