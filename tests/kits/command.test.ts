import { cpSync, readFileSync } from 'node:fs';
import type { Problem, Vec3 } from 'basewright';
import { expect, test } from 'vitest';
import { Folder } from '../cli/run.js';
import { dataPath, hasData } from '../support/data.js';
import { projectPath } from '../support/paths.js';

const OUTLINE: Vec3[] = [
  [-1, 0, 0],
  [1, 0, 0],
  [-1, 2, 0],
];
const FORM = { solids: [{ profile: OUTLINE, extrusion: [0, 0, 1] }], corners: OUTLINE, ground: 1 };
const VERTICES = Buffer.from(new Float32Array(OUTLINE.flatMap(([x, y]) => [x, y, 0, x, y, 1])).buffer);

const slope = (key: string, more: object = {}): object => ({ key, health: 10, form: FORM, ...more });
const kit = (...items: object[]): string => JSON.stringify({ name: 'Test', items }, null, 2);

/** A glTF document whose nodes all show the slope. */
function gltf(nodes: object[], more: object = {}): string {
  return JSON.stringify({
    scenes: [{ nodes: nodes.map((_, index) => index) }],
    nodes: nodes.map((node) => ({ mesh: 0, ...node })),
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, count: 6, type: 'VEC3', componentType: 5126 }],
    bufferViews: [{ buffer: 0, byteLength: VERTICES.length }],
    buffers: [{ uri: `data:application/octet-stream;base64,${VERTICES.toString('base64')}` }],
    ...more,
  });
}

function glb(nodes: object[]): Uint8Array {
  const text = Buffer.from(gltf(nodes, { buffers: [{}] }).padEnd(1024));
  const words = (...values: number[]): Buffer => Buffer.from(new Uint32Array(values).buffer);
  const chunks = [words(text.length), 'JSON', text, words(VERTICES.length), 'BIN\0', VERTICES];
  return Buffer.concat(
    ['glTF', words(2, 28 + text.length + VERTICES.length), ...chunks].map((part) => Buffer.from(part)),
  );
}

const warningsOf = (folder: Folder): string[] =>
  (folder.json('kit kit.json') as { warnings: Problem[] }).warnings.map(({ message }) => message);

test('a sound kit passes, also with a byte order mark and Windows line ends', () => {
  const folder = new Folder({ 'kit.json': `\ufeff${kit(slope('slope')).replaceAll('\n', '\r\n')}` });
  expect(folder.run('kit kit.json')).toMatchObject({ status: 0, stdout: 'Test: 1 item, 0 warnings\n' });
  expect(folder.json('kit kit.json')).toEqual({ name: 'Test', items: 1, warnings: [] });
});

test('every mistake is listed, with its item and its field', () => {
  const items = [
    slope('good'),
    slope('flat', { form: { solids: [{ center: [0, 0, 0], size: [1, 0, 1] }] } }),
    slope('loose', { form: { ...FORM, joins: [[0, 7]] } }),
    slope('typo', { helth: 3 }),
    slope('good'),
  ];
  const folder = new Folder({ 'kit.json': JSON.stringify({ name: 'Test', rule: {}, rules: { reach: -1 }, items }) });
  const { status, stderr } = folder.run('kit kit.json');
  const patterns = [
    /"rule"/,
    /reach/,
    /"flat".*solids/,
    /"loose".*joins/,
    /items\[3].helth.*"typo"/,
    /"good".*same key/,
  ];
  expect(status).toBe(1);
  expect(stderr.trim().split('\n').slice(1)).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
  expect(folder.json('kit kit.json')).toMatchObject({ error: { code: 'invalidArgument', errors: { length: 6 } } });
});

