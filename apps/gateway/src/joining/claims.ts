import { createHmac, randomBytes } from 'node:crypto';
import { Problem } from '../http/problem.js';
import type { Claim } from './joining.dto.js';

/** The new key's bits. They follow from the request, so a repeat gets the same key, although only its hash is stored. */
export const keyBitsOf = ({ code, retrySecret }: Claim): Buffer =>
  retrySecret ? createHmac('sha256', retrySecret).update(code).digest() : randomBytes(32);

export const unknownCode = (): Problem => new Problem(404, 'unknown_code', 'That code is wrong, used or expired.');
