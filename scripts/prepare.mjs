// Builds the package when another project installs it from git. It is `preprepare`, which npm runs in its clone,
// because npm warns everybody who installs the tarball of a `prepare` script.
import { buildAll } from './lib/build.mjs';

// It also runs after a plain `npm install` in the checkout, which should not set off minutes of compiling.
const isGitDependency = process.env._PACOTE_NO_PREPARE_ !== undefined;
if (isGitDependency) buildAll();
