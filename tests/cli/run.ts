import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { projectPath, scratchFolder } from '../support/paths.js';

export const COMMAND = projectPath('dist/node/cli/main.js');

/** A scratch folder with these files in it, in which the built command line can be run. */
export class Folder {
  readonly path = scratchFolder();

  constructor(files: Record<string, Uint8Array | string> = {}) {
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  write(name: string, content: Uint8Array | string): void {
    mkdirSync(dirname(join(this.path, name)), { recursive: true });
    writeFileSync(join(this.path, name), content);
  }

  read(name: string): Uint8Array {
    return new Uint8Array(readFileSync(join(this.path, name)));
  }

  list(name = '.'): string[] {
    return readdirSync(join(this.path, name)).sort();
  }

  /** The words of `line` are its arguments, and so is what stands in single quotes. */
  run(line: string): { status: number | null; stdout: string; stderr: string } {
    const options = { cwd: this.path, encoding: 'utf8', timeout: 60_000, maxBuffer: 2 ** 26 } as const;
    const args = Array.from(line.matchAll(/'(.*?)'|\S+/g), ([word, quoted]) => quoted ?? word);
    const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...args], options);
    return { status, stdout, stderr };
  }

  json(line: string): unknown {
    return JSON.parse(this.run(`${line} --json`).stdout);
  }
}
