import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    globalSetup: "test/grid/build-kernel.js",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
