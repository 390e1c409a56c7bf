// Loaded before a server with --import. It tells its parent how much memory is in use, and ends when the parent does.
process.on('disconnect', () => process.exit());
process.on('message', () => {
  // The second pass frees the buffers that the first has found.
  for (let pass = 0; pass < 2; pass++) globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  const { user, system } = process.cpuUsage();
  process.send?.({ bytes: heapUsed + external, cpuSeconds: (user + system) / 1e6 });
});
