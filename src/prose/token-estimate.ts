import { estimateTokenCount } from "tokenx";

/** On prompts, the median ratio of the library's count to that of `o200k_base`. */
const USUAL_EXCESS = 1.05;

/** About how many tokens a model is charged for the text: for a prompt, within 15% of `o200k_base`. */
export function estimateTokens(text: string): number {
  return Math.round(estimateTokenCount(text) / USUAL_EXCESS);
}
