package bridge_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"kirohook/bridge/state"
)

var (
	schedules = flag.Int("schedules", 20, "how many schedules TestSimulation runs")
	firstSeed = flag.Uint64("from", 1, "the seed of TestSimulation's first schedule")
	onlySeed  = flag.Uint64("seed", 0, "run only the schedule with this seed")
)

const stepsPerSchedule = 40

// A schedule is a run of random steps and faults, on one machine or two. The seed fixes its choices; the
// order of the bridge's goroutines is the runtime's, so a rare failure may need -count to recur.
type schedule struct {
	random   *rand.Rand
	log      []string
	count    int
	machines []*simulation
	// clockWrong says that the machines' clock has jumped away from Telegram's.
	clockWrong bool
}

// simulation is one machine of a schedule, with what it takes to judge the result.
type simulation struct {
	*world
	*schedule
	// neighbour is the other machine, if there is one.
	neighbour *simulation
	// down says that the bridge has crashed and not been started again.
	down bool

	asks    []*ask
	tasks   []*task
	reports []report
	// unfinished has the replies of turns after which the bridge could see that the work went on.
	unfinished []string
	// stopSent says that the person has sent a stop, which the bridge may carry out late.
	stopSent bool
	// notices has the text of each that the bridge said it had stored.
	notices []string

	grants []*grant
	holds  []hold
	// former is what the chats and bots before the present ones saw.
	former former
	// removal is set once the colleague is no longer allowed.
	removal *removal
	// muting is the owner's last mute or unmute.
	muting state.Inbound
	faults faults
}

// faults are what goes wrong at the points where the bridge touches the world.
type faults struct {
	sync.Mutex
	random *rand.Rand
	// fuse counts the points until a crash, if it is above 0.
	fuse int
	// rate is the chance, at each point, of a delay and of a failure.
	rate float64
}

func TestSimulation(t *testing.T) {
	from, count := *firstSeed, *schedules
	if *onlySeed != 0 {
		from, count = *onlySeed, 1
	}
	// Little lives on from one schedule to the next, so the default would collect several times in each.
	defer debug.SetGCPercent(debug.SetGCPercent(1000))
	failures := 0
	for seed := from; seed < from+uint64(count) && failures < 5; seed++ {
		if !t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) { simulate(t, seed) }) {
			failures++
		}
	}
}

func simulate(t *testing.T, seed uint64) {
	plan := &schedule{random: rand.New(rand.NewPCG(seed, 1))}
	if first := plan.addMachine(t, seed); first.chance(0.15) {
		first.shareGroupWith(plan.addMachine(t, seed))
	}
	defer func() {
		if t.Failed() {
			t.Logf("Replay it with: go test ./bridge -run TestSimulation -seed %d\n\nThe steps:\n%s", seed, strings.Join(plan.log, "\n"))
		}
	}()
	// A fake clock cannot go back, so a bridge that starts under a changed clock gets a new one.
	clock, telegram := 48*time.Hour, time.Time{}
	for finished := false; !finished && !t.Failed(); {
		synctest.Test(t, func(t *testing.T) {
			epoch := time.Now()
			time.Sleep(clock)
			for _, s := range plan.machines {
				if s.t = t; !telegram.IsZero() {
					s.chat.skew = time.Until(telegram)
				}
				s.begin()
				defer s.stop()
			}
			jump := plan.play()
			for _, s := range plan.machines {
				if finished = jump == 0; finished {
					s.heal()
					s.judge()
				}
				s.stop()
			}
			clock, telegram = time.Since(epoch)+jump, plan.machines[0].now()
		})
	}
}

