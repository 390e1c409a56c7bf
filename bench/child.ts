/** The process in which one suite runs. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { init } from 'basewright';
import { Bench, type Suite } from './bench.js';

const [name, folder, form] = process.argv.slice(2);
const { instance } = await catchInstance(init);
const { default: suite }: { default: Suite } = await import(new URL(`suites/${name}.js`, import.meta.url).href);
const rows = await suite(new Bench(folder, form === 'short', instance.exports.memory as WebAssembly.Memory));
writeFileSync(join(folder, `${name}.json`), JSON.stringify(rows));

/** The package doesn't expose its wasm memory, whose size we want, so we watch the module being instantiated. */
async function catchInstance(load: () => Promise<void>): Promise<{ instance: WebAssembly.Instance }> {
  const { instantiate } = WebAssembly;
  let instance: WebAssembly.Instance | undefined;
  WebAssembly.instantiate = new Proxy(instantiate, {
    async apply(target, self, args) {
      const result = await Reflect.apply(target, self, args);
      instance = result.instance ?? result;
      return result;
    },
  });
  await load();
  WebAssembly.instantiate = instantiate;
  if (!instance) throw new Error('init() did not call WebAssembly.instantiate');
  return { instance };
}
