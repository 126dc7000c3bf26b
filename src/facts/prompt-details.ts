import type { PromptDetails } from "../model/atlas.js";
import { groupBy } from "../model/groups.js";
import type { Prompt } from "../model/prompt.js";
import { callersIn } from "./call-reach.js";
import { deadRoutes } from "./dead-tests.js";
import { explainPrompt } from "./explain-prompt.js";
import { fact, type Facts } from "./facts.js";

const callersOf = fact(({ model }) => callersIn(model.calls));

/** What `explain` says of a prompt, with each builder that only passes on a router's choice told apart. */
export function promptDetails(facts: Facts, prompt: Prompt): PromptDetails {
  const { id, reason, loaders, routes, builders } = explainPrompt(facts, prompt.id);
  const routers = facts.model.routers.filter((router) => routes.some((route) => route.router === router.id));
  const isLoadedIn = (path: string): boolean => path === prompt.span.path || loaders.some((at) => at.path === path);
  const uses = groupBy(builders, ({ builder }) => builder).flatMap((ofBuilder): PromptDetails["builders"] => {
    const [{ builder, path }] = ofBuilder;
    // A builder in a file that loads the prompt may use it by itself too.
    const router = routers.find((each) => callersOf(facts)(each.id).has(builder));
    return router && !isLoadedIn(path)
      ? [{ builder, router: router.id }]
      : ofBuilder.map(({ condition }) => ({ builder, condition }));
  });
  const isUnreachable =
    prompt.status === "live" &&
    routers.length > 0 &&
    uses.every(({ router }) => router !== undefined) &&
    routers.every((router) =>
      router.routes.every(({ prompts }, index) => !prompts.includes(id) || deadRoutes(facts, router)[index]),
    );
  return { id, reason, loaders, routes, builders: uses, isUnreachable, sourceLines: prompt.sourceLines };
}
