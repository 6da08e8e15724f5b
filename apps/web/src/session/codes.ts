import createClient from 'openapi-fetch';
import { bodyOf, isInDoubt, newIdempotencyKey } from '../api/client';
import { withRetries } from '../api/retry';
import type { paths } from '../api/schema';
import { readKept, writeKept } from '../state/store';
import { deviceName } from './device-name';

/** It sends no key by itself, as the routes need that take a code in place of one. */
export const guestApi = createClient<paths, 'application/json'>({ baseUrl: new URL('.', location.href).href });

const UNANSWERED = 'unansweredCode';

interface Claim {
  code: string;
  retrySecret: string;
  device?: string;
}

/** The server may have spent the code on this browser, whose repeat alone can still get the key. */
export const isUnanswered = (code: string): boolean => readKept<Claim>(UNANSWERED)?.code === code;

async function keyFor(code: string, send: (claim: Claim) => Promise<{ apiKey: string }>): Promise<string> {
  const fresh = { code, retrySecret: newIdempotencyKey().padEnd(32, '-'), device: deviceName() };
  const claim = isUnanswered(code) ? readKept<Claim>(UNANSWERED)! : fresh;
  writeKept(UNANSWERED, claim);
  try {
    const { apiKey } = await withRetries(() => send(claim));
    writeKept(UNANSWERED, null);
    return apiKey;
  } catch (error) {
    if (claim === fresh && !isInDoubt(error)) writeKept(UNANSWERED, null);
    throw error;
  }
}

export const pair = (code: string): Promise<string> =>
  keyFor(code, (body) => bodyOf(guestApi.POST('/v1/pair', { body })));

export const signUp = (code: string, profile: { name: string; locale?: string }): Promise<string> =>
  keyFor(code, (claim) => bodyOf(guestApi.POST('/v1/sign-up', { body: { ...claim, ...profile } })));

export const readInvitation = (code: string, locale: string): Promise<{ message: string; locale: string }> =>
  withRetries(() => bodyOf(guestApi.POST('/v1/invitation', { body: { code, locale } })));

/** The code in what was typed or pasted, if it has as many letters. No key is only letters. */
function codeIn(text: string, parameter: string, letters: number): string | undefined {
  const code = text.replace(new RegExp(`^.*[#?&]${parameter}=`), '').trim();
  return new RegExp(`^([a-z][\\s-]*){${letters}}$`, 'i').test(code) ? code : undefined;
}

export const pairingCodeIn = (text: string): string | undefined => codeIn(text, 'pair', 12);

export const invitationCodeIn = (text: string): string | undefined => codeIn(text, 'join', 20);
