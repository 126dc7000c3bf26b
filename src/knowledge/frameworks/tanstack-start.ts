// https://tanstack.com/start/latest/docs/framework/react/guide/routing
import type { Framework } from "./framework.js";

export const tanstackStart: Framework = {
  name: "TanStack Start",
  packages: ["@tanstack/react-start", "@tanstack/solid-start", "@tanstack/start", "@tanstack/react-router"],
  entries: ["{src,app}/routes/**", "{src,app}/{router,client,ssr,server,start}"],
};
