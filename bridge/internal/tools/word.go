package tools

import "strings"

// literal is a word that is known in full.
func literal(text string) Word { return Word{Text: text} }

// is reports whether the word is certainly one of the texts.
func (w Word) is(texts ...string) bool {
	for _, text := range texts {
		if w.Certainty == Literal && w.Text == text {
			return true
		}
	}
	return false
}

// single reports whether the word stays exactly one argument.
func (w Word) single() bool { return w.Certainty != Below && w.Certainty != Unknown }

// mayBeFlag reports whether the word starts with a dash, or could. A dash alone is an operand.
func (w Word) mayBeFlag() bool {
	if w.Certainty == Unknown || w.Certainty == Quoted && w.Text == "" {
		return true
	}
	return strings.HasPrefix(w.Text, "-") && !w.is("-")
}

// from is the word without its first n bytes.
func (w Word) from(n int) Word { return Word{Text: w.Text[n:], Certainty: w.Certainty} }

// shown is the word for a person, with an ellipsis for what is not known of it.
func (w Word) shown() string {
	if w.Certainty == Literal {
		return w.Text
	}
	return w.Text + "…"
}

// among reports whether name is one of the space-separated names in list.
func among(name, list string) bool {
	for listed := range strings.FieldsSeq(list) {
		if listed == name {
			return true
		}
	}
	return false
}
