// https://svelte.dev/docs/kit/project-structure
import type { Framework } from "./framework.js";

export const svelteKit: Framework = {
  name: "SvelteKit",
  packages: ["@sveltejs/kit"],
  markers: ["svelte.config"],
  entries: [
    "src/routes/**/+*",
    "src/hooks{,.server,.client}",
    "src/{service-worker,instrumentation.server}",
    "src/params",
    "src/**/*.remote",
  ],
  aliases: { $lib: ["src/lib"], "$lib/*": ["src/lib/*"] },
};
