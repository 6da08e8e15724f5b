import type { Request } from 'express';
import { invalidRequest } from '../http/problem.js';
import { isTenant, MAX_EXTERNAL_ID_LENGTH, TENANT_RULE } from '../users/users.dto.js';
import type { Subject } from '../users/users.js';

export const ON_BEHALF_OF = 'On-Behalf-Of';
export const TENANT = 'Tenant';

/** The user whom a request with the admin token acts for. */
export function subjectIn(request: Request): Subject {
  const [externalId, tenant] = [textOf(request, ON_BEHALF_OF), textOf(request, TENANT)];
  if (!externalId || externalId.length > MAX_EXTERNAL_ID_LENGTH)
    throw invalidRequest(`${ON_BEHALF_OF} must be an externalId of 1 to ${MAX_EXTERNAL_ID_LENGTH} characters.`);
  if (tenant !== undefined && !isTenant(tenant)) throw invalidRequest(`${TENANT} must be ${TENANT_RULE}.`);
  return { externalId, tenant, name: externalId };
}

/** Clients encode other characters than ASCII in different ways, and a wrong guess would name another user. */
function textOf(request: Request, header: string): string | undefined {
  const [value, ...others] = request.headersDistinct[header.toLowerCase()] ?? [];
  if (others.length > 0) throw invalidRequest(`${header} must be sent once.`);
  try {
    if (!/[^ -~]/.test(value ?? '')) return value && decodeURIComponent(value);
  } catch {
    // It has a % that begins no escape.
  }
  throw invalidRequest(`${header} must be percent-encoded, as encodeURIComponent does.`);
}
