import type { Rendering } from "../../model/results.js";
import { code, fenced, paragraphs, prose } from "../markdown-text.js";
import { assumption, otherRequests, place, renderSummary, tokens } from "../wording.js";

export function renderingMarkdown(rendering: Rendering): string {
  const [main] = rendering.requests;
  const title = `## What ${code(rendering.model)} is sent`;
  if (!main) return paragraphs([title, "Nothing."]);
  return paragraphs([
    title,
    `Request ${code(main.id)}, sent at ${code(place(main))}. ${prose(renderSummary(rendering))}`,
    ...main.messages.flatMap((message) => [`### ${message.role} (${tokens(message.tokens)})`, fenced(message.text)]),
    ...main.tools.flatMap((tool) => [
      `### Tool ${code(tool.name)} (${tokens(tool.tokens)})`,
      tool.description && fenced(tool.description),
    ]),
    ...listed(
      "Assumed",
      main.assumed.map((assumed) => code(assumption(assumed))),
    ),
    ...listed(
      "Could not be followed",
      main.gaps.map((gap) => `${code(place(gap))}: ${prose(gap.reason)}`),
    ),
    ...listed(
      "Other requests",
      otherRequests(rendering).map(({ id, size }) => code(id) + (size && ` (${size})`)),
    ),
  ]);
}

function listed(title: string, items: readonly string[]): string[] {
  return items.length === 0 ? [] : [`### ${title}`, items.map((item) => `- ${item}`).join("\n")];
}
