import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { downloadModel } from './download.js';
import { Hub } from './hub.js';

const MODEL = randomBytes(50_000);
const lfs = { oid: createHash('sha256').update(MODEL).digest('hex') };
const FILES = ['README.md', 'mmproj-Q4_K_M.gguf', 'm-Q4_K_M.gguf', 'm-Q8_0.gguf', 'm-F16-00001-of-00002.gguf'];

let dir: string;
let server: Server;
afterEach(() => {
  server.close().closeAllConnections();
  rmSync(dir, { recursive: true });
});

async function hubWith({ files = FILES, ranges = true, breaks = false, status = 200, partial = Buffer.alloc(0) } = {}) {
  dir = mkdtempSync(join(tmpdir(), 'tallyline-models-'));
  mkdirSync(join(dir, 'o/r'), { recursive: true });
  if (partial.length) writeFileSync(join(dir, 'o/r/default.gguf.part'), partial);

  const asked: string[] = [];
  server = createServer(({ url = '', headers }, response) => {
    asked.push([url, headers.range, headers.authorization].filter(Boolean).join(' '));
    const listing = files.map((path) => ({ path, size: MODEL.length, lfs }));
    if (url.startsWith('/api/')) return response.writeHead(status).end(JSON.stringify(listing));
    if (breaks) return response.write(MODEL.subarray(0, 1000), () => response.destroy());
    const from = ranges ? Number(headers.range?.match(/\d+/)?.[0] ?? 0) : 0;
    response.writeHead(from ? 206 : 200).end(MODEL.subarray(from));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const hub = new Hub({ HF_ENDPOINT: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, HF_TOKEN: 't' });
  const lines: string[] = [];
  const get = (wanted?: string) => downloadModel(hub, { repo: 'o/r', wanted }, dir, (line) => lines.push(line));
  return { get, asked, lines, left: () => readdirSync(join(dir, 'o/r')) };
}

test('a model is downloaded with progress, and the second time needs no network', async () => {
  const { get, asked, lines } = await hubWith();
  expect(readFileSync(await get())).toEqual(MODEL);
  await get();
  expect(asked.slice(1)).toEqual(['/o/r/resolve/main/m-Q4_K_M.gguf Bearer t']);
  expect(lines.join('\n')).toMatch(/Downloading m-Q4_K_M.gguf.*\n0%/);
});

test('a part of a name picks the file', async () => {
  const { get, asked } = await hubWith();
  await get('q8_0');
  expect(asked[1]).toContain('m-Q8_0.gguf');
});

test.each([true, false])('a partial download is completed (the server takes ranges: %s)', async (ranges) => {
  const { get, asked } = await hubWith({ ranges, partial: MODEL.subarray(0, 20_000) });
  expect(readFileSync(await get())).toEqual(MODEL);
  expect(asked[1]).toContain('bytes=20000-');
});

test('a download that breaks off never gets the final name', async () => {
  const { get, left } = await hubWith({ breaks: true });
  await expect(get()).rejects.toThrow('Start again to resume');
  expect(left()).not.toContain('default.gguf');
});

test('a damaged download is removed, and the next start mends it', async () => {
  const { get, left } = await hubWith({ partial: Buffer.alloc(100) });
  await expect(get()).rejects.toThrow('damaged');
  expect(left()).toEqual([]);
  expect(readFileSync(await get())).toEqual(MODEL);
});

test.each([
  [{}, 'Q2', /o\/r:<file>\n {2}m-Q4_K_M.gguf\n {2}m-Q8_0.gguf$/],
  [{ files: ['model.safetensors'] }, undefined, /no model in a single .gguf/],
  [{ status: 401 }, undefined, /401 for o\/r.*HF_TOKEN/],
])('%j with %s says what to do', async (hub, wanted, message) => {
  await expect((await hubWith(hub)).get(wanted)).rejects.toThrow(message);
});
