// Preloaded into a measured process, to report its peak resident memory in kilobytes.
const { writeSync } = require("node:fs");

process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));
