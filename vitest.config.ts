import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/environment.ts", "test/support/build.ts"],
    // Loading the compiler anew for each file would take longer than most files' tests.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    // These only catch a hang, so they leave room for a slow, busy machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
