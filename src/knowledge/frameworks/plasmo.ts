// https://docs.plasmo.com/framework/ext-pages
import type { Framework } from "./framework.js";

export const plasmo: Framework = {
  name: "Plasmo",
  packages: ["plasmo"],
  entries: [
    "{,src/}{popup,options,newtab,sidepanel,devtools,content,background}{,/index}",
    "{,src/}{contents,tabs,background/messages,background/ports}/**",
  ],
  aliases: { "~*": ["src/*", "*"] },
};
