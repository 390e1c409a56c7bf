import imported from 'camera-controls';
import { Box3, Matrix4, Quaternion, Raycaster, Sphere, Spherical, Vector2, Vector3, Vector4 } from 'three';

// The package is an ES module, but its types describe CommonJS, where the class would be one level further down.
export const CameraControls = imported as unknown as typeof imported.default;
export type CameraControls = InstanceType<typeof CameraControls>;

CameraControls.install({
  THREE: { Box3, Matrix4, Quaternion, Raycaster, Sphere, Spherical, Vector2, Vector3, Vector4 },
});
