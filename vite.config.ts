import { fileURLToPath } from 'node:url';
import { type Alias, defineConfig } from 'vite';
import tsconfig from './tsconfig.json' with { type: 'json' };
import { offline } from './web/planner/offline/plugin.js';

const fromRoot = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Inside the repository, the package's entry points resolve to their sources, as they do for the type checker. */
export const sourceAliases: Alias[] = Object.entries(tsconfig.compilerOptions.paths).map(([name, [source]]) => ({
  find: new RegExp(`^${name}$`),
  replacement: fromRoot(source),
}));

export default defineConfig({
  root: fromRoot('web/planner'),
  base: './',
  plugins: [offline()],
  resolve: { alias: sourceAliases },
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  worker: { format: 'es' },
  build: {
    outDir: fromRoot('dist/planner'),
    emptyOutDir: true,
    // three.js alone is past the default warning's 500 kB.
    chunkSizeWarningLimit: 1200,
    // The package loads fflate lazily for the sake of games. The planner needs it at once, for share links.
    rolldownOptions: { checks: { ineffectiveDynamicImport: false } },
  },
});
