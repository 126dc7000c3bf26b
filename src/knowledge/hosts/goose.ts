// https://block.github.io/goose/
import type { Host } from "./host.js";

export const goose: Host = {
  name: "Goose",
  adds: [".goosehints"],
};
