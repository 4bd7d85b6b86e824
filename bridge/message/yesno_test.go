package message

import (
	"strings"
	"testing"

	"kirohook/bridge/state"
)

func TestReadYesNo(t *testing.T) {
	for want, texts := range map[state.Decision]string{
		state.Once:   "好|好的。|「同意」|OK|ｏｋ！|Yes please|go  ahead|ok, thanks|好好好|可以，继续吧|👍|👍🏽|👍\ufe0f👍|ok👍|**ok**|沒問題",
		state.Reject: "不要|不|不行！|不可以|不同意|不要执行|拒绝|拒絕|算了吧|No.|no thanks|don’t|👎|👎🏿|别|不用了|不，停|no, stop|no no|不要不要|停止执行|取消运行",
		"":           "|吧|please|ok?|好吗|好？|好了|行了|对了|好不好|行不行|要不要|不是不行|不要停|别停|不要取消|别拒绝|不用停止了|取消拒绝|不 不要停|don't stop|do not cancel|dont deny|不能不要|不可以不|yes no|👍👎|ok but wait|not ok|no problem|okk|gone|non|不要删 build|好的，再加一个测试|~~ok~~?|RUN",
	} {
		for text := range strings.SplitSeq(texts, "|") {
			if got, ok := ReadYesNo(text); got != want || ok != (want != "") {
				t.Errorf("%q is read as %q, want %q", text, got, want)
			}
		}
	}
}

func TestRejectInChinese(t *testing.T) {
	for text, want := range map[string]Typed{
		"拒绝 改用 pnpm":    {Decision: state.Reject, Words: "改用 pnpm"},
		"「拒绝」，改用 pnpm":  {Decision: state.Reject, Words: "改用 pnpm"},
		"拒絕b5x8t6":      {Decision: state.Reject, ID: "b5x8t6"},
		"拒绝 b5x8t6 先别删": {Decision: state.Reject, ID: "b5x8t6", Words: "先别删"},
		"拒绝服务攻击怎么防":     {},
		"拒绝null输入":      {},
		"拒绝。":           {},
	} {
		if got, ok := ReadAnswer(text); got != want || ok != (want != Typed{}) {
			t.Errorf("%q is read as %+v, want %+v", text, got, want)
		}
	}
}