test.each([
  ['{\n"items": [],\n}', /kit.json is not JSON: .* on line 3\n/],
  ['', /kit.json is not JSON/],
  ['null', /no list of "items"/],
  ['[]', /no list of "items"/],
  [Buffer.from(`\ufeff${kit()}`, 'utf16le'), /Save it as UTF-8/],
  ['{ "name": "Test", "items": [null] }', /items\[0]/],
])('what is no kit is refused with the cause (%#)', (content, cause) => {
  const result = new Folder({ 'kit.json': content }).run('kit kit.json');
  expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(cause) });
});

test('what is legal but useless is a warning, and names print as text', () => {
  const folder = new Folder({
    'kit.json': kit(
      slope('lonely\u202e', { form: { solids: FORM.solids, corners: OUTLINE.map((at) => ({ at, type: 'peg' })) } }),
      slope('door', { form: { solids: FORM.solids }, fits: 'nothing' }),
      { key: 'post', health: 10, construct: 'pillar', shape: 'doorway' },
    ),
  });
  const { status, stdout } = folder.run('kit kit.json');
  expect(status).toBe(0);
  for (const pattern of [/lonely/, /door.*nothing/, /post.*doorway/]) expect(stdout).toMatch(pattern);
  expect(stdout).not.toContain('\u202e');
});

test('models are compared with their solids', () => {
  const cases: Record<string, RegExp | null> = {
    'right.gltf': null,
    'my models/apart.gltf': null,
    'set.glb#Aside': null,
    'marked.gltf': null,
    'set.glb#Giant':
      /m from its solids: it spans \[-100, 0, 0] to \[100, 200, 100], and they \[-1, 0, 0] to \[1, 2, 1]/,
    'set.glb#Nobody': /no node called "Nobody"/,
    'shifted.gltf': /is 1 m from its solids/,
    'backwards.gltf': /is 1.41 m from its solids/,
    'absent.gltf': /is missing/,
    'apart.gltf': /apart bytes.bin: there is no such file/,
    'bare.gltf': /lacks its texture wood.png/,
    'short.gltf': /cut short/,
    'circle.gltf': /two parents/,
    'packed.gltf': /draco/,
    'kit.json': /damaged/,
    'my models/apart bytes.bin': /not a glTF file/,
  };
  const apart = gltf([{}], { buffers: [{ uri: 'apart%20bytes.bin' }] });
  const folder = new Folder({
    'kit.json': kit(...Object.keys(cases).map((model, index) => slope(`item${index}`, { model }))),
    'right.gltf': gltf([{}]),
    'my models/apart.gltf': apart,
    'my models/apart bytes.bin': VERTICES,
    'apart.gltf': apart,
    'set.glb': glb([
      { name: 'Aside', translation: [30, 0, 0] },
      { name: 'Giant', scale: [100, 100, 100] },
    ]),
    'marked.gltf': gltf([{}, { name: 'UCX_Slope', translation: [9, 0, 0] }]),
    'shifted.gltf': gltf([{ matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1] }]),
    'backwards.gltf': gltf([{ rotation: [0, 1, 0, 0], translation: [0, 0, 1] }]),
    'bare.gltf': gltf([{}], { images: [{ uri: 'wood.png' }] }),
    'short.gltf': gltf([{}], { accessors: [{ bufferView: 0, count: 1e9 }] }),
    'circle.gltf': gltf([{ children: [0] }]),
    'packed.gltf': gltf([{}], { extensionsRequired: ['KHR_draco_mesh_compression'] }),
  });
  const expected = Object.values(cases).flatMap((pattern, index) =>
    pattern ? [expect.stringMatching(new RegExp(`^item "item${index}": .*${pattern.source}`))] : [],
  );
  expect(warningsOf(folder)).toEqual(expected);
});

test.skipIf(!hasData)("an artist's models are near the solids that describe them", () => {
  const folder = new Folder({ 'kit.json': readFileSync(projectPath('tests/kits/prototype.json')) });
  cpSync(dataPath('kit'), folder.path, { recursive: true });
  expect(warningsOf(folder)).toEqual([]);
});
