// The wording of text for a model, as the sources of patterns.
// The cues are case-sensitive and have no leading word boundary, so that they also match in raw source after `\n`.

const ROLE =
  "assistant|agent|AI\\b|LLM|model|expert|bot\\b|specialist|engineer|developer|programmer|reviewer|writer|editor|" +
  "translator|tutor|teacher|judge|critic|analyst|architect|planner|researcher|summari[sz]er|classifier|generator|" +
  "evaluator|grader|extractor|orchestrator|coordinator|scientist|advisor|system that|tool that|helpful";

/** Phrases that are hardly ever said to a person. */
export const DECISIVE = [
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
export const SUPPORTING = [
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
export const OPENING =
  /You[ r'’\\]|Do not|O NOT|Never |NEVER|Always|ALWAYS| MUST|ORTANT|Act as|Respond |Reply |Answer |Output |Return |Use th|Think |reminder>/;

export const CJK_OPENING = /[你必不禁あ당]/;

export const IMPERATIVES =
  "You|Your|Use|Do|Don't|Never|Always|Answer|Respond|Reply|Return|Output|Write|Rewrite|Generate|Create|Summari[sz]e|" +
  "Analy[sz]e|Review|Explain|Describe|Translate|Classify|Extract|Identify|Provide|Keep|Be|Avoid|Follow|Read|Call|" +
  "Prefer|Include|Focus|Given|Continue|Make|Think|Only|Fix|Treat|Ask|Please|Here is|Below is|The user|When|If you";

export const MODEL_TOKEN =
  /<[|｜]?fim[_▁-]|<\|(?:im_start|start_header_id|system|user|assistant|file_sep)\|>|\[(?:INST|PREFIX|SUFFIX)\]|<(?:PRE|SUF)> |<MID>|<<SYS>>|<start_of_turn>/;
