import { Canvas } from '@react-three/fiber';
import { Catalog, init, World } from 'basewright';
import timber from 'basewright/kits/timber';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Base } from './Base.jsx';

await init();
const world = new World({ catalog: Catalog.empty().with(timber.items), rules: timber.rules });
world.place({ item: 'wood_foundation', position: [0, 0, 0] });
globalThis.world = world;

createRoot(document.querySelector('main')).render(
  <StrictMode>
    <Canvas
      frameloop="demand"
      camera={{ position: [0, 4, 4] }}
      onCreated={({ scene }) => Object.assign(globalThis, { scene })}
    >
      <ambientLight intensity={3} />
      <Base world={world} item="wood_wall" />
    </Canvas>
  </StrictMode>,
);
