import { hash, timingSafeEqual } from 'node:crypto';
import type { Request } from 'express';
import { Problem } from '../http/problem.js';

export const bearerOf = (request: Request): string | undefined =>
  /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];

function basicPasswordOf(request: Request): string | undefined {
  const encoded = /^Basic +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
  // A browser adds Basic credentials by itself, also to a request that another site's page made.
  const forged = request.method !== 'GET' && !['same-origin', undefined].includes(request.get('sec-fetch-site'));
  if (!encoded || forged) return undefined;
  const pair = Buffer.from(encoded, 'base64').toString();
  return pair.slice(pair.indexOf(':') + 1);
}

export function requireAdmin(request: Request, adminToken: string | undefined): void {
  if (!adminToken)
    throw new Problem(401, 'unauthorized', 'This gateway has no ADMIN_TOKEN set, so its admin routes are closed.');
  const given = bearerOf(request) ?? basicPasswordOf(request) ?? '';
  if (timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', adminToken, 'buffer'))) return;
  throw new Problem(401, 'unauthorized', 'This needs the admin token, as a bearer token or as the Basic password.');
}
