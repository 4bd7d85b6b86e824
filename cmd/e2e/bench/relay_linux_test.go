//go:build e2e

package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"testing"
)

// TestMain turns the test binary into the relay, so that the relay is a process of its own too.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "relay" {
		fmt.Println(relay(os.Args[2]))
		return
	}
	m.Run()
}

// relay is the least that could work: it stores nothing, rates nothing and checks nobody.
func relay(socket string) error {
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return err
	}
	plugin, err := listener.Accept()
	if err != nil {
		return err
	}
	go relayPresses(json.NewEncoder(plugin))
	for frames := json.NewDecoder(plugin); ; {
		var frame struct {
			Event struct {
				Type       string
				Properties struct {
					ID       string
					Metadata struct{ Command string }
				}
			}
		}
		if err := frames.Decode(&frame); err != nil {
			return err
		}
		if asked := frame.Event.Properties; frame.Event.Type == "permission.asked" {
			telegram("sendMessage", object{
				"chat_id": os.Getenv("KIRO_CHAT"), "text": "🔴 RUN: " + asked.Metadata.Command,
				"reply_markup": object{"inline_keyboard": [][]object{{{"text": "RUN", "callback_data": asked.ID}}}},
			}, nil)
		}
	}
}

func relayPresses(plugin *json.Encoder) {
	for offset := 0; ; {
		var updates struct {
			Result []struct {
				ID    int                       `json:"update_id"`
				Press struct{ ID, Data string } `json:"callback_query"`
			}
		}
		telegram("getUpdates", object{"offset": offset, "timeout": 30}, &updates)
		for _, update := range updates.Result {
			offset = update.ID + 1
			_ = plugin.Encode(object{"call": offset, "method": "POST", "url": "/permission/" + update.Press.Data + "/reply", "body": object{"reply": "once"}})
			go telegram("answerCallbackQuery", object{"callback_query_id": update.Press.ID}, nil)
		}
	}
}

type object = map[string]any

func telegram(method string, params object, result any) {
	body, _ := json.Marshal(params)
	response, err := http.Post(os.Getenv("KIRO_TELEGRAM_API")+"/bot"+os.Getenv("KIRO_TELEGRAM_TOKEN")+"/"+method, "application/json", bytes.NewReader(body))
	if err != nil {
		panic(err)
	}
	defer response.Body.Close()
	_ = json.NewDecoder(response.Body).Decode(&result)
}
