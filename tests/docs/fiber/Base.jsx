// biome-ignore-all lint/a11y/noStaticElementInteractions: `primitive` is an object of three.js, and not of the page.
import { useThree } from '@react-three/fiber';
import { WorldView } from 'basewright/three';
import { useEffect, useState } from 'react';

export function Base({ world, item }) {
  const { invalidate, raycaster } = useThree();
  const [view, setView] = useState(null);
  useEffect(() => {
    const view = new WorldView(world, { onRedraw: () => invalidate() });
    setView(view);
    return () => view.dispose();
  }, [world, invalidate]);

  function aim(event) {
    event.stopPropagation();
    const snapped = world.snap(item, view.ray(raycaster));
    view.setGhost(snapped?.placement ?? null, { ok: snapped?.verdict.ok });
    return snapped;
  }
  function build(event) {
    const snapped = aim(event);
    if (snapped) world.place(snapped.placement);
  }
  return view && <primitive object={view} onPointerMove={aim} onClick={build} />;
}
