package words

// What people type for yes and no, as regular expressions. Both languages are always read.
// A yes can approve, so it lists only what can mean nothing else. 好了 and 行了
// are left out: they also mean "that is enough".
const (
	YesPattern = `\b(?:y|yes|yeah|yep|yup|ok|okay|k|sure|approve|approved|allow|agree|agreed|confirm|confirmed|proceed|continue|lgtm|go ahead|go on|go|do it|run it)\b` +
		`|好的|好滴|好嘞|好|可以的|可以|行|是的|是|对的|对|嗯|同意|批准|允许|允許|确认|確認|确定|確定|没问题|沒問題|通过|通過|执行|執行|运行|運行|继续|繼續|對|👍|👌|✅`
	NoPattern = `\b(?:n|no|nope|nah|deny|denied|decline|rejected|cancel|stop|don't|dont|do not|no way|not now)\b` +
		`|不(?:要|行|可以|用|好|对|對|是|同意|批准|允许|允許|通过|通過|准)?(?:执行|執行|运行|運行)?了?|[别別](?:执行|執行|运行|運行)?了?|否|拒[绝絕](?:执行|執行)?|驳回|駁回|(?:取消|停止)(?:执行|執行|运行|運行)?|算了|停|👎|❌|🚫`
	// CourtesyPattern is what adds nothing to a yes or a no.
	CourtesyPattern = `(?:\b(?:please|pls|thanks|thank you|thx)\b|谢谢|謝謝|请|請|吧|啊|呀| )*`
	// DoubleNegativePattern finds a no that takes back the next one, as in 不是不行, 不要停 and "don't stop".
	DoubleNegativePattern = `不(?:是|可以|准|允许|允許)不|(?:[不别別要用是准许許意]|可以|取消)(?:停|取消|拒|驳|駁|否)|\b(?:don'?t|do not) (?:stop|cancel|deny|decline)\b`
	// RejectSimplified and RejectTraditional are REJECT in Chinese.
	RejectSimplified, RejectTraditional = "拒绝", "拒絕"
)
