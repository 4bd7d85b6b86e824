// Code generated from bridge/internal/words by go generate. DO NOT EDIT.
export const WORDS = {
  "full": {
    "en": "KiroHook is offline and its inbox is full. New messages are not kept: send them again when it is back.",
    "zh": "KiroHook 已离线，且收件箱已满。新消息不会保存，请在恢复后重发。"
  },
  "offline": {
    "en": "KiroHook is offline. Your message is kept, and is handled when it is back.",
    "zh": "KiroHook 已离线。消息已保存，恢复后会处理。"
  }
};
