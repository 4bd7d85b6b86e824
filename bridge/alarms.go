package bridge

import (
	"cmp"
	"context"
	"slices"
	"time"

	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// The kinds of alarm, by their subject. They are stored, so their text never changes.
const (
	// An agent.
	alarmAlive = "alive"
	// A request.
	alarmVanish = "vanish"
	alarmExpire = "expire"
	alarmRemind = "remind"
	// A session.
	alarmProgress = "progress"
	// A task.
	alarmGather = "gather"
	// Nothing.
	alarmTasks = "tasks"
	alarmPrune = "prune"
)

func alarmID(kind, subject string) string { return kind + ":" + subject }

func (c change) setAlarm(kind, subject string, after time.Duration) {
	c.Alarms.Put(alarmID(kind, subject), store.Alarm{Kind: kind, Subject: subject, At: c.Now.Add(after)})
}

// holdAlarm sets an alarm that need not outlive the bridge, without a write.
func (c change) holdAlarm(kind, subject string, after time.Duration) {
	c.Alarms.Hold(alarmID(kind, subject), store.Alarm{Kind: kind, Subject: subject, At: c.Now.Add(after)})
	c.Wake()
}

func (c change) hasAlarm(kind, subject string) bool {
	_, set := c.Alarms.Get(alarmID(kind, subject))
	return set
}

func (c change) clearAlarm(kind, subject string) { c.Alarms.Delete(alarmID(kind, subject)) }

// keepTime rings each alarm when it is due.
func (b *Bridge) keepTime(ctx context.Context) {
	for ctx.Err() == nil {
		var timer <-chan time.Time
		var work <-chan struct{}
		b.insist(ctx, func(c change) {
			work, timer = c.Work(), nil
			alarms := c.Alarms.Where(nil)
			if len(alarms) == 0 {
				return
			}
			first := slices.MinFunc(alarms, func(a, b store.Alarm) int {
				return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Kind, b.Kind))
			})
			wait := first.At.Sub(c.Now)
			if wait <= 0 {
				c.ring(first)
			}
			timer = time.After(wait)
		})
		select {
		case <-ctx.Done():
		case <-work:
		case <-timer:
		}
	}
}

func (c change) ring(alarm store.Alarm) {
	if alarm.Kind == alarmAlive {
		// It mostly sets itself again, which should cost no write.
		c.checkAlive(alarm.Subject)
		return
	}
	c.clearAlarm(alarm.Kind, alarm.Subject)
	switch alarm.Kind {
	case alarmVanish, alarmExpire, alarmRemind:
		if r, open := c.Requests.Get(alarm.Subject); open {
			c.ringFor(r, alarm.Kind)
		}
	case alarmProgress:
		c.showProgress(alarm.Subject)
	case alarmGather:
		c.gathered(alarm.Subject)
	case alarmTasks:
		c.placeTasks()
	case alarmPrune:
		c.Prune(c.settings.Retention)
		c.pruneSessions()
		c.pruneTasks()
		c.setAlarm(alarmPrune, "", time.Hour)
	}
}

func (c change) ringFor(r store.Request, kind string) {
	switch kind {
	case alarmVanish:
		c.settle(r, state.Vanished)
	case alarmExpire:
		c.expire(r)
	case alarmRemind:
		c.remind(r)
	}
}
