import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    // These have their own configurations: `npm run test:browser` and `npm run test:package`.
    exclude: ["test/browser/**", "test/package/**", "**/node_modules/**"],
    globalSetup: "test/build-first.js",
    // By default one core is left idle, which on two is half of them.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
