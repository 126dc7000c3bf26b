// https://reactrouter.com/how-to/file-route-conventions
import type { Framework } from "./framework.js";

export const reactRouter: Framework = {
  name: "React Router and Remix",
  packages: ["@react-router/dev", "@remix-run/dev"],
  markers: ["react-router.config", "remix.config"],
  entries: ["app/{root,routes,entry.client,entry.server}", "app/routes/{*,*/route,*/index}"],
};
