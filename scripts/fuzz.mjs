// `npm run fuzz`: fuzzes each target for ten minutes, or as in `npm run fuzz -- blob --seconds 60`.
import { mkdirSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { attempt, fail, output, root, run, say } from './lib/shell.mjs';

/** What `cargo fuzz --sanitizer none` passes. The native core has no unsafe code, and without a sanitizer stable Rust will do. */
const COVERAGE = [
  '--cfg=fuzzing',
  '-Cpasses=sancov-module',
  '-Cllvm-args=-sanitizer-coverage-level=4',
  '-Cllvm-args=-sanitizer-coverage-inline-8bit-counters',
  '-Cllvm-args=-sanitizer-coverage-pc-table',
  '-Cllvm-args=-sanitizer-coverage-trace-compares',
];
/** Each run goes on past a fault, so that one common fault doesn't hide the others. */
const FUZZER = [
  '-fork=1',
  '-ignore_crashes=1',
  '-ignore_timeouts=1',
  '-ignore_ooms=1',
  '-timeout=20',
  '-rss_limit_mb=1024',
];

const { values, positionals } = parseArgs({
  options: { seconds: { type: 'string', default: '600' } },
  allowPositionals: true,
});
const all = readdirSync(join(root, 'fuzz/src/bin')).map((file) => basename(file, '.rs'));
const unknown = positionals.find((name) => !all.includes(name));
if (unknown) fail(`No target is called "${unknown}". There are: ${all.join(', ')}.`);

say('Compiling the targets (about three minutes the first time; libFuzzer needs a C++ compiler)');
// Naming the host as the target keeps the flags away from build scripts.
const host = output('rustc', '--print', 'host-tuple');
const build = ['--release', '--manifest-path', 'fuzz/Cargo.toml', '--target-dir', 'fuzz/target', '--target', host];
run('cargo', 'build', ...build, '--config', `build.rustflags=${JSON.stringify(COVERAGE)}`);

for (const target of positionals.length > 0 ? positionals : all) {
  const [program, corpus, artifacts] = [`target/${host}/release`, 'corpus', 'artifacts'].map((folder) =>
    join(root, 'fuzz', folder, target),
  );
  mkdirSync(artifacts, { recursive: true });
  say(`Fuzzing ${target} for ${values.seconds} seconds`);
  const finished = attempt(
    program,
    corpus,
    ...FUZZER,
    `-max_total_time=${values.seconds}`,
    `-artifact_prefix=${artifacts}/`,
  );
  const faults = readdirSync(artifacts).filter((name) => !name.startsWith('slow-unit'));
  if (faults.length > 0) say(`${faults.length} inputs fail. To see why: ${program} ${join(artifacts, faults[0])}`);
  if (faults.length > 0 || !finished) process.exitCode = 1;
}
