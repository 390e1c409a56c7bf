import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { usePlanner } from './support/site.js';

const site = usePlanner();

// The limit is a little above today's size. The target is lower, and docs/performance.md says why it is missed.
test('a guard against growth: the first load stays under 1,160 KB gzipped', async () => {
  const profile = await site.profile();
  const sizes: Promise<number>[] = [];
  profile.on('response', (response) => sizes.push(response.body().then((body) => gzipSync(body).length)));
  const user = await site.visit({ profile });
  await user.page.evaluate(() => document.fonts.ready);
  const total = (await Promise.all(sizes)).reduce((sum, size) => sum + size);
  expect(total).toBeLessThanOrEqual(1_160_000);
});

test('once loaded it works offline, with the parts that had not been used yet', async () => {
  const profile = await site.profile({ serviceWorkers: 'allow' });
  const user = await site.visit({ profile });
  await user.page.waitForFunction(() => navigator.serviceWorker.controller);
  await user.saved();
  const digest = await user.digest();
  await profile.setOffline(true);
  await user.reload();
  expect(await user.digest()).toBe(digest);
  await user.press('Export');
  expect((await user.download(/^3D model/)).name).toBe('Example base.glb');
});

test('opening 100 plans does not grow memory', async () => {
  const profile = await site.profile({ viewport: { width: 640, height: 400 } });
  await profile.addInitScript(() => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = async (...given) => {
      const source = await instantiateStreaming(...given);
      Object.assign(globalThis, { wasmMemory: source.instance.exports.memory });
      return source;
    };
  });
  const user = await site.visit({ profile });
  await user.saved();
  const devtools = await profile.newCDPSession(user.page);

  async function openMany(times: number) {
    await user.read(async ({ library, stage }, times) => {
      for (let done = 0; done < times; done++) {
        await library.resume();
        while (!stage?.idle) await new Promise(requestAnimationFrame);
      }
    }, times);
    await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await devtools.send('Runtime.getHeapUsage');
    const { jsEventListeners, nodes } = await devtools.send('Memory.getDOMCounters');
    const held = await user.read(({ stage }) => ({
      wasm: (Reflect.get(globalThis, 'wasmMemory') as WebAssembly.Memory).buffer.byteLength,
      ...stage?.renderer.info.memory,
      programs: stage?.renderer.info.programs?.length,
    }));
    return { heap: usedSize + backingStorageSize, nodes, exact: { ...held, jsEventListeners } };
  }

  const before = await openMany(10);
  const after = await openMany(100);
  expect(after.exact).toEqual(before.exact);
  expect(after.nodes).toBeLessThan(before.nodes + 100);
  // Compiled code and caches take a little; one view left behind for each plan would take far more.
  expect(after.heap - before.heap).toBeLessThan(1_500_000);
});
