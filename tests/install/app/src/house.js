// What every installed project does. It takes the module as an argument, since each loads it in its own way.
export async function placeSaveAndLoad({ init, World }) {
  await init();
  const world = new World();
  world.place({ item: 'floor_maple', position: [0, 0, 0] });
  world.place({ item: 'pillar_maple', position: [3, 2.125, 3] });
  const loaded = World.load(world.save());
  const items = [...loaded.pieces()].map((piece) => piece.item);
  return `${items.join(' and ')}, ${loaded.digest() === world.digest() ? 'the same' : 'different'} after loading`;
}

export async function report(basewright, worker) {
  const show = (id, text) => {
    document.getElementById(id).textContent = text;
  };
  worker.onmessage = ({ data }) => show('worker', data);
  worker.onerror = ({ message }) => show('worker', `failed: ${message}`);
  show('page', await placeSaveAndLoad(basewright).catch(String));
}
