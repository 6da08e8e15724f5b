import { defineConfig } from 'vite';

export default defineConfig({
  logLevel: 'warn',
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    // Libraries say "use client" to React servers, and there is none here.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
