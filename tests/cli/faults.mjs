// Loaded before the command line with --import. FAULT says what happens at renames onto the files that match `file`.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { file, signal, after, code, times, folderSync } = JSON.parse(process.env.FAULT);
const { renameSync, fsyncSync } = fs;
const fault = (name) => Object.assign(new Error(name), { code: name });
let failures = 0;

fs.renameSync = (from, to) => {
  const isHit = file && new RegExp(file).test(to);
  if (isHit && signal && !after) process.kill(process.pid, signal);
  if (isHit && code && failures++ < times) throw fault(code);
  renameSync(from, to);
  if (isHit && signal && after) process.kill(process.pid, signal);
};
fs.fsyncSync = (handle) => {
  if (folderSync && fs.fstatSync(handle).isDirectory()) throw fault(folderSync);
  fsyncSync(handle);
};
syncBuiltinESMExports();
