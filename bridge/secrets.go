package bridge

import (
	"slices"
	"strings"

	"kirohook/bridge/config"
	"kirohook/bridge/state"
)

func secretsOf(settings config.Settings) *strings.Replacer {
	var secrets []string
	// A bot's token is its public id, a colon and the secret, which may stand alone.
	_, botSecret, _ := strings.Cut(settings.TelegramToken, ":")
	for _, token := range []string{settings.HookToken, settings.TelegramToken, botSecret} {
		// A shorter one could be an ordinary word, and hiding that would change what a command says.
		if len(token) >= 12 {
			secrets = append(secrets, token, "•••")
		}
	}
	return strings.NewReplacer(secrets...)
}

// hide takes KiroHook's own tokens out of text that came from outside.
func (c change) hide(texts ...*string) {
	for _, text := range texts {
		*text = c.secrets.Replace(*text)
	}
}

func (c change) hideEach(texts []string) []string {
	texts = slices.Clone(texts)
	for i := range texts {
		c.hide(&texts[i])
	}
	return texts
}

func (c change) hideQuestions(questions []state.Question) []state.Question {
	questions = slices.Clone(questions)
	for i := range questions {
		q := &questions[i]
		c.hide(&q.Header, &q.Text)
		q.Options = slices.Clone(q.Options)
		for j := range q.Options {
			c.hide(&q.Options[j].Label, &q.Options[j].Description)
		}
	}
	return questions
}
