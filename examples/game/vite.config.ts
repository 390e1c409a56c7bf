import type { UserConfig } from 'vite';
import { hostGame } from './server/host.js';

/** Vite serves the page, and the game's server shares its port. In production, give `hostGame` any HTTP server. */
export default {
  plugins: [
    {
      name: 'game-server',
      configureServer: ({ httpServer }) => hostGame(httpServer),
      configurePreviewServer: ({ httpServer }) => hostGame(httpServer),
    },
  ],
  // Rapier brings its wasm inside its script.
  build: { chunkSizeWarningLimit: 8000 },
} satisfies UserConfig;
