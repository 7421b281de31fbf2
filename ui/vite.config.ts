import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  plugins: [react()],
  build: {
    // The content security policy allows no data: address for fonts and masks.
    assetsInlineLimit: 0,
    // One script: every screen is there at once, even after the server is upgraded under an open tab.
    chunkSizeWarningLimit: 1100,
  },
  test: { include: ['tests/unit/**/*.test.ts'] },
});
