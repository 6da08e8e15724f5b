import { existsSync, readdirSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { ROOT } from '../support/environment.js';
import { run } from '../support/packages.js';
import { proseOf } from './markdown.js';

const subfolders = (folder: string) =>
  readdirSync(join(ROOT, folder), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => join(folder, name));

const PAGES = ['.', 'docs', ...['docs', 'examples', 'test'].flatMap(subfolders)].flatMap((folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => extname(name) === '.md')
    .map((name) => join(folder, name)),
);

/** As GitHub makes them. */
const anchorsOf = (page: string) =>
  [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );

function leadsSomewhere(page: string, link: string): boolean {
  const [path, anchor] = link.split('#');
  const target = path ? resolve(ROOT, dirname(page), path) : resolve(ROOT, page);
  if (!existsSync(target)) return false;
  return !anchor || anchorsOf(extname(target) ? target : join(target, 'README.md')).includes(anchor);
}

test('every link leads to a file, and to its heading', () => {
  const broken = PAGES.flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g)]
      .filter(([, link]) => !leadsSomewhere(page, link!))
      .map(([, link]) => `${page}: ${link}`),
  );
  expect(PAGES).toContain('docs/tools.md');
  expect(broken).toEqual([]);
});

test('the generated reference is current ("npm run docs" renews it)', async () => {
  await expect(run(ROOT, process.execPath, ['scripts/docs/main.mjs', '--check'])).resolves.toMatchObject({
    stderr: '',
  });
});
