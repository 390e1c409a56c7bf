// Loaded before a server with --import. It tells its parent what it has used, and ends when the parent does.
let ownSeconds = 0;
const cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;

process.on('disconnect', () => process.exit());
process.on('message', () => {
  const before = cpuSeconds();
  // The second pass frees the buffers that the first has found.
  for (let pass = 0; pass < 2; pass++) globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  process.send?.({ bytes: heapUsed + external, cpuSeconds: before - ownSeconds });
  ownSeconds += cpuSeconds() - before;
});
