package openclaw

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const pluginID = "kirohook"

type object = map[string]any

// ConfigPatch is all that KiroHook wants in a gateway's config, for `openclaw
// config patch`. current is that config, parsed: where a first entry would
// turn a list into an allowlist, the patch keeps what was allowed before. It
// reads Token, Chat, Topics, Account and Lang, and leaves alone what an empty one would set.
func ConfigPatch(current map[string]any, options Options) map[string]any {
	patch := object{}
	set(patch, true, "plugins", "entries", pluginID, "enabled")
	if allow := list(at(current, "plugins")["allow"]); len(allow) > 0 && !slices.Contains(allow, any(pluginID)) {
		set(patch, append(slices.Clone(allow), pluginID), "plugins", "allow")
	}
	if options.Token != "" {
		set(patch, true, "hooks", "enabled")
		set(patch, options.Token, "hooks", "token")
	}
	if needsEntry(at(current, "hooks", "internal")) {
		set(patch, true, "hooks", "internal", "entries", pluginID, "enabled")
	}
	set(patch, float64(0), "messages", "inbound", "byChannel", "telegram")
	if options.Chat.Chat == 0 {
		return patch
	}
	chat := strconv.FormatInt(options.Chat.Chat, 10)
	settings := object{"chat": chat, "topics": options.Topics, "lang": cmp.Or(options.Lang, "en")}
	if options.Chat.Topic != 0 {
		settings["chat"] = fmt.Sprintf("%s:topic:%d", chat, options.Chat.Topic)
	}
	set(patch, settings, "plugins", "entries", pluginID, "config")
	if options.Chat.Chat < 0 {
		liftMention(patch, current, chat, options.topic(), options.Account)
	}
	return patch
}

// needsEntry is false where every hook loads already, since a first named
// entry would turn the user's others off.
func needsEntry(internal object) bool {
	return internal["enabled"] != true || len(at(internal, "entries")) > 0
}

func liftMention(patch, current object, chat string, topic int64, account string) {
	path := groupsOwner(current, chat, account)
	groups := at(current, append(path, "groups")...)
	if len(groups) == 0 && hearsAllGroups(current, path) {
		set(patch, object{}, append(path, "groups", "*")...)
	}
	// A chat's own entry replaces "*" whole, so it starts as a copy.
	entry := object{}
	if _, named := groups[chat]; !named {
		entry = clone(at(groups, "*"))
	}
	if topic != 0 {
		set(entry, false, "topics", strconv.FormatInt(topic, 10), "requireMention")
	} else {
		entry["requireMention"] = false
	}
	set(patch, entry, append(path, "groups", chat)...)
}

// groupsOwner is the path of the settings whose groups count for the chat: an
// account's own groups replace the channel's. paired is the account that it was paired through, if that is known.
func groupsOwner(current object, chat, paired string) []string {
	channel := at(current, "channels", "telegram")
	accounts := at(channel, "accounts")
	ids := slices.Sorted(maps.Keys(accounts))
	account, _ := channel["defaultAccount"].(string)
	account = cmp.Or(account, "default")
	if i := slices.IndexFunc(ids, func(id string) bool { return strings.EqualFold(id, paired) }); i >= 0 {
		account = ids[i]
	} else if paired == "default" {
		account = paired
	} else if i := slices.IndexFunc(ids, func(id string) bool { return at(accounts, id, "groups", chat) != nil }); i >= 0 {
		account = ids[i]
	} else if len(ids) == 1 && channel["botToken"] == nil && channel["tokenFile"] == nil {
		account = ids[0]
	}
	if at(accounts, account, "groups") != nil {
		return []string{"channels", "telegram", "accounts", account}
	}
	return []string{"channels", "telegram"}
}

// hearsAllGroups says whether a config that lists no groups lets every group in.
func hearsAllGroups(current object, path []string) bool {
	settings := object{}
	for _, layer := range []object{at(current, "channels", "defaults"), at(current, "channels", "telegram"), at(current, path...)} {
		maps.Copy(settings, layer)
	}
	return settings["groupPolicy"] == "open" || settings["groupPolicy"] != "disabled" && len(list(settings["groupAllowFrom"])) > 0
}

func at(o object, path ...string) object {
	for _, key := range path {
		o, _ = o[key].(object)
	}
	return o
}

func set(o object, value any, path ...string) {
	for _, key := range path[:len(path)-1] {
		if at(o, key) == nil {
			o[key] = object{}
		}
		o = at(o, key)
	}
	o[path[len(path)-1]] = value
}

func clone(o object) object {
	copied := object{}
	for key, value := range o {
		if inner, ok := value.(object); ok {
			value = clone(inner)
		}
		copied[key] = value
	}
	return copied
}

func list(value any) []any {
	items, _ := value.([]any)
	return items
}
