package state

// Text is something to say, in every language that KiroHook speaks. It lets the
// part that knows what happened leave the language to the part that shows it.
type Text struct {
	English string `json:"en"`
	Chinese string `json:"zh,omitempty"`
}

// In returns the text in Chinese for "zh", and otherwise in English.
func (t Text) In(lang string) string {
	if lang == "zh" && t.Chinese != "" {
		return t.Chinese
	}
	return t.English
}

// Problem is what is wrong, and what mends it.
type Problem struct {
	Cause Text `json:"cause,omitzero"`
	Fix   Text `json:"fix,omitzero"`
}
