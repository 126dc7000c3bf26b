// https://reactnative.dev/docs/platform-specific-code
import type { Framework } from "./framework.js";

export const reactNative: Framework = {
  name: "React Native",
  packages: ["react-native", "expo"],
  entries: ["App"],
  platforms: [".ios", ".android", ".native", ".web", ".macos", ".windows"],
};
