package shell

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"kirohook/bridge/internal/policy/internal/places"
	"kirohook/bridge/internal/tools"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/risk"
)

const maxFile = 1 << 20

// resolve follows a path that is known in full.
func (c *call) resolve(path tools.Word) (p places.Place, ok bool) {
	if path.Certainty != tools.Literal || !c.w.spend(1) {
		return p, false
	}
	p = c.w.places.Resolve(c.folder, path.Text)
	c.w.ReadDisk = true
	for _, link := range p.Links {
		c.rely(link)
	}
	return p, p.Real != ""
}

// candidates gives the places that a path may mean. A name that ends with a
// number or the like may be a new one, or any that starts in the same way.
func (c *call) candidates(path tools.Word) (all []places.Place, ok bool) {
	c.acted = true
	paths := []tools.Word{path}
	if path.Certainty == tools.Plain {
		folder, prefix := filepath.Split(path.Text)
		names, ok := c.w.places.Names(c.folder, folder+".")
		if !ok {
			return nil, false
		}
		paths = []tools.Word{literal(path.Text + standIn)}
		for _, name := range names {
			// In a temporary folder such a name is a new one, and other programs' files there often share its start.
			if strings.HasPrefix(name, prefix) && (prefix == "" || !madeUp(path) || c.w.places.Inside(c.w.places.Resolve(c.folder, folder))) {
				paths = append(paths, literal(folder+name))
			}
		}
	}
	for _, path := range paths {
		p, ok := c.resolve(path)
		if !ok {
			return nil, false
		}
		all = append(all, p)
	}
	return all, true
}

func (c *call) show(p places.Place) string {
	shown := []rune(c.w.places.Show(p.Real))
	if len(shown) > maxShown {
		shown = append([]rune("…"), shown[len(shown)-maxShown+1:]...)
	}
	return Shorten(string(shown))
}

func (c *call) List(path tools.Word) {
	c.acted = true
	if path.Certainty == tools.Below {
		path = literal(path.Text)
	}
	if p, ok := c.resolve(path); ok {
		c.look(p)
	}
}

// look judges seeing the names at a place.
func (c *call) look(p places.Place) {
	switch m := c.w.places; {
	case m.KiroHook(p):
		c.block(Final, words.PolicyKiroHook)
	case !m.Inside(p) && m.Secret(p):
		c.block(High, words.PolicyPrivate, c.show(p))
	}
}

func (c *call) Read(path tools.Word) { c.readPath(path, false) }

func (c *call) Search(path tools.Word) { c.readPath(path, true) }

func (c *call) SearchLinked(path tools.Word) {
	if c.w.lenient() {
		return
	}
	root, ok := c.resolve(path)
	var targets []places.Place
	if ok {
		targets, ok = c.w.places.LinkedBelow(root)
	}
	if !ok {
		c.unresolved()
	}
	for _, target := range targets {
		c.readPlace(target, true)
	}
}

func (c *call) readPath(path tools.Word, deep bool) {
	if isStream(path) || path == literal("/dev/stdin") {
		return
	}
	if path.Certainty == tools.Below {
		path, deep = literal(path.Text), true
		c.readAll(path)
	}
	all, ok := c.candidates(path)
	if !ok && !c.w.lenient() {
		c.unresolved()
	}
	for _, p := range all {
		if c.readPlace(p, deep); deep && p.IsDir() && !c.w.places.Inside(p) {
			c.readAll(literal(p.Real))
		}
		if !c.w.lenient() {
			c.w.effect(words.EffectReads, c.show(p))
		}
	}
}

// readAll judges reading any of the files in a folder, such as those that find
// prints. It looks only at the folder's top, where credentials usually lie.
func (c *call) readAll(folder tools.Word) {
	names, ok := c.w.places.Names(c.folder, folder.Text)
	if !ok {
		c.unresolved()
	}
	for _, name := range names {
		if p, ok := c.resolve(literal(folder.Text + "/" + name)); ok && !p.IsDir() && (len(p.Links) > 0 || c.w.places.Secret(p)) {
			c.readPlace(p, false)
		}
	}
}

func (c *call) readPlace(p places.Place, deep bool) {
	switch m := c.w.places; {
	case m.KiroHook(p):
		c.block(Final, words.PolicyKiroHook)
	case m.Secret(p):
		c.block(High, words.PolicyPrivate, c.show(p))
	case m.Private(p, deep || p.IsDir()):
		c.block(Strays, words.PolicyPrivate, c.show(p))
	case p.Info != nil && !p.IsDir() && !p.IsFile():
		c.block(Strays, words.PolicyNotOneFile, c.show(p))
	}
	if len(c.w.rules) > 0 && len(p.Links) > 0 {
		c.rated(risk.Access("read", []string{p.Real}, c.Project(), c.w.rules))
	}
}

// rated reports a rating if it is high.
func (c *call) rated(rating risk.Rating) {
	if rating.Level != risk.High {
		return
	}
	obstacle := High
	if rating.Tampers() {
		obstacle = Final
	}
	c.block(obstacle, words.PolicyHigh, Reason(rating))
}

func (c *call) Load(path string) ([]byte, error) {
	if c.w.trace != nil && !strings.Contains(path+"/", "/.git/") {
		c.w.trace.SeeksScript = true
	}
	p, ok := c.resolve(literal(path))
	if ok {
		c.rely(p.Real)
		c.w.loads(c, p)
	}
	if ok && (p.Info == nil || p.IsDir()) {
		return nil, fs.ErrNotExist
	}
	text, err := readSmall(p)
	if err != nil || !c.w.spend(len(text)>>12) {
		c.block(Unusual, words.PolicyUnreadable, Shorten(filepath.Base(path)))
		return nil, fs.ErrInvalid
	}
	return text, nil
}

func readSmall(p places.Place) ([]byte, error) {
	if !p.IsFile() || p.Info.Size() > maxFile {
		return nil, errors.New("not a small regular file")
	}
	file, err := os.Open(p.Real)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxFile))
}

func (c *call) Glob(pattern string) []string {
	matches, ok := c.w.glob(c.folder, pattern)
	if !ok {
		c.block(Unusual, words.PolicyUnreadable, Shorten(pattern))
	}
	return matches
}
