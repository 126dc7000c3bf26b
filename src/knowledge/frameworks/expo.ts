// https://docs.expo.dev/router/basics/core-concepts/
import type { Framework } from "./framework.js";

export const expo: Framework = {
  name: "Expo Router",
  packages: ["expo-router"],
  entries: ["{,src/}app/**"],
};
