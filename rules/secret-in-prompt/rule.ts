import {
  defineRule,
  type Facts,
  findSecrets,
  isSecretName,
  promptNames,
  type Report,
  spanInPrompt,
} from "../../src/rule-api.js";
import { severityFor } from "../../src/rule-api/text.js";

export default defineRule({
  id: "secret-in-prompt",
  severity: "error",
  summary: "A credential is sent to the model",
  *check(facts) {
    // One value can reach several prompts and builders.
    const seen = new Set<string>();
    for (const report of [...writtenSecrets(facts), ...insertedSecrets(facts)]) {
      const place = `${report.span.path}:${report.span.line}:${report.span.column}`;
      if (!seen.has(place)) yield report;
      seen.add(place);
    }
  },
});

function* writtenSecrets(facts: Facts): Generator<Report> {
  for (const prompt of facts.model.prompts) {
    for (const { index, length, kind, isDoubtful } of findSecrets(prompt.text)) {
      const name = promptNames(facts)(prompt.id);
      const effect =
        prompt.status === "dead"
          ? "anyone who reads the repository has it"
          : "the provider gets it and the model can repeat it";
      yield {
        span: spanInPrompt(facts, prompt, index, length),
        message: `${name} holds a credential (${kind}), so ${effect}`,
        label: kind,
        severity: isDoubtful ? "note" : undefined,
        cause: `${name} holds credentials (${kind})`,
        help: "revoke the credential and take it out of the prompt; let the tool that needs it read it at run time",
        identity: ["written", kind, checksumOf(prompt.text.slice(index, index + length))],
      };
    }
  }
}

/** Twelve bits: enough to tell a credential from its successor, and too few to guess it from a fingerprint. */
function checksumOf(secret: string): string {
  return String([...secret].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) % 4093, 0));
}

function* insertedSecrets(facts: Facts): Generator<Report> {
  for (const { kind, source, span, prompts, inSystemPrompt, isSystemByName } of facts.model.builders.flatMap(
    (builder) => builder.insertions,
  )) {
    const variable = kind === "credential" ? source : kind === "environment" ? variableIn(source) : undefined;
    if (variable === undefined || (kind === "environment" && !isSecretName(variable))) continue;
    yield {
      span,
      message: `the value of ${variable} is put into a prompt, so the provider gets it and the model can repeat it`,
      label: "a credential, by its name",
      severity: kind === "credential" || (inSystemPrompt && !isSystemByName) ? undefined : severityFor(facts, prompts),
      help: "give the model the variable's name, and let the tool that needs the value read it",
      identity: [kind, variable],
    };
  }
}

/** The `NAME` of `process.env.NAME`, `env["NAME"]`, `Deno.env.get("NAME")` or a bare name. */
function variableIn(source: string): string | undefined {
  return (/\benv\W+(?:get\W+)?(\w+)/.exec(source) ?? /^(\w+)$/.exec(source))?.[1];
}
