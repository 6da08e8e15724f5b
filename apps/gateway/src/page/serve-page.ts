import { basename, dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { RequestHandler } from 'express';
import staticFiles from 'express-static-gzip';

/** `dist/web`, as seen from this file's place in `dist`. */
const ROOT = fileURLToPath(new URL('../../../../web', import.meta.url));

/** The page holds a user's key and shows strangers' text, so it runs only its own files and calls only its own host. */
const CONTENT_POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'img', 'font', 'connect', 'manifest'].map((kind) => `${kind}-src 'self'`),
  ...['base-uri', 'form-action', 'frame-ancestors'].map((directive) => `${directive} 'none'`),
  // The page's only Trusted Types policy, which allows its service worker's URL.
  'trusted-types service-worker',
  "require-trusted-types-for 'script'",
].join('; ');

/** The index, the assets and the files beside the index. A request for the API never touches the disk. */
const PAGE_PATHS = /^\/(assets\/.+|[\w-]+\.(html|js|svg|png|webmanifest))?$/;

/** Serves the built page, compressed ahead of time. */
export function servePage(): RequestHandler {
  const serve = staticFiles(ROOT, {
    enableBrotli: true,
    orderPreference: ['br'],
    serveStatic: {
      setHeaders(response, file) {
        // An asset's name holds a hash of its content. The index names them, so it is checked on every load.
        const isAsset = basename(dirname(file)) === 'assets';
        response.setHeader('cache-control', isAsset ? 'public, max-age=31536000, immutable' : 'no-cache');
        response.setHeader('content-security-policy', CONTENT_POLICY);
      },
    },
  });
  return (request, response, next) =>
    /^(GET|HEAD)$/.test(request.method) && PAGE_PATHS.test(request.path) ? serve(request, response, next) : next();
}
