export { drafts } from "../facts/drafts.js";
export { groupsOf, judgeFor, messagesFor, toolsFor } from "../logic/rendering.js";
export type { SentMessage, SentPart, SentTool } from "../logic/rendering.js";
export type { Draft, DraftMessage, DraftPart, DraftTool } from "../model/drafts.js";
