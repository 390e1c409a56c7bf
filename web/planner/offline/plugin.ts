import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

/** Emits the service worker, headed by the list of the built files and a version that changes with them. */
export function offline(): Plugin {
  return {
    name: 'basewright-offline',
    apply: 'build',
    enforce: 'post',
    generateBundle(_options, bundle) {
      const files = Object.keys(bundle).filter((name) => !/\.(map|html)$/.test(name));
      const version = createHash('sha256').update(files.sort().join()).digest('hex').slice(0, 16);
      const worker = readFileSync(new URL('./worker.js', import.meta.url), 'utf8');
      const source = `const BUILD = ${JSON.stringify({ version, files })};\n${worker}`;
      this.emitFile({ type: 'asset', fileName: 'sw.js', source });
    },
  };
}
