package stake

import (
	"cmp"
	"slices"
	"strings"

	"kirohook/bridge/state"
)

// A push is a call of git push, with the remote that it goes to.
type push struct {
	gitCall
	all    *refs
	config map[string][]string
	remote string
}

func (p push) setting(key string) string {
	if values := p.config[key]; len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

func (c gitCall) push() {
	all, err := c.current()
	if c.failed(err) {
		return
	}
	config, err := c.settings()
	if c.failed(err) {
		return
	}
	p := push{gitCall: c, all: all, config: config}
	branch := "branch." + short(all.head)
	p.remote = cmp.Or(p.setting(branch+".pushremote"), p.setting("remote.pushdefault"), p.setting(branch+".remote"), "origin")
	var refspecs []string
	if len(c.operands) > 0 {
		p.remote, refspecs = c.operands[0], c.operands[1:]
	}
	// Only the usual layout says which of our names stands for a branch of the remote.
	usual := slices.ContainsFunc(config["remote."+p.remote+".fetch"], func(refspec string) bool { return strings.Contains(refspec, ":"+remotes+p.remote+"/") })
	if all.lost || !usual {
		c.cannotResolve()
		return
	}
	mirrors := c.Has("--mirror") || p.setting("remote."+p.remote+".mirror") == "true"
	if len(refspecs) == 0 {
		refspecs = p.implied(mirrors)
	}
	if mirrors || c.Has("--tags", "--follow-tags", "--prune") {
		c.cannotResolve() // What tags the remote has is not recorded by a fetch.
	}
	for i := 0; i < len(refspecs); i++ {
		refspec := refspecs[i]
		if refspec == "tag" && i+1 < len(refspecs) {
			i++
			refspec = tags + refspecs[i]
		}
		if c.Has("-d", "--delete") {
			refspec = ":" + refspec
		}
		p.send(refspec, mirrors || c.Has("-f", "--force", "--force-with-lease"))
	}
}

// implied gives the refspecs of a push that names none.
func (p push) implied(mirrors bool) (refspecs []string) {
	mode := p.setting("push.default")
	switch configured := p.config["remote."+p.remote+".push"]; {
	case mirrors || p.Has("--all", "--branches"):
		refspecs = p.all.named(heads)
		for _, name := range p.all.named(remotes + p.remote + "/") {
			if branch := strings.TrimPrefix(name, remotes+p.remote+"/"); (mirrors || p.Has("--prune")) && p.all.at[heads+branch] == "" {
				refspecs = append(refspecs, ":"+branch)
			}
		}
		return refspecs
	case p.Has("--tags"), mode == "nothing":
		return nil
	case len(configured) > 0:
		return configured
	case mode == "matching":
		return slices.DeleteFunc(p.all.named(heads), func(name string) bool { return p.all.at[remotes+p.remote+"/"+short(name)] == "" })
	}
	return []string{"HEAD" + p.upstream(p.all.head)}
}

// upstream is the second half of the refspec for a branch that push.default sends to its upstream, or empty.
func (p push) upstream(name string) string {
	merge := p.setting("branch." + short(name) + ".merge")
	if mode := p.setting("push.default"); merge == "" || mode != "upstream" && mode != "tracking" {
		return ""
	}
	return ":" + merge
}

func (p push) send(refspec string, force bool) {
	refspec, plus := strings.CutPrefix(refspec, "+")
	if !strings.Contains(refspec, ":") && refspec != "HEAD" {
		refspec += p.upstream(refspec)
	}
	source, target, _ := strings.Cut(refspec, ":")
	name := source
	switch {
	case strings.Contains(refspec, "*"), refspec == ":":
		p.cannotResolve()
		return
	case source == "HEAD" || source == "@":
		name = p.all.head
	case p.all.at[heads+source] != "":
		name = heads + source
	case p.all.at[tags+source] != "":
		name = tags + source
	}
	target = cmp.Or(target, name)
	tracking := remotes + p.remote + "/" + strings.TrimPrefix(target, heads)
	theirs := p.all.at[tracking]
	if source == "" {
		p.deleteBranch(tracking)
		return
	}
	tip := p.all.at[name]
	if tip == "" {
		tip, _ = p.commit(source)
	}
	if tip == "" || target == "HEAD" {
		p.cannotResolve()
		return
	}
	kind, known := oldBranch, []string{theirs}
	if theirs == "" {
		kind, known = newBranch, p.all.objects(remotes+p.remote+"/")
	}
	if strings.HasPrefix(target, tags) || strings.HasPrefix(name, tags) && theirs == "" && !strings.HasPrefix(target, heads) {
		kind, tracking = tagRef, p.remote
	}
	list, ok := p.between(tip, known)
	if list.fate, list.kind, list.ref, list.from, list.more = state.Pushed, kind, short(tracking), short(name), p.all.grown[name]; ok {
		p.tell(list)
	}
	if (force || plus) && kind == oldBranch {
		list, ok := p.between(theirs, []string{tip})
		if list.fate, list.ref, list.atLeast = state.Dropped, short(tracking), list.atLeast || p.all.rewritten[name]; ok {
			p.tell(list)
		}
	}
}

// deleteBranch notes the commits that none of the remote's other branches holds.
func (p push) deleteBranch(tracking string) {
	theirs := p.all.at[tracking]
	if theirs == "" {
		p.cannotResolve()
		return
	}
	delete(p.all.at, tracking)
	if list, ok := p.between(theirs, p.all.objects(remotes+p.remote+"/")); ok {
		list.fate, list.kind, list.ref = state.Dropped, deletedBranch, short(tracking)
		p.tell(list)
	}
}
