// The cues are case-sensitive and have no leading word boundary, so that they also match in raw source after `\n`.

const ROLE =
  "assistant|agent|AI\\b|LLM|model|expert|bot\\b|specialist|engineer|developer|programmer|reviewer|writer|editor|" +
  "translator|tutor|teacher|judge|critic|analyst|architect|planner|researcher|summari[sz]er|classifier|generator|" +
  "evaluator|grader|extractor|orchestrator|coordinator|scientist|advisor|system that|tool that|helpful";

/** Phrases that are hardly ever said to a person. */
const DECISIVE = [
  `You(?: are|\\\\?'re|’re) (?:now )?(?:(?:an?|the|my|in) |[A-Z‹$][^\\s,]{0,40}(?: [A-Z]\\w+)?, )[^.!?\\n]{0,80}?(?:${ROLE})`,
  "Your (?:\\w+ )?(?:task|job|goal|role|objective|mission) is",
  "Your (?:response|answer|output) (?:should|must|MUST) (?:only |be (?:only|a|in|valid) |(?:include|contain) only)",
  "You will be (?:given|provided|shown|presented)",
  "Act as (?:an?|the) ",
  "(?:Respond|Reply|Answer|Output|Return) (?:ONLY|only (?:with|in|the|an?|valid)\\b|with (?:ONLY|only|just|exactly|valid JSON|a JSON))",
  "Use this tool (?:to|when|for|only|if|after|before|instead)",
  "Think step.by.step",
  "<system[-_]reminder>",
  "你是一[个名位款]|你的任务是|你的任務是|あなたは.{0,40}(?:アシスタント|エージェント|専門家)|당신은 .{0,40}(?:어시스턴트|에이전트|전문가)",
];

/** Phrases of instruction that manuals use too, so it takes several. */
const SUPPORTING = [
  "(?:[Tt]he|THE) (?:user|USER)(?:'s| asks| has| wants| is| explicitly| request|[.,])",
  "(?:Ask|Tell|Inform|ask|tell|inform) the user",
  "Do not [a-z]",
  "(?:[Dd]o|DO) NOT ",
  "(?:Never|NEVER) [a-z]",
  "(?:Always|ALWAYS) [a-z]",
  "(?:You|you|YOU) (?:MUST|must|should) ",
  "(?:IMPORTANT|CRITICAL):",
  "[Yy]our (?:response|answer|reply|output|final)",
  "必须|不要|禁止",
  "用户",
];

/** How the sentences with those phrases start. Most source has none, and this is much the faster search. */
const OPENING =
  /You[ r'’\\]|Do not|O NOT|Never |NEVER|Always|ALWAYS| MUST|ORTANT|Act as|Respond |Reply |Answer |Output |Return |Use th|Think |reminder>/;
const CJK_OPENING = /[你必不禁あ당]/;

const IMPERATIVES =
  "You|Your|Use|Do|Don't|Never|Always|Answer|Respond|Reply|Return|Output|Write|Rewrite|Generate|Create|Summari[sz]e|" +
  "Analy[sz]e|Review|Explain|Describe|Translate|Classify|Extract|Identify|Provide|Keep|Be|Avoid|Follow|Read|Call|" +
  "Prefer|Include|Focus|Given|Continue|Make|Think|Only|Fix|Treat|Ask|Please|Here is|Below is|The user|When|If you";

const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/gu;
const WORD = /(?<![^\s(])\p{L}[\p{L}'’-]{0,30}(?=[,.:;!?)]{0,3}(?:\s|$))/gu;
const MODEL_TOKEN =
  /<[|｜]?fim[_▁-]|<\|(?:im_start|start_header_id|system|user|assistant|file_sep)\|>|\[(?:INST|PREFIX|SUFFIX)\]|<(?:PRE|SUF)> |<MID>|<<SYS>>|<start_of_turn>/;
const SAMPLE_LENGTH = 4000;
const SUPPORTING_CUES_NEEDED = 3;

const decisive = new RegExp(DECISIVE.join("|"));
const supporting = SUPPORTING.map((cue) => new RegExp(cue));
const anySupporting = new RegExp(SUPPORTING.join("|"), "g");
const imperative = new RegExp(`(?:${IMPERATIVES}) [\\w$‹\`'"]+[ ,.]|请|你|ください`);

/** The words at the start of a text. Scripts without spaces have about one for every two characters. */
export function countWords(text: string): number {
  const sample = text.slice(0, SAMPLE_LENGTH);
  return (sample.match(WORD)?.length ?? 0) + (sample.match(CJK)?.length ?? 0) / 2;
}

/** Whether text is made of sentences, as opposed to code, data or a label. */
export function isProse(text: string, minimumWords = 6): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const words = countWords(sample);
  const tokens = sample.match(/\S+/g)?.length ?? 0;
  const lines = sample.match(/^.*\S/gm)?.length ?? 0;
  return words >= minimumWords && words >= tokens * 0.35 && words > lines * 1.5;
}

/** Whether text has the phrases of an instruction to a model. It also holds for any text that contains such text. */
export function hasModelCues(text: string): boolean {
  if (!OPENING.test(text) && !CJK_OPENING.test(text)) return false;
  if (decisive.test(text)) return true;
  const found = new Set<number>();
  for (const [phrase] of text.matchAll(anySupporting)) {
    if (found.add(supporting.findIndex((cue) => cue.test(phrase))).size >= SUPPORTING_CUES_NEEDED) return true;
  }
  return false;
}

/** Strong evidence that text instructs a model. */
export function addressesModel(text: string): boolean {
  return hasModelCues(text) && isProse(text, 4);
}

/** Whether text has even one phrase of instruction. */
export function hasAnyCue(text: string): boolean {
  return supporting.some((cue) => cue.test(text));
}

/** Weak evidence: the text tells its reader to do something, and the reader may be a person. */
export function givesOrders(text: string): boolean {
  return imperative.test(text);
}

/** Whether text has the control tokens of a chat or fill-in-the-middle template. */
export function hasModelTokens(text: string): boolean {
  return MODEL_TOKEN.test(text);
}