func (plan *schedule) addMachine(t *testing.T, seed uint64) *simulation {
	number := len(plan.machines)
	s := &simulation{world: newMachine(t, number), schedule: plan}
	plan.machines = append(plan.machines, s)
	s.faults.random, s.faults.rate = rand.New(rand.NewPCG(seed, uint64(2+number))), pick(s, 0, 0.02, 0.1)
	s.meddle = s.faults.meddle
	s.settings.AllowedUsers = []int64{owner, colleague}
	s.settings.TelegramToken = pick(s, "", "11:first")
	s.settings.Topics = s.chance(0.25)
	s.settings.Progress = pick(s, 0, 0, 0, time.Minute)
	s.settings.Remind = pick(s, 0, time.Minute)
	s.chooseRules()
	s.chooseBudgets()
	return s
}

// play takes steps until none is left, or until one sets the clock by some amount.
func (plan *schedule) play() (jump time.Duration) {
	for _, s := range plan.machines {
		if plan.count == 0 {
			s.startOpenCode()
			s.atKeyboard()
		}
	}
	for plan.count < stepsPerSchedule {
		plan.count++
		s := pick(plan.machines[0], plan.machines...)
		if s.dead.Load() {
			s.stop()
		}
		if s.down && s.chance(0.4) {
			s.note("the bridge starts")
			s.begin()
		}
		if s.chance(0.005) {
			jump, s.clockWrong = pick(s, -time.Hour, -20*time.Second, 20*time.Second, time.Hour), true
			s.note("the bridge crashes, and the clock jumps by %v", jump)
			return jump
		}
		hasty := s.chance(0.3)
		for _, machine := range plan.machines {
			machine.do(func() { machine.hasty = hasty })
		}
		s.step()
		if !hasty {
			s.wait(pick(s, 0, 10*time.Millisecond, 500*time.Millisecond, 3*time.Second, 3*time.Second))
			s.notePauses()
		}
	}
	return 0
}

func (s *simulation) begin() {
	s.down = false
	s.start()
}

// stop ends the bridge's life, if a fault has not, and waits for what is left of it.
func (s *simulation) stop() {
	if s.down {
		return
	}
	s.down = true
	s.crash()
	s.doubtLastPost()
}

// doubtLastPost is for an end that may have come between the last message and the record of it.
func (s *simulation) doubtLastPost() {
	if last := len(s.chat.posts) - 1; last >= 0 {
		s.chat.posts[last].doubtful = true
	}
}

func (f *faults) meddle(l *life, at point) error {
	f.Lock()
	f.fuse--
	crash, slow, fail := f.fuse == 0, f.random.Float64() < f.rate, f.random.Float64() < f.rate/2
	delay := time.Duration(f.random.Int64N(int64(4 * time.Second)))
	failWrite := f.random.IntN(5) == 0
	f.Unlock()
	switch {
	case crash:
		l.kill()
	case at == pointWrite && fail && failWrite:
		return errDiskFull
	case at == pointWrite:
	case fail:
		return errTimeout
	case slow:
		select {
		case <-time.After(delay):
		case <-l.ctx.Done():
		}
	}
	return nil
}

func (f *faults) set(fuse int, rate float64) {
	f.Lock()
	defer f.Unlock()
	f.fuse, f.rate = fuse, rate
}

func (s *simulation) note(format string, args ...any) {
	if s.neighbour != nil {
		format = fmt.Sprint("machine ", s.chat.here.Topic, ": ", format)
	}
	s.log = append(s.log, s.now().Format("15:04:05.000 ")+fmt.Sprintf(format, args...))
}

func (s *simulation) chance(p float64) bool { return s.random.Float64() < p }

// pick is one of some values, or zero if there is none.
func pick[T any](s *simulation, values ...T) (value T) {
	if n := s.random.Uint64(); len(values) > 0 {
		return values[n%uint64(len(values))]
	}
	return value
}

// pickWhere is pick among those that match, looked at while the world stands still.
func pickWhere[T any](s *simulation, values *[]T, match func(T) bool) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	var matching []T
	for _, value := range *values {
		if match(value) {
			matching = append(matching, value)
		}
	}
	return pick(s, matching...)
}
