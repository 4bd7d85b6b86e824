package risk

import "strings"

const everyProcess = "*"

// signal rates a kill by what the processes before it were picked by, as in
// `ps aux | grep kirohook | awk '{print $2}' | xargs kill`.
func (s *scan) signal(c call) {
	args := strings.Join(c.args, " ")
	switch {
	case c.name == "ps" && !c.flag("-p|-C|--pid|--ppid"):
		s.processes = everyProcess
	case like(c.name, "ps|pgrep|pidof|lsof"):
		s.processes = args
	case s.processes != "" && (c.is("grep|egrep|rg !-v") || c.name == "awk" && like(args, "*/*/*|*==*")):
		if s.spend(len(s.processes)) {
			s.processes += args
		}
	case c.is("pkill|killall -u|-U|--user") && len(c.operands("-u|-U|--user")) == 0:
		s.high(stopsMachine)
	case c.name != "kill":
	case len(c.args) > 1 && c.args[len(c.args)-1] == "-1": // last, it is not a signal
		s.high(stopsMachine)
	case known(args):
	case s.processes == everyProcess && has(args, listed):
		s.high(stopsMachine)
	case like(strings.ToLower(s.processes), "*kiro*|*opencode*|*openclaw*"):
		s.high(tampers)
	}
}
