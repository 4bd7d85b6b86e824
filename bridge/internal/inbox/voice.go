package inbox

import (
	"errors"
	"slices"
	"strings"

	"kirohook/bridge/internal/change"
	"kirohook/bridge/internal/chat"
	"kirohook/bridge/internal/markup"
	"kirohook/bridge/internal/speech"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
	"kirohook/bridge/store"
)

// mostVoices bounds the voice notes that wait for their words.
const mostVoices = 20

// voice is a voice note that waits for its words.
type voice struct {
	Key string `json:"key"`
	// Bot is the one to which its message's id was issued, as in store.Posted.
	Bot int64 `json:"bot,omitempty"`
	// Stopped says that the person has sent a stop since.
	Stopped bool `json:"stopped,omitempty"`
}

var (
	// voiceList has the voice notes that wait, oldest first, and recordings each one's message by its key.
	voiceList  = store.Note[[]voice]{Name: "voices"}
	recordings = store.Note[state.Inbound]{Name: "voice"}
	// voiceCache has voiceList under the empty key, since a worker asks for it after every change.
	voiceCache change.Memory[string, []voice]
)

func voices(tx *change.Tx) []voice {
	if _, read := voiceCache.All(tx)[""]; !read {
		stored, _ := voiceList.Get(tx.Tx)
		voiceCache.Put(tx, "", stored)
	}
	return slices.Clone(voiceCache.Get(tx, ""))
}

func setVoices(tx *change.Tx, list []voice) {
	voiceList.Put(tx.Tx, list)
	voiceCache.Put(tx, "", list)
}

// canHear reports whether there may be a speech service. Only the gateway knows whether it has one.
func canHear(tx *change.Tx) bool {
	return tx.Settings.TranscribeURL != "" || tx.Settings.TelegramToken == ""
}

// voice stores a voice note until a worker has its words, and returns why it did not, if it did not.
func (in incoming) voice() (ignored string) {
	waiting := voices(in.tx)
	switch {
	case in.Edited:
		return "an edit changes no voice note"
	case in.Transcript != "" && (in.tx.Settings.TranscribeURL == "" || len(in.Files) == 0):
		in.spoken(in.Transcript, false)
		return ""
	case in.Problem != "":
		in.say(words.NoFile, in.Problem)
		return in.Problem
	case !canHear(in.tx):
		in.say(words.NoSpeechService)
		return speech.ErrNoService.Error()
	case len(in.Files) == 0:
		in.say(words.NotTranscribed, words.VoiceNotKept.Text())
		return "it came with no recording"
	case len(waiting) >= mostVoices:
		in.say(words.NotTranscribed, words.TooManyVoices.Text(mostVoices))
		return "too many voice notes wait"
	}
	recordings.Put(in.tx.Tx, in.Inbound, in.Key)
	setVoices(in.tx, append(waiting, voice{Key: in.Key, Bot: in.here.Bot}))
	return ""
}

// stopVoices keeps what was said before a stop from starting after it.
func stopVoices(tx *change.Tx) {
	if waiting := voices(tx); len(waiting) > 0 {
		for i := range waiting {
			waiting[i].Stopped = true
		}
		setVoices(tx, waiting)
	}
}

// Recordings lists the files of the voice notes that wait for their words.
func Recordings(tx *change.Tx) (files []state.File) {
	for _, v := range voices(tx) {
		in, _ := recordings.Get(tx.Tx, v.Key)
		files = append(files, in.Files...)
	}
	return files
}

// NextVoice returns the recording of the oldest voice note that waits for its words.
func NextVoice(tx *change.Tx) (recording state.File, found bool) {
	waiting := voices(tx)
	if len(waiting) == 0 {
		return recording, false
	}
	if in, _ := recordings.Get(tx.Tx, waiting[0].Key); len(in.Files) > 0 {
		recording = in.Files[0]
	}
	return recording, true
}

// Transcribed takes the words of the voice note that NextVoice gave, or why there are none.
func Transcribed(tx *change.Tx, text string, err error) {
	waiting := voices(tx)
	if len(waiting) == 0 {
		return
	}
	first := waiting[0]
	inbound, _ := recordings.Get(tx.Tx, first.Key)
	recordings.Delete(tx.Tx, first.Key)
	setVoices(tx, waiting[1:])
	in := incoming{Inbound: inbound, tx: tx, here: chat.PostedOf(tx, inbound)}
	if in.here.Bot == first.Bot {
		in.subject, _ = chat.SubjectOf(tx, inbound)
	}
	switch in.here.Bot = first.Bot; {
	case !in.allowed():
	case errors.Is(err, speech.ErrNoService):
		in.say(words.NoSpeechService)
	case err != nil:
		cause := words.TextOf(err).In(tx.Settings.Lang)
		tx.Redact(&cause)
		in.say(words.NotTranscribed, cause)
	default:
		in.spoken(text, first.Stopped)
	}
}

// spoken shows what was heard, and makes it a task. It may have been misheard,
// so it is never read as an answer or a command.
func (in incoming) spoken(text string, stopped bool) {
	if text = strings.TrimSpace(text); text == "" {
		in.say(words.NotTranscribed, words.NoWordsHeard.Text())
		return
	}
	in.tx.Redact(&text)
	heard := chat.HTML(in.tx, words.Heard, words.Safe(markup.Text(text)))
	if stopped {
		chat.Reply(in.tx, in.here, "", heard+"\n\n"+chat.HTML(in.tx, words.HeardStopped))
		return
	}
	chat.Reply(in.tx, in.here, "", heard)
	in.Text, in.Markdown, in.Files, in.Linger = paragraphs(in.Text, text), "", nil, 0
	in.give()
}
