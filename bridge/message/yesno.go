package message

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"

	"kirohook/bridge/state"
)

// A yes can approve, so it lists only what can mean nothing else. 好了 and 行了
// are left out: they also mean "that is enough".
const (
	yesWords = `\b(?:y|yes|yeah|yep|yup|ok|okay|k|sure|approve|approved|allow|agree|agreed|confirm|confirmed|proceed|continue|lgtm|go ahead|go on|go|do it|run it)\b` +
		`|好的|好滴|好嘞|好|可以的|可以|行|是的|是|对的|对|嗯|同意|批准|允许|允許|确认|確認|确定|確定|没问题|沒問題|通过|通過|执行|執行|运行|運行|继续|繼續|對|👍|👌|✅`
	noWords = `\b(?:n|no|nope|nah|deny|denied|decline|rejected|cancel|stop|don't|dont|do not|no way|not now)\b` +
		`|不(?:要|行|可以|用|好|对|對|是|同意|批准|允许|允許|通过|通過|准)?(?:执行|執行|运行|運行)?了?|[别別](?:执行|執行|运行|運行)?了?|否|拒[绝絕](?:执行|執行)?|驳回|駁回|取消|算了|停止|停|👎|❌|🚫`
	// courtesies add nothing to a yes or a no.
	courtesies = `(?:\b(?:please|pls|thanks|thank you|thx)\b|谢谢|謝謝|请|請|吧|啊|呀| )*`
)

var yesAndNo = sync.OnceValue(func() map[state.Decision]*regexp.Regexp {
	only := func(words string) *regexp.Regexp {
		return regexp.MustCompile(`^` + courtesies + `(?:(?:` + words + `)` + courtesies + `)+$`)
	}
	return map[state.Decision]*regexp.Regexp{state.Once: only(yesWords), state.Reject: only(noWords)}
})

// ReadYesNo reads a message that says only yes or only no, in English, in Chinese
// or with a thumb. A yes is state.Once. As with RUN, a question mark makes it neither.
func ReadYesNo(text string) (state.Decision, bool) {
	const longest = 80
	if len(text) > longest {
		return "", false
	}
	plain := strings.Map(func(r rune) rune {
		switch {
		case r >= 0x1F3FB && r <= 0x1F3FF, unicode.Is(unicode.Variation_Selector, r): // Skin tones, and the mark of an emoji.
			return -1
		case r == '\'' || r == '’':
			return '\''
		case around(r):
			return ' '
		}
		return unicode.ToLower(r)
	}, width.Fold.String(text))
	plain = strings.Join(strings.Fields(strings.Trim(plain, " '")), " ")
	for decision, pattern := range yesAndNo() {
		// 不要不要 is a no, but 不是不行 is not.
		if pattern.MatchString(plain) && !strings.Contains(plain, "不是不") {
			return decision, true
		}
	}
	return "", false
}
