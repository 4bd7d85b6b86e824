package api

import (
	"errors"

	"kirohook/bridge/internal/health"
	"kirohook/bridge/internal/words"
	"kirohook/bridge/state"
)

// AgentLink judges an OpenCode's health, so that `status`, the dashboard and
// `doctor` agree on it. The Cause of a link that is up is the version.
func AgentLink(agent state.Agent) state.Link { return health.OfAgent(agent) }

// BridgeLink judges the bridge's health from the result of Client.Status, for
// a program of ownVersion. The Cause of a link that is up is the version.
func BridgeLink(status state.Status, ownVersion string, err error) state.Link {
	const name = "bridge"
	switch {
	case errors.Is(err, ErrNoBridge):
		return words.Link(name, state.Down, words.BridgeAbsent.Text(), words.BridgeAbsentFix.Text())
	case err != nil:
		return words.Link(name, state.Down, words.TextOf(err), words.BridgeSilentFix.Text())
	case status.Version != ownVersion:
		return words.Link(name, state.Limited, words.BridgeVersion.Text(status.Version, ownVersion), words.BridgeVersionFix.Text())
	}
	return state.Link{Name: name, Health: state.Up, Cause: status.Version}
}

// SettingsLink is the health of the settings file, given the error from reading it.
func SettingsLink(err error) state.Link {
	return linkAfter(err, "settings", state.Down, words.SettingsUnreadFix)
}

// ReloadLink is the health of the watch on the settings file, given the error that ended it.
func ReloadLink(err error) state.Link {
	return linkAfter(err, "reload", state.Limited, words.SettingsUnwatchedFix)
}

// GateLink is the health of the plugin's list of gated tools, given the error from saving it.
func GateLink(err error) state.Link {
	if err != nil {
		err = words.GateUnsaved.Err(err)
	}
	return linkAfter(err, "gated tools", state.Down, words.GateUnsavedFix)
}

// MissingLink is the health of a settings file that has just been deleted or emptied.
func MissingLink() state.Link {
	return words.Link("settings", state.Limited, words.SettingsMissing.Text(), words.SettingsMissingFix.Text())
}

// FilesLink says that the bridge's files in a folder were deleted under it. aside is
// where its database was kept, if another had taken that one's place.
func FilesLink(folder, aside string) state.Link {
	if aside != "" {
		return words.Link("files", state.Limited, words.FilesTaken.Text(), words.DatabaseReplacedFix.Text(aside))
	}
	return words.Link("files", state.Limited, words.FilesRemade.Text(folder), words.FilesRemadeFix.Text())
}

// NoticesLink is the health of the listener for notices, given the error from ServeNotices.
func NoticesLink(err error) state.Link {
	return linkAfter(err, "notices", state.Down, words.NoticesFix)
}

// linkAfter is a link that is up if err is nil, and otherwise is failing, with the fix.
func linkAfter(err error, name string, failing state.Health, fix words.Phrase) state.Link {
	if err == nil {
		return state.Link{Name: name, Health: state.Up}
	}
	return words.Link(name, failing, words.TextOf(err), fix.Text())
}
