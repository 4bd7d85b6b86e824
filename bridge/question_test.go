package bridge_test

import (
	"testing"

	"kirohook/bridge/state"
)

func TestQuestions(t *testing.T) {
	colour := state.Question{Text: "Which colour?", Options: []state.Option{{Label: "Red"}, {Label: "Blue"}}}
	toppings := state.Question{Text: "Which toppings?", Several: true, Options: []state.Option{{Label: "Ham"}, {Label: "Egg"}}}
	name := state.Question{Text: "What name?", Custom: true}
	scenario(t, "one press answers, inside a topic too", func(w *world) {
		r := w.shop().question(colour)
		card := w.next("Which colour?")
		card.press("Blue", inTopic(5))
		card.closes("Answered", "Blue")
		w.equal("the choices", r.replies[0].Choices, [][]string{{"Blue"}})
	})
	scenario(t, "several in a row, across a restart", func(w *world) {
		r := w.shop().question(colour, toppings, name)
		card := w.next("(1/3)")
		card.press("Red")
		card.becomes("(2/3)")
		card.press("Blue")
		card.press("Done")
		w.next("Choose at least one")
		card.press("Ham")
		card.press("Egg")
		w.restart()
		card.press("Ham")
		card.press("Done")
		card.becomes("(3/3)")
		card.reply("run forrest")
		r.ends(state.Once)
		w.equal("the choices", r.replies[0].Choices, [][]string{{"Red"}, {"Egg"}, {"run forrest"}})
		r.s.got()
	})
	scenario(t, "only its options answer it, and it can be dismissed", func(w *world) {
		r := w.shop().question(colour)
		card := w.next("Which colour?")
		card.reply("Green")
		w.next("takes only its options")
		card.reply("RUN")
		w.next("That is a question")
		card.press("Dismiss")
		card.closes("Dismissed")
		r.s.got()
	})
	scenario(t, "the card shows the choice that OpenCode acted on", func(w *world) {
		r := w.shop().question(colour)
		card := w.next("Which colour?")
		w.do(func() { r.o.deaf = true })
		card.press("Blue")
		r.dialog(state.Once, []string{"Red"})
		card.closes("→ Red", "in OpenCode")
	})
}
