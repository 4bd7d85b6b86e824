// Code generated from bridge/internal/words by go generate. DO NOT EDIT.
export const WORDS = {
  "dropped": {
    "en": "This chat no longer belongs to the machine that was offline, so the messages that waited for it were dropped. Send again what you still want.",
    "zh": "这个聊天已不再属于之前离线的那台机器，留给它的消息已丢弃。仍需处理的请重发。"
  },
  "full": {
    "en": "KiroHook is offline and its inbox is full. New messages are not kept: send them again when it is back.",
    "zh": "KiroHook 已离线，且收件箱已满。新消息不会保存，请在恢复后重发。"
  },
  "offline": {
    "en": "KiroHook is offline. Your message is kept, and is handled when it is back.",
    "zh": "KiroHook 已离线。消息已保存，恢复后会处理。"
  },
  "taken": {
    "en": "the machine {machine} has this chat. Upgrade KiroHook here, and run `kirohook setup chat`",
    "zh": "这个聊天已归机器 {machine} 使用。请升级本机的 KiroHook，再运行 `kirohook setup chat`"
  }
};
