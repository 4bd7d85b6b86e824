package message

import (
	"strings"

	"kirohook/bridge/state"
)

// Outcome is what a settled request's card becomes.
func (l Lang) Outcome(r state.Request) string {
	var head, tail string
	inChat := r.Answer != nil && r.Answer.Place == state.InChat && r.Answer.Via == ""
	switch r.Outcome {
	case state.Approved:
		head, tail = l.pick("✅ 已批准执行：", "✅ Approved: "), l.continuing()
		if inChat {
			head = l.youApproved()
		}
		if r.Answer.Decision == state.Always {
			tail += "\n" + l.pick("同类请求今后不再询问。", "Requests like it will not ask again.")
		}
	case state.Rejected:
		head = l.pick("🚫 已拒绝执行：", "🚫 Rejected: ")
		if r.Kind == state.KindQuestion {
			head = l.pick("🚫 已忽略问题：", "🚫 Dismissed: ")
		} else if inChat {
			head = l.youRejected()
		}
		if r.Answer.Message != "" {
			tail = l.pick("已转告: ", "Passed on: ") + Line(r.Answer.Message, 500)
		}
	case state.Answered:
		head, tail = l.pick("✅ 已回答：", "✅ Answered: "), choices(r.Answer.Choices)
	case state.Withdrawn:
		head, tail = l.pick("⚪ 请求已撤回：", "⚪ Withdrawn: "), l.pick("该轮任务已结束，或 OpenCode 已退出。", "Its turn ended, or its OpenCode exited.")
	case state.Vanished:
		head, tail = l.pick("⚪ 请求已结束：", "⚪ No longer open: "), l.pick("OpenCode 已不再列出它，也没有说明是否执行。", "OpenCode no longer lists it, and did not say whether it ran.")
	case state.Expired:
		head, tail = l.pick("⚪ 请求已过期：", "⚪ Expired: "), l.pick("无人回答，未批准。", "Nobody answered, so it is not approved.")
	}
	var who string
	switch {
	case r.Outcome == state.Withdrawn && (r.Answer != nil || r.NoEffect):
		who = l.pick("回答没有生效。", "The answer had no effect.")
	case r.Answer != nil && !inChat && r.Outcome != state.Vanished:
		who = l.Who(*r.Answer)
	}
	return paragraphs(head+brief(r), tail, who, footerOf(r).html())
}

func (l Lang) youApproved() string { return l.pick("✅ 你已批准执行：", "✅ You approved: ") }
func (l Lang) youRejected() string {
	return l.pick("🚫 你已拒绝执行：", "🚫 You rejected: ")
}
func (l Lang) continuing() string { return l.pick("继续执行中...", "Continuing...") }

func choices(answers [][]string) string {
	var lines []string
	for _, chosen := range answers[:min(len(answers), 10)] {
		lines = append(lines, "→ "+Line(strings.Join(chosen, ", "), 120))
	}
	return strings.Join(lines, "\n")
}

// Who says where an answer was given, and by whom.
func (l Lang) Who(a state.Answer) string {
	var where string
	switch a.Place {
	case state.InChat:
		where = l.pick("聊天", "in the chat")
	case state.InDashboard:
		where = l.pick("仪表盘", "in the dashboard")
	case state.InCLI:
		where = l.pick("命令行", "on the command line")
	case state.InOpenCode:
		where = l.pick("OpenCode", "in OpenCode")
	}
	who := l.pick("回答来自: ", "Answered ") + where
	if a.By != "" {
		who += l.pick("，", " by ") + Line(a.By, 60)
	}
	if a.Via != "" {
		who += l.pick("，随同 ", ", along with ") + a.Via
	}
	return who
}

// Late tells someone that their answer came after another, or after the end.
func (l Lang) Late(r state.Request) string {
	head := l.pick("ℹ️ 这个请求已经处理过，本次回答没有生效。", "ℹ️ That request was already settled, so this answer changed nothing.")
	if r.Answer != nil && r.Outcome != state.Withdrawn && r.Outcome != state.Vanished {
		verb := l.pick("已批准", "Approved")
		if r.Answer.Decision == state.Reject {
			verb = l.pick("已拒绝", "Rejected")
		} else if r.Kind == state.KindQuestion {
			verb = l.pick("已回答", "Answered")
		}
		if r.Outcome == "" {
			verb += l.pick("（等待 OpenCode 确认）", " (OpenCode has yet to confirm)")
		}
		return paragraphs(head, verb+l.pick("：", ": ")+brief(r)+"\n"+l.Who(*r.Answer), footerOf(r).html())
	}
	return paragraphs(head, l.Outcome(r))
}

// Entry names an open request in a list, where it cannot be approved.
func Entry(r state.Request) string {
	return "<code>" + r.ID + "</code> " + Line(r.Project, 40) + " · " + Line(r.Command, 80)
}
